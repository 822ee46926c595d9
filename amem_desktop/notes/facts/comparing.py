"""How two statements stand to each other, judged by their words."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from amem_desktop.notes.grounding import claims, denies, gives_other_number, tells_of_change
from amem_desktop.notes.records import Note

_ABOUT_CHANGE = claims(
    "actually changed changes current currently instead now new raised lowered user"
)
_NEAR_SUBJECT, _SAME_SUBJECT, _SAME_STATEMENT = 0.25, 0.5, 0.8
_YEAR = re.compile(r"(?<![$€£₩\d])\b20\d\d\b")


@lru_cache(maxsize=4096)
def subject(text: str, speaker: str = "") -> frozenset[str]:
    """What it is about: its words, without its numbers and its speaker."""
    return frozenset(
        stem for stem in claims(text, [speaker]) - _ABOUT_CHANGE if not stem[0].isdigit()
    )


def numbers(text: str) -> set[str]:
    return {stem.replace(",", "") for stem in claims(text.replace(",", "")) if stem[0].isdigit()}


def overlap(first: Collection[str], second: Collection[str]) -> float:
    """The share of the smaller that the other has."""
    return len(set(first) & set(second)) / max(min(len(first), len(second)), 1)


def same_subject(entry: Note, text: str, speaker: str) -> bool:
    own, other = subject(entry.content, entry.speaker), subject(text, speaker)
    return entry.speaker == speaker and overlap(own, other) >= _SAME_SUBJECT


def repeats(entry: Note, text: str, speaker: str) -> bool:
    """The entry says all that the text does."""
    own, other = subject(entry.content, entry.speaker), subject(text, speaker)
    is_covered = len(own & other) >= _SAME_STATEMENT * len(other) and denies(text) == denies(
        entry.content
    )
    return entry.speaker == speaker and is_covered and numbers(text) <= numbers(entry.content)


def has_other_number(entry: Note, text: str, speaker: str) -> bool:
    """In the same unit, which is so telling that fewer shared words will do."""
    shared = overlap(subject(entry.content, entry.speaker), subject(text, speaker))
    is_near = entry.speaker == speaker and shared >= _NEAR_SUBJECT
    return is_near and gives_other_number(_YEAR.sub("", entry.content), _YEAR.sub("", text))


def may_change(entry: Note, text: str, speaker: str) -> bool:
    is_news = not repeats(entry, text, speaker)
    is_turned = tells_of_change(text) or denies(text) != denies(entry.content)
    has_changed = is_turned and same_subject(entry, text, speaker)
    return is_news and (has_changed or has_other_number(entry, text, speaker))


def related(entries: Iterable[Note], text: str, count: int) -> list[Note]:
    """Those that share most with the text, best first. Of equals, the newest."""
    wanted = subject(text)
    scored = [
        (len(shared) / (2 + len(own)), e)
        for e in entries
        if (shared := (own := subject(e.content, e.speaker)) & wanted)
    ]
    return [entry for _, entry in sorted(scored, key=lambda each: (-each[0], -each[1].id))[:count]]
