import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial import KDTree

from amem_desktop.jobs.task import Task
from amem_desktop.maps.algorithms import clusters
from amem_desktop.maps.algorithms.alignment import aligned, inherited
from amem_desktop.maps.algorithms.layout import lay_out
from amem_desktop.maps.algorithms.placement import place_apart, place_beside
from amem_desktop.maps.records import Places


def planted(notes, groups):
    random = np.random.default_rng(0)
    group = np.arange(notes) % groups
    vectors = (np.eye(32)[group] + random.normal(0, 0.05, (notes, 32))).astype(np.float32)
    sources = np.repeat(np.arange(notes), 3)
    targets = (sources + groups * random.integers(1, notes // groups, len(sources))) % notes
    edges = np.column_stack([sources, targets])
    return group, lay_out(edges, np.ones(len(edges)), vectors, Task())


@pytest.mark.parametrize("notes", [1, 2, 5, 40])
def test_notes_without_links_get_places_apart(notes):
    vectors = np.ones((notes, 4), np.float32)

    places = lay_out(np.empty((0, 2), np.int64), np.empty(0), vectors, Task())

    assert np.isfinite(places.xy).all()
    assert not KDTree(places.xy).query_pairs(0.5)


def test_linked_groups_become_separate_islands():
    group, places = planted(600, 6)

    distances, nearest = KDTree(places.xy).query(places.xy, 2)

    assert distances[:, 1].min() > 0.5
    assert (group[nearest[:, 1]] == group).all()
    assert all(len(set(group[places.subtopic == each])) == 1 for each in set(places.subtopic))


def test_new_notes_land_by_their_neighbour_and_on_nothing():
    _, places = planted(600, 6)

    new = place_beside(places, [[7], [-1, 7], [600]])

    assert (np.hypot(*(new.xy - places.xy[7]).T) < 4).all()
    assert not KDTree(np.vstack([places.xy, new.xy])).query_pairs(0.5)
    assert (new.topic == places.topic[7]).all()


def test_a_refit_is_turned_and_numbered_like_the_layout_before():
    _, old = planted(120, 4)
    turned = Places(old.xy[:, ::-1] + 9, old.topic.max() - old.topic, old.subtopic)

    result = aligned(turned, old, np.arange(120))

    assert np.allclose(result.xy, old.xy)
    assert (result.topic == old.topic).all()


def test_a_name_follows_most_of_its_notes():
    old, new = np.array([0, 0, 0, 1, 1, 1]), np.array([0, 2, 2, 1, 1, 1])

    assert inherited({0: "Mine"}, new, old, np.arange(6)) == {2: "Mine"}


def test_of_two_names_that_meet_the_lesser_takes_its_next_cluster():
    old, new = np.array([0, 0, 0, 1, 1, 1]), np.array([0, 0, 0, 0, 0, 1])

    assert inherited({0: "A", 1: "B"}, new, old, np.arange(6)) == {0: "A", 1: "B"}


def test_a_crowd_is_placed_apart_in_the_clusters_that_it_resembles():
    group, places = planted(120, 4)
    vectors = np.eye(32, dtype=np.float32)[group]

    crowd = place_apart(places, vectors, np.tile(vectors[1], (700, 1)))

    assert not KDTree(np.vstack([places.xy, crowd.xy])).query_pairs(0.5)
    assert set(crowd.topic) == {places.topic[1]}


def test_thousands_of_subtopics_are_grouped_from_a_sample(monkeypatch):
    monkeypatch.setattr(clusters, "_MOST_MERGED", 200)
    compared = []
    monkeypatch.setattr(
        clusters, "linkage", lambda rows, how: compared.append(len(rows)) or linkage(rows, how)
    )
    random, theme = np.random.default_rng(0), np.arange(3000) % 10
    vectors = (np.eye(16)[theme] + random.normal(0, 0.05, (3000, 16))).astype(np.float32)

    topics = clusters.group_into_topics(np.arange(3000), vectors)

    assert compared == [200]
    assert len(set(zip(theme, topics, strict=True))) == len(set(topics)) == 10
