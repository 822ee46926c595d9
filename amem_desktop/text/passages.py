"""The part of a long text that a question is about."""

import re
from collections.abc import Collection, Iterator

from amem_desktop.text.strings import HANGUL
from amem_desktop.text.words import stems

_NO_ABBREVIATION = r"(?<!\b(?:Dr|Mr|Ms|St|vs))(?<!\b(?:Mrs|e\.g|i\.e))(?<![A-Z][a-z]{3} [A-HJ-Z])"
_END = "[.!?。！？]"
_SENTENCE = re.compile(
    rf"\S.*?(?:(?={_END}){_NO_ABBREVIATION}{_END}+[\"')”]*(?=\s)|$)", re.MULTILINE
)
_LONGEST_SENTENCE = 300
_READ_AROUND = 6000
_NEAR = 500  # about half of an embedded passage


def split_sentences(text: str) -> list[str]:
    return [sentence.rstrip() for sentence in _SENTENCE.findall(text)]


def sentences(text: str, start: int = 0, stop: int | None = None) -> Iterator[tuple[int, int]]:
    """Their spans. One that runs on is cut at a space."""
    for match in _SENTENCE.finditer(text, start, len(text) if stop is None else stop):
        first, last = match.start(), match.start() + len(match.group().rstrip())
        while last - first > _LONGEST_SENTENCE:
            space = text.rfind(" ", first + _LONGEST_SENTENCE // 2, first + _LONGEST_SENTENCE)
            cut = space if space > 0 else first + _LONGEST_SENTENCE
            yield first, cut
            first = cut + (space > 0)
        yield first, last


def mentioned(wanted: Collection[str], text: str) -> set[str]:
    """Those of the stems that the text has."""
    own = stems(text)
    # Korean endings vary too much to strip them all.
    return {stem for stem in wanted if stem in own or (HANGUL.match(stem) and stem[:2] in text)}


def best_passage(text: str, query: str, limit: int, near: int = 0) -> str:
    """The run of sentences, within `limit` characters, that has most of the query's words.
    `near` is where the passage closest in meaning begins, which decides when words do not."""
    if len(text) <= limit:
        return text
    wanted = stems(query)
    spans = list(sentences(text, max(near - _READ_AROUND, 0), near + _READ_AROUND))
    matches = [mentioned(wanted, text[start:stop]) for start, stop in spans]
    # A word that is all over the text says little about where to look.
    weights = {
        stem: 1 / sum(stem in each for each in matches) ** 0.5 for stem in set().union(*matches)
    }
    best, best_worth = (0, limit), (-1.0, 0.0)
    for first, (start, _) in enumerate(spans):
        last = first
        while last + 1 < len(spans) and spans[last + 1][1] - start <= limit:
            last += 1
        words = sum(weights[stem] for stem in sorted(set().union(*matches[first : last + 1])))
        # What answers a sentence tends to follow it, so of equals the one that opens with a match.
        worth = words + 0.5 * (near <= start < near + _NEAR), float(bool(matches[first]))
        if worth > best_worth:
            best, best_worth = (start, min(spans[last][1], start + limit)), worth
    return text[slice(*best)]
