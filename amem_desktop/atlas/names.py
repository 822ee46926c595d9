"""Naming clusters by their distinctive words, without a language model."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import count

from amem_desktop.atlas.terms import Term, Vocabulary

_TERMS_CONSIDERED = 12
_SECOND_TERM_SHARE = 0.45
_PHRASE_BONUS = 1.5
_LONGEST_NAME = 34
_NAMELESS = "Other notes"


def name_clusters(
    labels: Sequence[int], vocabulary: Vocabulary, taken: Collection[str] = ()
) -> dict[int, str]:
    """Name each cluster by the nouns that many of its notes use, and few other notes do. No two
    names are the same, and none is one of `taken`."""
    in_cluster: dict[int, Counter[Term]] = defaultdict(Counter)
    for label, terms in zip(labels, vocabulary.of_notes, strict=True):
        in_cluster[label].update(terms)
    ranked = {label: _ranked(counts, vocabulary) for label, counts in in_cluster.items()}
    used = {_identity(name) for name in taken}
    names: dict[int, str] = {}
    for label in sorted(ranked, key=lambda label: -max(ranked[label].values(), default=0)):
        offers = _offers(ranked[label], vocabulary)
        names[label] = next(name for name in offers if _identity(name) not in used)
        used.add(_identity(names[label]))
    return dict(sorted(names.items()))


def _ranked(counts: Counter[Term], vocabulary: Vocabulary) -> dict[Term, float]:
    """The best terms and their scores, best first and with no word in two of them."""
    repeated = {term: notes for term, notes in counts.items() if notes > 1}
    scores = {
        term: notes
        * (notes / vocabulary.notes_using[term]) ** 0.75
        * vocabulary.aptness(term)
        * (_PHRASE_BONUS if len(term) > 1 else 1)
        for term, notes in (repeated or counts).items()
    }
    best: dict[Term, float] = {}
    stems: set[str] = set()
    for term in sorted(scores, key=lambda term: (-scores[term], term)):
        if len(best) < _TERMS_CONSIDERED and stems.isdisjoint(term):
            best[term] = scores[term]
            stems.update(term)
    return best


def _offers(ranked: dict[Term, float], vocabulary: Vocabulary) -> Iterator[str]:
    """Names for one cluster, best first and without end."""
    first, *others = [vocabulary.spelling(term) for term in ranked] or [_NAMELESS]
    first = first[0].upper() + first[1:] if first.split(" ")[0].islower() else first
    pairs = [f"{first} · {other}" for other in others]
    scores = list(ranked.values())
    if not pairs or scores[1] < _SECOND_TERM_SHARE * scores[0] or len(pairs[0]) > _LONGEST_NAME:
        yield first
    yield from pairs
    yield from (f"{first} {number}" for number in count(2))


def _identity(name: str) -> frozenset[str]:
    return frozenset(name.casefold().split(" · "))
