"""Where a text has what was sought, and a snippet around that."""

import re
from collections.abc import Iterator
from functools import lru_cache

import regex

from amem_desktop.text.finding.search_terms import UNSPACED, korean_stem, stemmed_terms
from amem_desktop.text.finding.sought import Lit, Sought
from amem_desktop.text.prose import plain_text
from amem_desktop.text.strings import one_line

# What ends a word. Letters of unspaced scripts do, as in "API를".
_NO_LETTER = r"[^\p{L}\p{M}\p{N}]|[\p{Hangul}\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_SHOWN_WHOLE = 180
_READ, _LEAD_IN, _MOST_COMPARED = 2000, 40, 40
_MARKS = r"[*_`]*"  # of Markdown, which a reader does not see
_GAP = rf"{_MARKS}[\s\p{{Z}}]+{_MARKS}"


def phrase_pattern(phrase: str) -> str:
    """Whole words in any letter case, with any white space between them. DuckDB and the `regex`
    package read it alike. Its one group is the phrase."""
    pieces = (re.split(r"(?<=\w)(?=[:,.!?])", word) for word in phrase.split())
    words = (re.sub("['’]", "['’]", _MARKS.join(map(_escaped, each))) for each in pieces)
    before = f"(?:^|{_NO_LETTER})" if _is_a_spaced_letter(phrase[0]) else ""
    after = f"(?:$|{_NO_LETTER})" if _is_a_spaced_letter(phrase[-1]) else ""
    return f"(?i){before}({_GAP.join(words)}){after}"


def _escaped(word: str) -> str:
    return re.sub(r"[\\^$.|?*+()\[\]{}]", r"\\\g<0>", word)


def _is_a_spaced_letter(letter: str) -> bool:
    return letter.isalnum() and not UNSPACED.match(letter)


def lit(text: str, sought: Sought) -> Lit:
    spans: list[tuple[int, int]] = []
    for start, stop in sorted(_spans(text, sought)):
        if spans and start <= spans[-1][1]:
            start, stop = spans[-1][0], max(spans.pop()[1], stop)
        spans.append((start, stop))
    return Lit(text, tuple(spans))


def snippet(markdown: str, sought: Sought, limit: int = 240) -> Lit:
    """One line without markup, from shortly before the place that has most of what was sought."""
    near = _first_sign(markdown, sought) if len(markdown) > _READ else 0
    part = markdown[max(near - _READ // 4, 0) :][:_READ]
    at = _densest(part, sought, limit)
    start = max(part.rfind("\n", 0, at) + 1, at - 2 * limit)
    raw = " ".join(part[start : at + 2 * limit].split())
    line = " ".join(plain_text(part[start : at + 2 * limit]).split())
    line = line if lit(line, sought).spans or not lit(raw, sought).spans else raw  # in an address
    at = _densest(line, sought, limit) if len(line) > _SHOWN_WHOLE else 0
    cut = line.find(" ", at - _LEAD_IN, at) + 1 or at - _LEAD_IN if at > 1.5 * _LEAD_IN else 0
    return lit("… " * bool(cut or start or near > _READ // 4) + one_line(line[cut:], limit), sought)


def _spans(text: str, sought: Sought) -> Iterator[tuple[int, int]]:
    for phrase in sought.phrases:
        yield from (
            each.span(1) for each in regex.finditer(phrase_pattern(phrase), text, overlapped=True)
        )
    runs = UNSPACED.findall(" ".join(sought.words))
    runs += [korean_stem(run) for run in runs]
    for letters in filter(None, [sought.letters, *runs]):
        yield from (each.span() for each in re.finditer(re.escape(letters), text, re.IGNORECASE))
    if terms := {t for word in sought.words for t in stemmed_terms(UNSPACED.sub(" ", word))}:
        spaced = text if text.isascii() else UNSPACED.sub(lambda run: " " * len(run[0]), text)
        yield from (word.span() for word in _WORD.finditer(spaced) if _terms_of(word[0]) <= terms)


def _densest(text: str, sought: Sought, width: int) -> int:
    """Where the stretch with the most different matches begins."""
    spans = lit(text, sought).spans[:_MOST_COMPARED]

    def variety(start: int) -> int:
        return len({text[a:b].casefold()[:4] for a, b in spans if start <= a < start + width // 2})

    return max((start for start, _ in spans), key=variety, default=0)


def _first_sign(text: str, sought: Sought) -> int:
    """Roughly, since a long text is not worth reading word by word."""
    signs = [*sought.phrases, *sorted(sought.words, key=len, reverse=True)]
    patterns = (re.escape(sign[:length]) for length in (None, 4, 2) for sign in signs)
    found = (re.search(pattern, text, re.IGNORECASE) for pattern in patterns)
    return next((each.start() for each in found if each), 0)


@lru_cache(maxsize=50_000)
def _terms_of(word: str) -> frozenset[str]:
    return frozenset(stemmed_terms(word) or [word])
