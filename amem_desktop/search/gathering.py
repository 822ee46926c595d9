"""Gathering each item's keyword scores and cosine, from its own text and from its notes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from amem_desktop.arrays import Floats, Ints, Vectors, positions_in
from amem_desktop.notes.indexes import item_keys
from amem_desktop.search.corpus import Corpus
from amem_desktop.search.exact.matching import Matcher
from amem_desktop.search.note_index import NoteIndex
from amem_desktop.search.ranking import Evidence, WordScores
from amem_desktop.text.finding.search_terms import required_terms, stemmed_terms

_NOTE_HITS = 200


@dataclass(frozen=True)
class Matches:
    words: list[WordScores]
    titled: Floats  # by conversation, the share of the words that its title has
    note_scores: dict[int, float]
    cosines: Vectors | None = None
    note_cosines: dict[int, float] = field(default_factory=dict)


def by_keywords(matcher: Matcher, words: Sequence[str], most_a_word: int | None) -> Matches:
    corpus, found = matcher.corpus, list[WordScores]()
    titled, of_notes = np.zeros(len(matcher.has_readable_title)), defaultdict[int, float](float)
    for terms, word in {tuple(stemmed_terms(word)): word for word in words}.items():
        keys, scores = matcher.lookup.scores(terms, most_a_word)
        positions = corpus.positions(keys)
        counts = (positions >= 0) & matcher.readable[positions]
        found.append(WordScores(positions[counts], scores[counts]))
        titled += matcher.titles_with(required_terms(word)) / len(words)
        notes = np.flatnonzero(item_keys.are_notes(keys) & (positions < 0))[: 5 * _NOTE_HITS]
        for note_id, score in zip(
            item_keys.numbers(keys[notes]).tolist(), scores[notes].tolist(), strict=True
        ):
            of_notes[note_id] += score
    return Matches(found, titled, of_notes)


def evidence(matcher: Matcher, matches: Matches, *, described: bool) -> Evidence:
    """A turn counts for the best of its text, its notes and its facts. A typed note is all text."""
    corpus, note_index = matcher.corpus, matcher.note_index
    bm25, cosines = np.zeros(len(corpus), np.float32), matches.cosines
    for word in matches.words:
        bm25[word.positions] += word.scores
    for values, by_note in ((bm25, matches.note_scores), (cosines, matches.note_cosines)):
        if values is not None and by_note:
            _add_notes(note_index, corpus, values, by_note, described=described)
    bm25[~matcher.readable] = 0
    if cosines is not None:
        cosines[~matcher.readable] = np.nan
    return Evidence(matches.words, bm25, matches.titled, cosines, note_index.segments(corpus))


def _add_notes(
    note_index: NoteIndex,
    corpus: Corpus,
    values: Vectors,
    by_note: dict[int, float],
    *,
    described: bool,
) -> None:
    note_ids, scores = np.fromiter(by_note, np.int64), np.fromiter(by_note.values(), float)
    keys = _found_as(note_index, corpus, note_ids, values)
    counts = item_keys.are_notes(keys) | (described & note_index.add_to_their_turns(note_ids))
    _raise(values, corpus, keys[counts], scores[counts])
    if described:
        _raise(values, corpus, note_index.keys_cited_by(note_ids), scores)


def _found_as(note_index: NoteIndex, corpus: Corpus, note_ids: Ints, values: Vectors) -> Ints:
    """Each note's key. For a summary, that of its turn with the highest value."""
    found = note_index.keys_of(note_ids)
    keys, owners = note_index.turns_of(note_ids)
    if len(keys):
        positions = corpus.positions(keys)
        own = np.where(positions >= 0, np.nan_to_num(values[positions], nan=-np.inf), -np.inf)
        order = np.lexsort((keys, -own, owners))
        notes, firsts = np.unique(owners[order], return_index=True)
        at = positions_in(notes, note_ids)
        found[at >= 0] = keys[order][firsts][at[at >= 0]]
    return found


def _raise(values: Vectors, corpus: Corpus, keys: Ints, scores: Floats) -> None:
    positions = corpus.positions(keys)
    np.fmax.at(values, positions[positions >= 0], scores[positions >= 0].astype(values.dtype))
