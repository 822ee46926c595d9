"""Bias-aware matrix completion: a cell is `mean + row bias + column bias + row · column`."""

from dataclasses import dataclass

import numpy as np

from amem_desktop.arrays import Floats, Ints

RANK = 2
_PENALTY = 0.1
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Model:
    """A row or a column is its bias, then its factors."""

    mean: float
    rows: Floats
    columns: Floats

    def predict(self, rows: Ints, columns: Ints) -> Floats:
        left, right = self.rows[rows], self.columns[columns]
        product = np.einsum("ij,ij->i", left[:, 1:], right[:, 1:])
        return self.mean + left[:, 0] + right[:, 0] + product


def fit(rows: Ints, columns: Ints, scores: Floats, start: Floats, most_sweeps: int) -> Model:
    """Alternating least squares from the rows in `start`, until the loss falls by under 1e-6."""
    mean, count = float(scores.mean()), int(columns.max()) + 1
    centred, loss, of_rows = scores - mean, np.inf, start
    for _ in range(most_sweeps):
        of_columns, _ = _solve(columns, count, of_rows, rows, centred)
        of_rows, rest = _solve(rows, len(start), of_columns, columns, centred)
        before, loss = loss, (rest + _PENALTY * np.square(of_columns).sum()) / len(scores)
        if before - loss < _TOLERANCE:
            break
    return Model(mean, of_rows, _solve(columns, count, of_rows, rows, centred)[0])


def _solve(
    own: Ints, count: int, fixed: Floats, other: Ints, centred: Floats
) -> tuple[Floats, float]:
    """A ridge regression for each of one side's members, and the sum of their losses."""
    biases, *factors = (np.take(values, other) for values in fixed.T)
    target, features = centred - biases, [np.ones(len(own)), *factors]
    size = len(features)
    gram = np.empty((size, size, count))
    for i in range(size):
        for j in range(i + 1):
            gram[i, j] = gram[j, i] = np.bincount(own, features[i] * features[j], count)
        gram[i, i] += _PENALTY
    moments = np.array([np.bincount(own, each * target, count) for each in features], float)
    solved = _eliminate(gram, moments.copy())
    return solved.T, float(target @ target - (solved * moments).sum())


def _eliminate(gram: Floats, moments: Floats) -> Floats:
    """Thousands of tiny positive definite systems at once: several times faster than LAPACK's
    call for each."""
    for pivot in range(len(gram)):
        multiples = gram[:, pivot] / gram[pivot, pivot]
        multiples[pivot] = 0
        moments -= multiples * moments[pivot]
        gram -= multiples[:, None] * gram[pivot]
    return moments / np.diagonal(gram).T
