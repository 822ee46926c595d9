"""Cluster the notes of a map, and score how well a set of vectors clusters."""

import math

import numpy as np
from scipy import sparse
from scipy.spatial import Delaunay, KDTree
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.metrics import silhouette_score
from threadpoolctl import threadpool_limits

from amem_desktop.arrays import Floats, Ints, Vectors
from amem_desktop.maps.algorithms.clusters import topic_count
from amem_desktop.maps.algorithms.projection import sample_of
from amem_desktop.maps.records import Places

_FEWEST_DIVIDED = 8
_MOST_CLUSTERED = 4000
_WEIGHT_OF_PLACE = 0.8  # against meaning; it keeps regions compact


def regions(xy: Floats, vectors: Vectors) -> Places:
    """Two cuts of one Ward tree that joins only notes adjacent on the map, so that every
    cluster is in one piece and its borders fall where the meaning changes."""
    if len(xy) < _FEWEST_DIVIDED:
        return Places(xy, np.zeros(len(xy), np.int64), np.zeros(len(xy), np.int64))
    sample = sample_of(len(xy), _MOST_CLUSTERED)
    meaning = vectors[sample].astype(np.float64)
    features = np.hstack([_unit_spread(meaning), _WEIGHT_OF_PLACE * _unit_spread(xy[sample])])
    adjacent = _adjacency(xy[sample])
    nearest = KDTree(xy[sample]).query(xy)[1]
    topics = topic_count(len(xy))
    subtopics = max(topics, min(len(xy) // 8, round(1.3 * math.sqrt(len(xy)))))
    topic, subtopic = (
        AgglomerativeClustering(count, connectivity=adjacent).fit_predict(features)[nearest]
        for count in (topics, subtopics)
    )
    return Places(xy, topic.astype(np.int64), subtopic.astype(np.int64))


def scored_clusters(vectors: Vectors, count: int) -> tuple[Ints, float | None]:
    """K-means clusters and their cosine silhouette. No projection has a part in either."""
    if count < 2 or len(np.unique(vectors, axis=0)) <= count:
        return np.zeros(len(vectors), np.int64), None
    with threadpool_limits(1):  # more threads are slower while the model uses the cores
        labels = KMeans(count, n_init=10, random_state=0).fit_predict(vectors).astype(np.int64)
    return labels, float(silhouette_score(vectors, labels, metric="cosine"))


def _unit_spread(points: Floats) -> Floats:
    return points / max(math.sqrt(points.var(axis=0).sum()), 1e-3)


def _adjacency(xy: Floats) -> sparse.csr_array:
    # QJ copes with points in a line.
    starts, neighbours = Delaunay(xy, qhull_options="QJ").vertex_neighbor_vertices
    return sparse.csr_array((np.ones(len(neighbours)), neighbours, starts), (len(xy), len(xy)))
