"""Reading a question: whom and when it is about, and what is left to look for."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np

from amem_desktop.search.corpus import Corpus
from amem_desktop.search.records import Signal
from amem_desktop.text.dates import Period, periods_in
from amem_desktop.text.stop_words import STOP_WORDS
from amem_desktop.text.strings import HANGUL
from amem_desktop.text.words import LONGEST_WORD, content_words

_WORD = re.compile(r"[^\W\d_]+(?:['’]s\b)?")
_AFTER_A_NAME = re.compile("(?:씨|님|이)?(?:은|는|이|가|을|를|의|와|과|랑|도|에게|한테)?")
_NOT_A_NAME = frozenset(("user", "human", "assistant", "note", "unknown"))
_FIRST_PERSON = re.compile(
    r"\b(?:i|my|me|we|our)\b|(?<!\w)(?:내가?|나[는의를]|제가?|저[는의]|우리)(?!\w)", re.I
)
_OF_THE_ASSISTANT = re.compile(
    r"\byou (?:\w+ )?(?:said|say|told|wrote|gave|suggested|recommended|advised)\b"
    r"|\bdid you\b|\b(?:the assistant|chatgpt|claude|gemini)\b|(?:네가|너가|니가) ",
    re.IGNORECASE,
)
# The name of somebody who speaks this much is in too many turns, as "Hi, Mina", to find any.
_UBIQUITOUS_SHARE = 0.1


@dataclass(frozen=True)
class ParsedQuery:
    subject: str  # to embed
    keywords: str
    speakers: tuple[int, ...] = ()  # positions in the corpus's speakers
    side: Literal["user", "assistant"] | None = None
    periods: tuple[Period, ...] = ()


def read_query(text: str, corpus: Corpus, today: date, signals: Collection[Signal]) -> ParsedQuery:
    periods = periods_in(text, today) if Signal.DATE in signals else []
    named = _named_speakers(text, corpus) if Signal.SPEAKER in signals else {}
    shares = np.bincount(corpus.speaker) / max(len(corpus), 1) if named else np.empty(0)
    cuts = [period.at for period in periods]
    cuts += [at for at, who in named.items() if shares[who].sum() >= _UBIQUITOUS_SHARE]
    rest = "".join(c for i, c in enumerate(text) if not any(a <= i < b for a, b in cuts))
    words = [word.text for word in content_words(rest)]
    words += [each for each in rest.split() if len(each) > LONGEST_WORD]  # a digest, an address
    # Korean is indexed as bigrams, which find a word whatever its ending.
    keywords = " ".join(words) if not HANGUL.search(rest) else rest
    side: Literal["user", "assistant"] | None = None
    if Signal.SPEAKER in signals:
        side = (
            "assistant"
            if _OF_THE_ASSISTANT.search(text)
            else "user"
            if _FIRST_PERSON.search(text)
            else None
        )
    speakers = tuple(sorted({speaker for who in named.values() for speaker in who}))
    return ParsedQuery(
        *((rest, keywords) if words else (text, text)), speakers, side, tuple(periods)
    )


def _named_speakers(text: str, corpus: Corpus) -> dict[tuple[int, int], list[int]]:
    """Where the text has a speaker's name or first name, and whose it is."""
    by_name: dict[str, list[int]] = {}
    for position, speaker in enumerate(corpus.speakers):
        name = speaker.casefold().partition(" ")[0]
        if len(name) > 1 and name not in _NOT_A_NAME and name not in STOP_WORDS:
            by_name.setdefault(name, []).append(position)
    found = {}
    for match in _WORD.finditer(text):
        word = re.sub("['’]s$", "", match.group()).casefold()
        stems = [
            word[:n] for n in (4, 3, 2) if HANGUL.match(word) and _AFTER_A_NAME.fullmatch(word, n)
        ]
        if known := next((each for each in (word, *stems) if each in by_name), None):
            found[match.span()] = by_name[known]
    return found
