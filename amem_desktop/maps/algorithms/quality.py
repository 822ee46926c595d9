"""Score how well a set of vectors clusters."""

import math

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from threadpoolctl import threadpool_limits

from amem_desktop.arrays import Ints, Vectors
from amem_desktop.maps.algorithms.clusters import MOST_TOPICS


def cluster_count(notes: int) -> int:
    return min(MOST_TOPICS, max(1, round(math.sqrt(notes) / 2)))


def scored_clusters(vectors: Vectors, count: int) -> tuple[Ints, float | None]:
    """K-means clusters and their cosine silhouette. No projection has a part in either."""
    if count < 2 or len(np.unique(vectors, axis=0)) <= count:
        return np.zeros(len(vectors), np.int64), None
    with threadpool_limits(1):  # more threads are slower while the model uses the cores
        labels = KMeans(count, n_init=10, random_state=0).fit_predict(vectors).astype(np.int64)
    return labels, float(silhouette_score(vectors, labels, metric="cosine"))
