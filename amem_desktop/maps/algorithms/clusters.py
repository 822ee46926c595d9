"""Cluster notes into subtopics, and subtopics into a few topics, for navigation."""

import math

import igraph
import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage

from amem_desktop.arrays import Floats, Ints, Vectors
from amem_desktop.maps.algorithms.projection import sample_of

MOST_TOPICS = 10  # one for each hue
_SMALLEST_SUBTOPIC = 5
_COPIES_OF_A_SUBTOPIC = 3
_MOST_MERGED = 3000  # Ward's method needs every distance, so the rest join the nearest topic
_NOTES_AT_RESOLUTION_ONE = 1200
_STRAYS_AT_A_TIME = 1024


def link_communities(graph: igraph.Graph, vectors: Vectors) -> Ints:
    """Densely linked groups. Orphans and tiny groups join the group nearest in meaning."""
    found = graph.community_leiden(
        objective_function="modularity",
        weights="weight" if graph.ecount() else None,
        resolution=max(1.0, graph.vcount() / _NOTES_AT_RESOLUTION_ONE),
    )
    labels = np.array(found.membership, np.int64)
    return absorb_strays(
        np.where(np.bincount(labels)[labels] >= _SMALLEST_SUBTOPIC, labels, -1), vectors
    )


def absorb_strays(labels: Ints, vectors: Vectors) -> Ints:
    """Give each note labelled -1 the nearest cluster, and number the clusters from 0."""
    stray = labels < 0
    result = np.zeros(len(labels), np.int64)
    if not stray.all():
        result[~stray] = np.unique(labels[~stray], return_inverse=True)[1]
        centres = centroids(np.where(stray, -1, result), vectors)
        for some in np.array_split(np.flatnonzero(stray), stray.sum() // _STRAYS_AT_A_TIME + 1):
            result[some] = np.argmax(vectors[some] @ centres.T, axis=1)
    return result


def group_into_topics(subtopic: Ints, vectors: Vectors) -> Ints:
    """The topic of each subtopic, by how close they are in meaning."""
    centres = centroids(subtopic, vectors)
    wanted = min(MOST_TOPICS, math.ceil(math.sqrt(len(subtopic))))
    if len(centres) <= wanted:
        return np.arange(len(centres))
    # A subtopic counts by its size, or a few stray notes would take a whole hue.
    sizes = np.bincount(subtopic)
    copies = np.ceil(_COPIES_OF_A_SUBTOPIC * sizes / sizes.mean()).astype(np.int64)
    rows = np.repeat(np.arange(len(centres)), copies)
    rows = rows[sample_of(len(rows), _MOST_MERGED)]
    topic = np.full(len(centres), -1)
    topic[rows] = fcluster(linkage(centres[rows], "ward"), wanted, "maxclust")
    return absorb_strays(topic, centres.astype(np.float32))


def centroids(labels: Ints, vectors: Vectors) -> Floats:
    """The mean direction of each cluster; notes labelled -1 are left out."""
    members = np.flatnonzero(labels >= 0)
    membership = sparse.csr_array(
        (np.ones(len(members), np.float32), (labels[members], members)),
        shape=(labels.max() + 1, len(labels)),
    )
    sums: Floats = membership @ vectors
    sums /= np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)
    return sums


def members_of(labels: Ints) -> list[Ints]:
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.cumsum(np.bincount(labels))[:-1])
