"""What the first stage of a search has found out about every item."""

from dataclasses import dataclass

import numpy as np

from amem_desktop.arrays import Floats, Ints, Mask, largest, values_at
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.records import ItemId
from amem_desktop.search.corpus import Corpus
from amem_desktop.search.exact.syntax import Request


@dataclass(frozen=True, eq=False)
class FirstStage:
    """Its arrays go by position in the corpus."""

    corpus: Corpus
    request: Request
    allowed: Mask
    scores: Floats  # -inf for what was not found
    exactness: Ints  # an `Exactness`
    is_plausible: Mask  # it has one of the words, or a close meaning
    words: tuple[str, ...] = ()  # to light in the results; none if only filters were given
    is_listing: bool = False  # it asks for all that passes the filters, and not for words
    problem: str = ""  # why nothing was searched
    suggestion: str = ""  # the query without its typos

    def best(self, count: int, among: Mask | None = None) -> Ints:
        """Positions: the more exact first, and then by score."""
        lifted = exact_first(self.scores, self.exactness)
        return best(lifted if among is None else np.where(among, lifted, -np.inf), count)

    def ranked(self, count: int) -> list[tuple[ItemId, float]]:
        top = self.best(count)
        items = item_keys.unpack(self.corpus.keys[top])
        return list(zip(items, self.scores[top].tolist(), strict=True))

    def exactness_of(self, keys: Ints) -> Ints:
        return values_at(self.exactness, self.corpus.positions(keys))

    def allows(self, keys: Ints) -> Mask:
        return values_at(self.allowed, self.corpus.positions(keys))


def best(scores: Floats, count: int) -> Ints:
    """Positions, best first. Of equals, the one stored first."""
    found = largest(scores, count) if count < len(scores) else np.flatnonzero(scores > -np.inf)
    found = found[scores[found] > -np.inf]
    return found[np.lexsort((found, -scores[found]))]


def exact_first(scores: Floats, exactness: Ints) -> Floats:
    """The scores, with each level of exactness raised just above the levels below it."""
    exact = np.flatnonzero(exactness != 0)
    exact = exact[scores[exact] > -np.inf]
    lifted, levels = scores.copy(), exactness[exact]
    lifted[exact] = -np.inf
    below = lifted.max(initial=-np.inf)
    for level in np.flatnonzero(np.bincount(levels)).tolist():
        own = exact[levels == level]
        lifted[own] = scores[own] + max(below - scores[own].min() + 0.001, 0)
        below = lifted[own].max()
    return lifted
