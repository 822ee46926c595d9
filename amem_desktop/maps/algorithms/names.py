"""Naming clusters by their distinctive words, without a language model."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import count

from amem_desktop.maps.algorithms.terms import Term, Vocabulary
from amem_desktop.text.strings import HANGUL, ends_in_a_vowel

_TERMS_CONSIDERED = 12
_SECOND_TERM_SHARE = 0.45
_SHARE_THAT_SUFFICES = 0.6  # a common phrase in so many of the notes needs no second
_PHRASE_BONUS = 1.5
_REUSE_PENALTY = 0.5
_PHRASE_SHARE = 0.4
_CHANCE_NOTES = 0.9  # any word may turn up once
_LONGEST_NAME = 34
_NAMELESS = "Other notes"
_AND = re.compile(" and |(?<=[가-힣])[와과] ")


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
    sizes = Counter(labels)
    parts: set[str] = set()
    names: dict[int, str] = {}
    for label in sorted(ranked, key=lambda label: -max(ranked[label].values(), default=0)):
        scores = {
            term: score * (_REUSE_PENALTY if vocabulary.spelling(term).casefold() in parts else 1)
            for term, score in ranked[label].items()
        }
        shares = {term: in_cluster[label][term] / sizes[label] for term in scores}
        candidates = _candidate_names(scores, shares, vocabulary)
        names[label] = next(name for name in candidates if _identity(name) not in used)
        used.add(_identity(names[label]))
        parts |= _identity(names[label])
    return dict(sorted(names.items()))


def _ranked(counts: Counter[Term], vocabulary: Vocabulary) -> dict[Term, float]:
    """The best terms and their scores, best first and with no word in two of them."""
    repeated = {term: notes for term, notes in counts.items() if notes > 1}
    scores = {
        term: (notes - _CHANCE_NOTES)
        * math.sqrt(notes / vocabulary.notes_using[term])
        * vocabulary.name_quality(term)
        * (_PHRASE_BONUS if len(term) > 1 else 1)
        for term, notes in (repeated or counts).items()
    }
    phrases = {t: n for t, n in repeated.items() if len(t) > 1 and not vocabulary.is_vague(t)}
    best: dict[Term, float] = {}
    stems: set[str] = set()
    for term in sorted(scores, key=lambda term: (-scores[term], term)):
        if len(best) == _TERMS_CONSIDERED:
            break
        if stems.isdisjoint(term):
            completed = _completed(term, phrases, counts[term], stems)
            best[completed] = scores[term]
            stems.update(completed)
    return best


def _completed(term: Term, phrases: dict[Term, int], notes: int, used: set[str]) -> Term:
    """Extend “studio” to “dance studio”, if enough of the notes use the longer phrase."""
    longer = [
        phrase
        for phrase, using in phrases.items()
        if phrase[1:] == term and phrase[0] not in used and using >= _PHRASE_SHARE * notes
    ]
    return max(longer, key=lambda phrase: (phrases[phrase], phrase), default=term)


def _candidate_names(
    ranked: dict[Term, float], shares: dict[Term, float], vocabulary: Vocabulary
) -> Iterator[str]:
    """An endless sequence of candidate names for one cluster, best first."""
    terms = sorted(ranked, key=lambda term: -ranked[term])
    if terms and vocabulary.is_proper(terms[0]):  # follow a proper name with a common noun
        terms[1:] = sorted(
            terms[1:], key=lambda term: -ranked[term] * (0.6 if vocabulary.is_proper(term) else 1)
        )
    is_korean = {term: bool(HANGUL.search(vocabulary.spelling(term))) for term in terms}
    terms = [term for term in terms if is_korean[term] == is_korean[terms[0]]]
    first, *others = [vocabulary.spelling(term) for term in terms] or [_NAMELESS]
    first = first[0].upper() + first[1:] if first.split(" ")[0].islower() else first
    pairs = [_both(first, other) for other in others]
    scores = [ranked[term] for term in terms]
    if (
        not pairs
        or scores[1] < _SECOND_TERM_SHARE * scores[0]
        or len(pairs[0]) > _LONGEST_NAME
        or (shares[terms[0]] >= _SHARE_THAT_SUFFICES and _is_common_phrase(terms[0], vocabulary))
    ):
        yield first
    yield from pairs
    yield from (f"{first} {number}" for number in count(2))


def _is_common_phrase(term: Term, vocabulary: Vocabulary) -> bool:
    return len(term) > 1 and not vocabulary.is_proper(term)


def _both(first: str, second: str) -> str:
    if not HANGUL.match(first[-1]):
        return f"{first} and {second}"
    return f"{first}{'와' if ends_in_a_vowel(first) else '과'} {second}"


def _identity(name: str) -> frozenset[str]:
    return frozenset(_AND.split(name.casefold()))
