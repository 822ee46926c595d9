"""Project vectors to two dimensions. UMAP and t-SNE are slow, so they run in `fit_process`."""

from collections.abc import Callable

import numpy as np

from amem_desktop.arrays import Floats, Ints, Vectors
from amem_desktop.maps.records import View
from amem_desktop.notes.indexes.nearest import nearest_rows

FEWEST_FITTED = 12  # fewer notes have no neighbourhoods to preserve, and PCA is their map
_MOST_FITTED = {View.UMAP: 40_000, View.TSNE: 8_000}
_NOTES_FOR_AXES = 10_000
_UMAP_NEIGHBOURS = 15
_GUIDES = 5


def principal_components(vectors: Vectors) -> Floats:
    from scipy.sparse.linalg import eigsh

    sample = vectors[sample_of(len(vectors), _NOTES_FOR_AXES)]
    mean = sample.mean(axis=0)
    centred = sample - mean
    # The ramp gives the solver two axes to find when the notes do not differ.
    ramp = np.linspace(1e-6, 0, len(mean))
    axes = eigsh(centred.T @ centred + np.diag(ramp), 2, v0=np.ones(len(mean)), tol=1e-4)[1]
    axes = axes[:, ::-1].astype(np.float32)
    return (vectors @ axes - mean @ axes).astype(np.float64)


def sample_of(count: int, most: int) -> Ints:
    """At most so many positions, ascending, and the same ones each time."""
    return np.sort(np.random.default_rng(0).permutation(count)[:most])


def project(view: View, vectors: Vectors, report: Callable[[str], None]) -> Floats:
    """Fit a sample of the distinct vectors, and put each of the rest among its neighbours."""
    distinct, twin_of = _distinct(vectors)
    if len(distinct) < FEWEST_FITTED:
        return principal_components(vectors)
    chosen = distinct[sample_of(len(distinct), _MOST_FITTED[view])]
    sample = vectors[chosen]
    xy = np.zeros((len(vectors), 2))
    xy[chosen] = _umap(sample, report) if view is View.UMAP else _tsne(sample, report)
    if len(rest := np.setdiff1d(distinct, chosen)):
        report("Placing the other notes")
        xy[rest] = _among(xy[chosen][nearest_rows(vectors[rest], sample, _GUIDES)[0]])
    return xy[distinct[twin_of]]


def _umap(vectors: Vectors, report: Callable[[str], None]) -> Floats:
    report("Finding neighbours")
    neighbours = min(_UMAP_NEIGHBOURS, len(vectors) // 3)
    # Up to these sizes an exact search is quicker than compiling UMAP's own.
    rows, cosines = nearest_rows(vectors, vectors, neighbours)
    report("Loading UMAP")
    from umap import UMAP

    report("Arranging notes")
    return UMAP(
        n_neighbors=neighbours,
        metric="cosine",
        min_dist=0.25,
        init=_start(vectors, 3.0),
        precomputed_knn=(rows.astype(np.int32), np.maximum(1 - cosines, 0)),
        compatibility_layout=True,
        random_state=0,
    ).fit_transform(vectors)


def _tsne(vectors: Vectors, report: Callable[[str], None]) -> Floats:
    report("Arranging notes")
    from sklearn.manifold import TSNE

    # Between unit vectors, the squared distance that t-SNE uses is twice the cosine distance.
    return TSNE(
        perplexity=min(30, max(3, len(vectors) / 10)),
        init=_start(vectors, 1e-4),
        max_iter=750,
        random_state=0,
    ).fit_transform(vectors)


def _start(vectors: Vectors, deviation: float) -> Vectors:
    xy = principal_components(vectors)
    xy = xy / max(xy.std(), 1e-12) + np.random.default_rng(0).normal(0, 1e-3, xy.shape)
    return (xy * deviation).astype(np.float32)


def _distinct(vectors: Vectors) -> tuple[Ints, Ints]:
    """One row of each set of equal vectors, and for every row the position of its own among
    those. Left in, repeats would fill each other's neighbourhoods."""
    position: dict[int, int] = {}
    twin_of = np.array([position.setdefault(hash(row.tobytes()), len(position)) for row in vectors])
    return np.unique(twin_of, return_index=True)[1], twin_of


def _among(guides: Floats) -> Floats:
    """Place each note near its best neighbour. The mean of several could fall between clusters."""
    offsets = guides - guides[:, :1]
    distances = np.linalg.norm(offsets, axis=2, keepdims=True)
    weights = 1 / (1 + (distances / max(np.median(distances), 1e-9)) ** 2)
    return guides[:, 0] + (offsets * weights).sum(axis=1) / weights.sum(axis=1)
