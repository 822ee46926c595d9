"""Reading a question: whom and when it is about, and what is left to look for."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import numpy as np

from amem_desktop.search.corpus import Corpus
from amem_desktop.search.exact.syntax import without
from amem_desktop.search.records import Signal
from amem_desktop.text.date_ranges import DateRange, DateReader
from amem_desktop.text.dates import Period, periods_in
from amem_desktop.text.finding.search_terms import typed_words
from amem_desktop.text.stop_words import STOP_WORDS
from amem_desktop.text.strings import HANGUL
from amem_desktop.text.words import without_contraction

_WORD = re.compile(r"[^\W\d_]+(?:['’]s\b)?")
_AFTER_A_NAME = re.compile("(?:씨|님|이)?(?:은|는|이|가|을|를|의|와|과|랑|도|에게|한테)?")
NOT_A_NAME = frozenset(("user", "human", "assistant", "note", "unknown"))
_FIRST_PERSON = re.compile(
    r"\b(?:i|my|me|we|our)\b|(?<!\w)(?:내가?|나[는의를]|제가?|저[는의]|우리)(?!\w)", re.I
)
_OF_THE_ASSISTANT = re.compile(
    r"\byou (?:\w+ )?(?:said|say|told|wrote|gave|suggested|recommended|advised)\b"
    r"|\bdid you\b|\b(?:the assistant|chatgpt|claude|gemini)\b|(?:네가|너가|니가) ",
    re.IGNORECASE,
)
_ASKS_WHEN = re.compile(
    r"^\W*when\b|\bhow long\b|\b(?:what|which) (?:day|date|month|year)\b|언제", re.I
)
_ASKS_HOW_MUCH = re.compile(r"\bhow (?:much|many|old)\b|얼마|몇", re.IGNORECASE)
# In a question, these speak of the history itself and not of what it was about.
_ABOUT_THE_TALK = re.compile(
    r"conversations?|chats?|sessions?|discuss\w*|mention\w*|talked|summar\w+|recap|overview|list|"
    r"remind|remember|recall"
)
_FEW_WORDS, _MOST_WORDS = 2, 48
# The name of somebody who speaks this much is in too many turns, as "Hi, Mina", to find any.
_UBIQUITOUS_SHARE = 0.1


@dataclass(frozen=True)
class ParsedQuery:
    subject: str  # to embed
    words: tuple[str, ...]  # to look up
    speakers: tuple[int, ...] = ()  # positions in the corpus's speakers
    side: Literal["user", "assistant"] | None = None
    periods: tuple[Period, ...] = ()
    ranges: tuple[DateRange, ...] = ()
    asks_when: bool = False
    asks_how_much: bool = False


def read_query(
    text: str, corpus: Corpus, dates: DateReader, signals: Collection[Signal]
) -> ParsedQuery:
    ranges = dates.ranges_in(text) if Signal.DATE in signals else []
    periods = periods_in(text, dates.today) if Signal.DATE in signals else []
    named = _named_speakers(text, corpus) if Signal.SPEAKER in signals else {}
    shares = np.bincount(corpus.speaker) / max(len(corpus), 1) if named else np.empty(0)
    cuts = [*(each.at for each in ranges), *(each.at for each in periods)]
    cuts += [at for at, who in named.items() if shares[who].sum() >= _UBIQUITOUS_SHARE]
    words = _telling_words(rest := without(text, cuts))
    side: Literal["user", "assistant"] | None = None
    if Signal.SPEAKER in signals and _OF_THE_ASSISTANT.search(text):
        side = "assistant"
    elif Signal.SPEAKER in signals and _FIRST_PERSON.search(text):
        side = "user"
    return ParsedQuery(
        rest if words else text,
        tuple(dict.fromkeys(words or typed_words(text)))[:_MOST_WORDS],
        tuple(sorted({speaker for who in named.values() for speaker in who})),
        side,
        tuple(p for p in periods if not any(r.at[0] <= p.at[0] < r.at[1] for r in ranges)),
        tuple(ranges),
        bool(_ASKS_WHEN.search(text)),
        bool(_ASKS_HOW_MUCH.search(text)),
    )


def _telling_words(text: str) -> list[str]:
    words = (without_contraction(word).casefold() for word in typed_words(text))
    telling = [word for word in words if word and word not in STOP_WORDS]
    of_subject = [word for word in telling if not _ABOUT_THE_TALK.fullmatch(word)]
    return of_subject if of_subject and len(telling) > _FEW_WORDS else telling


def _named_speakers(text: str, corpus: Corpus) -> dict[tuple[int, int], list[int]]:
    """Where the text has a speaker's name or first name, and whose it is."""
    by_name: dict[str, list[int]] = {}
    for position, speaker in corpus.speakers.texts.items():
        name = speaker.casefold().partition(" ")[0]
        if len(name) > 1 and name not in NOT_A_NAME and name not in STOP_WORDS:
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
