import numpy as np
import pytest
from scipy.spatial import KDTree
from threadpoolctl import threadpool_limits

from amem_desktop.maps.algorithms import projection
from amem_desktop.maps.algorithms.projection import project
from amem_desktop.maps.algorithms.quality import scored_clusters
from amem_desktop.maps.algorithms.spreading import spread
from amem_desktop.maps.records import View


def planted(notes, groups, noise=0.05):
    group = np.arange(notes) % groups
    vectors = np.eye(32)[group] + np.random.default_rng(0).normal(0, noise, (notes, 32))
    return group, (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


def nearest(xy):
    distances, positions = KDTree(xy).query(xy, 2)
    return distances[:, 1], positions[:, 1]


@pytest.mark.parametrize("notes", [1, 2, 5, 9, 40, 1500])
@pytest.mark.parametrize("view", [View.UMAP, View.TSNE])
def test_identical_notes_each_get_a_spot(view, notes):
    vectors = np.full((notes, 16), 0.25, np.float32)

    xy = spread(project(view, vectors, print))

    assert np.isfinite(xy).all()
    assert nearest(xy)[0].min() > 0.7


def test_crowds_swell_and_outliers_are_drawn_in():
    random = np.random.default_rng(0)
    group = np.arange(3000) % 3
    xy = np.array([[0, 0], [4, 30], [9, 5]])[group] + random.normal(0, 0.05, (3000, 2))
    xy[0] = 1e4

    spaced = spread(xy)

    distances, neighbour = nearest(spaced)
    width, height = np.ptp(spaced, axis=0)
    assert distances.min() > 0.7
    assert np.median(distances) == pytest.approx(1, abs=0.2)
    assert (group[neighbour] == group).mean() > 0.99
    assert height < width < 250


def test_notes_beyond_the_fitted_sample_join_their_own_kind(monkeypatch):
    monkeypatch.setitem(projection._MOST_FITTED, View.TSNE, 60)
    group, vectors = planted(300, 4)

    with threadpool_limits(1):  # on a busy machine, more threads take far longer
        xy = spread(project(View.TSNE, vectors, print))

    assert (group[nearest(xy)[1]] == group).mean() > 0.97


def test_quality_tells_clear_clusters_from_noise():
    clear, blurred = (scored_clusters(planted(120, 4, noise)[1], 4)[1] for noise in (0.03, 1))

    assert blurred < 0.2 < 0.9 < clear
    assert scored_clusters(np.ones((30, 4), np.float32), 3)[1] is None
