"""Which items have the words that were typed, and how exactly."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from amem_desktop.arrays import Ints, Mask
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.indexes.keyword_lookup import WRITTEN, KeywordLookup
from amem_desktop.search.corpus import Corpus
from amem_desktop.search.exact import phrases
from amem_desktop.search.note_index import NoteIndex
from amem_desktop.search.query import NOT_A_NAME
from amem_desktop.text.finding.search_terms import (
    korean_stem,
    phrase_terms,
    required_terms,
    typed_words,
    without_particles,
    written_terms,
)
from amem_desktop.vault.storage.session import Session

_NEEDLESS = frozenset(("a", "an", "and", "at", "for", "in", "my", "of", "on", "the", "to", "with"))
_HAS_SYMBOL = re.compile(r"[_+#./:@=\"]")
_PRONOUNS = "나너저그이"
_MOST_WORDS = 16
_MOST_CONFIRMED = 500
_PART_OF_A_CODE = re.compile(r"(?=.*\d)[0-9a-f]{6,}", re.IGNORECASE)  # as of a commit's hash


class Exactness(IntEnum):
    RELATED = 0
    AROUND = 1  # with the help of its title, speaker, date or note
    ANY_FORM = 2
    AS_WRITTEN = 3
    TITLE = 4  # it opens the conversation that has just this title


@dataclass(frozen=True, eq=False)
class Matcher:
    corpus: Corpus
    note_index: NoteIndex
    lookup: KeywordLookup
    session: Session
    readable: Mask
    reads_notes: bool  # what was written about a turn counts too
    # Not for an agent, which could otherwise spell a masked secret out letter by letter.
    takes_starts: bool

    @cached_property
    def has_readable_title(self) -> Mask:
        """By conversation. A title is often made from the first turn, so it is hidden with that."""
        corpus, readable = self.corpus, self.corpus.titles.having(())
        readable[corpus.conversation[np.flatnonzero(corpus.opens & self.readable)]] = True
        return readable

    def titles_with(self, terms: Sequence[str]) -> Mask:
        """By conversation."""
        return self.corpus.titles.having(terms) & self.has_readable_title

    def with_word(self, word: str) -> Mask:
        return self.corpus.among(self._holding(word))

    def with_phrase(self, phrase: str, *, in_notes: bool = True) -> Mask:
        keys = phrases.holding(self.session, self.lookup, phrase)
        return self.corpus.among(keys) | (self._through_notes(keys) & in_notes)

    def completed(self, text: str, *, is_being_typed: bool) -> dict[str, list[str]]:
        """Each word that a match needs, with the words that may stand for it. The start of a word
        stands for its endings if it is no word itself."""
        typed = [re.sub("['’]s$", "", word) for word in typed_words(text)[:_MOST_WORDS]]
        words = {w: [w] for w in [w for w in typed if w.casefold() not in _NEEDLESS] or typed}
        for word in words:
            is_unfinished = (
                is_being_typed and text.endswith(word) and len(word) > 1 + word.isascii()
            )
            may_go_on = self.takes_starts and (is_unfinished or _PART_OF_A_CODE.fullmatch(word))
            if may_go_on and not (self.with_word(word) & self.readable).any():
                start = "".join(written_terms(word)[-1:])
                endings = self.lookup.completions(start) if start else []
                words[word] += [word[: -len(start)] + ending for ending in endings] or [word]
        return words

    def exactness(self, words: dict[str, list[str]]) -> Ints:
        """The rarest word goes first, so that the others are looked for only where it is."""
        corpus, everything = self.corpus, np.ones(len(self.corpus), bool)
        in_text, around, opening = everything.copy(), everything.copy(), corpus.opens.copy()
        shared = np.empty(0, np.int64)  # the notes that have every word
        left: Ints | None = None  # the keys of all that may still match
        for forms in sorted(words.values(), key=self._commonness):
            keys = np.concatenate([self._holding(form, left) for form in forms])
            notes = keys[item_keys.are_notes(keys)]
            shared = notes if left is None else np.intersect1d(shared, notes)
            in_text &= (has_it := corpus.among(keys))
            around &= (has_it := has_it | self._spoken_by(forms[0]))
            opening &= has_it | self._titled_with_word(forms[0], is_a_start=len(forms) > 1)
            if not len(left := np.append(corpus.keys[np.flatnonzero(around | opening)], shared)):
                break
        levels = np.zeros(len(corpus), np.int64)
        if left is not None and len(left):
            levels[around | opening | self._through_notes(shared, in_text)] = Exactness.AROUND
            levels[in_text] = Exactness.ANY_FORM
            levels[self._as_written(list(words), in_text)] = Exactness.AS_WRITTEN
        return levels

    def with_title(self, title: str) -> Mask:
        titled = self.corpus.titles.equal_to(title) & self.has_readable_title
        return self.corpus.in_conversations(titled) & self.corpus.opens

    def with_sentence(self, sentence: str) -> Mask:
        """As `with_phrase`, but it gives up at once if too many turns have the words."""
        terms = phrase_terms(sentence)
        keys = self.lookup.holding(terms) if terms else np.empty(0, np.int64)
        if 0 < len(keys) <= _MOST_CONFIRMED:
            return self.corpus.among(phrases.confirmed(self.session, sentence, keys))
        return np.zeros(len(self.corpus), bool)

    def _commonness(self, forms: list[str]) -> int:
        return sum(self.lookup.at_most(required_terms(form)) for form in forms)

    def _holding(self, word: str, among: Ints | None = None) -> Ints:
        """The keys of the turns and notes that have it in any form."""
        keys = self.lookup.holding(required_terms(word), among=among)
        if _HAS_SYMBOL.search(word) and len(keys):  # the index knows only the pieces of C# or 3.11
            return phrases.confirmed(self.session, word, keys)
        stem = next(iter(without_particles(word)), "") if korean_stem(word) == word else ""
        # 책을 is a 책, but 나이 is no 나, which shows in its taking a particle itself.
        if (
            stem
            and stem not in _PRONOUNS
            and not any(len(self.lookup.holding([word + each], WRITTEN)) for each in "가를는에의")
        ):
            return np.union1d(keys, self.lookup.holding([stem], WRITTEN))
        return keys

    def _as_written(self, words: list[str], candidates: Mask) -> Mask:
        if (terms := written_terms(" ".join(words))) and candidates.any():
            candidates = candidates & self.corpus.among(self.lookup.holding(terms, WRITTEN))
        for word in words:  # the index cannot tell café from cafe, or follow-up from its parts
            is_plain = written_terms(word) == [word.lower()] and word.isascii()
            if not is_plain and 1 < np.count_nonzero(candidates) <= _MOST_CONFIRMED:
                keys = phrases.confirmed(self.session, word, self.corpus.keys[candidates])
                candidates = self.corpus.among(keys)
        return candidates

    def _spoken_by(self, word: str) -> Mask:
        is_a_name = word.casefold() not in NOT_A_NAME
        named = self.corpus.speakers.having(required_terms(word) if is_a_name else ())
        return self.corpus.said_by(named)

    def _titled_with_word(self, word: str, *, is_a_start: bool) -> Mask:
        found = self.titles_with(required_terms(word))
        if is_a_start:
            found |= self.corpus.titles.starting(word, np.flatnonzero(self.has_readable_title))
        return self.corpus.in_conversations(found)

    def _through_notes(self, keys: Ints, found: Mask | None = None) -> Mask:
        """The turn that each fact among the keys cites, and the one that stands for each note,
        unless another of that note's was found."""
        index = self.note_index
        note_ids = item_keys.numbers(keys[item_keys.are_notes(keys) & self.reads_notes])
        cited = index.keys_cited_by(note_ids) if found is not None else note_ids[:0]
        if found is not None and len(note_ids):
            note_ids = np.setdiff1d(note_ids, index.main_notes_of(self.corpus.keys[found]))
        return self.corpus.among(np.concatenate([cited, index.keys_of(note_ids)]))
