"""The words and phrases of some notes that could name a cluster, and how well each would.

Korean content words are all nouns. Any other word counts as a noun by how the notes use it: at the
end of a phrase that an article opens, capitalised within a sentence, or as a keyword.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from amem_desktop.maps.algorithms.vague_words import VAGUE_WORDS
from amem_desktop.text.strings import HANGUL
from amem_desktop.text.words import Word, noun_likeness, subject_words

Term: TypeAlias = tuple[str, ...]  # the stems of a word or of two adjacent ones

_OPENS_NOUN_PHRASE = re.compile(
    r"\b(?:an?|the|my|our|your|his|her|their|its|these|those|some|any|each|every|new|"
    r"of|about|for|with|in|on|at|from|\d+) $",
    re.IGNORECASE,
)
_NOUN_SHARE_THAT_CONVINCES = 0.4
_LEAST_NOUNNESS = 0.04
_WORTH_OF_PROSE = 0.35  # of a term that is in no title, tag or keyword


@dataclass(frozen=True)
class NoteText:
    prose: str
    labels: Sequence[str] = ()  # keywords and tags that the model or the user chose
    headings: Sequence[str] = ()  # its title, and the keywords that code chose


class Vocabulary:
    def __init__(self, texts: Iterable[NoteText], speakers: Collection[str]) -> None:
        self._speakers = speakers
        # Plain, since the garbage collector would scan a million counters again and again.
        self._spellings: dict[Term, dict[str, int]] = defaultdict(dict)
        self._uses: Counter[Term] = Counter()
        self._as_noun: Counter[Term] = Counter()
        self._featured: Counter[Term] = Counter()
        self.of_notes = [self._read(text) for text in texts]
        self.notes_using = Counter(term for terms in self.of_notes for term in terms)

    def spelling(self, term: Term) -> str:
        return max(seen := self._spellings[term], key=seen.__getitem__)

    def is_proper(self, term: Term) -> bool:
        return self.spelling(term)[0].isupper()

    def is_vague(self, term: Term) -> bool:
        return any(map(_is_vague, self.spelling(term).split()))

    def name_quality(self, term: Term) -> float:
        """From near 0, for a verb or a vague word, to 1 for a noun of titles and labels."""
        spelling = self.spelling(term)
        share = self._as_noun[term] / (self._uses[term] + 1)
        nounness = min(1.0, max(_LEAST_NOUNNESS, share / _NOUN_SHARE_THAT_CONVINCES))
        vague = [_is_vague(word) for word in spelling.split()]
        clarity = 0.1 if all(vague) else 0.3 if any(vague) else 1.0
        likeness = min(noun_likeness(Word(word, "", 0, 0)) for word in spelling.split())
        featured = min(1.0, self._featured[term] / self.notes_using[term])
        prominence = _WORTH_OF_PROSE + (1 - _WORTH_OF_PROSE) * featured
        return nounness * clarity * prominence * likeness

    def _read(self, text: NoteText) -> set[Term]:
        featured = set[Term]().union(
            *(self._read_part(label, is_label=True) for label in text.labels),
            *(self._read_part(heading, is_label=False) for heading in text.headings),
        )
        self._featured.update(featured)
        return featured | self._read_part(text.prose, is_label=False)

    def _read_part(self, text: str, *, is_label: bool) -> set[Term]:
        terms: set[Term] = set()
        for run in self._runs(text):
            before = text[max(0, run[0].start - 8) : run[0].start]
            is_noun_phrase = is_label or bool(_OPENS_NOUN_PHRASE.search(before))
            for i, word in enumerate(run):
                is_noun = (is_noun_phrase and word is run[-1]) or _is_marked_noun(text, word)
                for words in ([word], run[i - 1 : i + 1]) if i else ([word],):
                    term = tuple(each.stem for each in words)
                    terms.add(term)
                    spelling = " ".join(each.text for each in words)
                    # Inside a sentence, a capital means something.
                    seen, weight = self._spellings[term], 1 if _opens(text, words[0]) else 3
                    seen[spelling] = seen.get(spelling, 0) + weight
                    self._uses[term] += 1
                    self._as_noun[term] += is_noun
        return terms

    def _runs(self, text: str) -> list[list[Word]]:
        """Content words, in groups that only single spaces divide."""
        runs: list[list[Word]] = []
        for word in subject_words(text, self._speakers):
            if not word.text[0].isalpha():
                continue
            if runs and text[runs[-1][-1].stop : word.start] == " ":
                runs[-1].append(word)
            else:
                runs.append([word])
        return runs


def _is_vague(word: str) -> bool:
    is_initials = word.isalpha() and word.isupper()
    is_abbreviation = len(word) < 3 and not (is_initials or HANGUL.match(word))  # km, Dr, T4
    return is_abbreviation or word.casefold() in VAGUE_WORDS


def _opens(text: str, word: Word) -> bool:
    """Whether the word starts a sentence, an item or a heading, and so may have any case."""
    before = text[max(0, word.start - 2) : word.start]
    return not (before[:1].isalpha() and before[1:] == " ")


def _is_marked_noun(text: str, word: Word) -> bool:
    return bool(HANGUL.match(word.text)) or (word.text[0].isupper() and not _opens(text, word))
