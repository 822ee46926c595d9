"""Decide which labels before a colon are the speakers of a transcript."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from amem_desktop.sources.formats.common.roles import ASSISTANT, USER, is_machinery, role_of
from amem_desktop.text.strings import clean_text

_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[AaPp][Mm])?"
_LABEL = re.compile(
    rf"""
    \ufeff?[ ]{{0,3}}
    (?:[\[(]{_CLOCK}[\])]\s+)?
    (?P<bold>\*\*)?
    (?P<name>[^\W\d_][^:：*\[\]{{}}<>=/\\|"“”!?;`\t]{{0,79}}?)
    (?:\s?[\[(]{_CLOCK}[\])])?
    (?(bold)(?:\*\*:|:\*\*)(?:\s+|$)|\s?(?::(?:\s+|$)|：\s*))
    """,
    re.VERBOSE,
)
_NOT_A_NAME = re.compile(
    r"""(
    notes?|n\.?b\.?|p\.?s\.?|tips?|hint|warning|caution|important|reminder|update|edit|todo
    |examples?|e\.g\.|summary|conclusion|result|reason|problem|solution|pros|cons|input|output
    |(step|option|part|day|chapter|section|phase|item|example|note)[ ]\w{1,3}|ingredients
    |title|date|time|when|where|location|place|duration|topic|agenda|attendees|participants
    |present|action[ ]items?|decision|next[ ]steps|status|name|author|description|version|tags
    |from|to|cc|bcc|re|subject|sent|source|link|url|https?|e-?mail|phone|address|total
    |info|debug|warn|error|trace|fatal|usage
    |참고|주의|메모|요약|결론|예|예시|제목|날짜|일시|시간|장소|안건|참석자|준비물|출처|추신
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_NAME_PARTICLES = frozenset({"de", "del", "der", "di", "da", "du", "la", "van", "von", "bin", "al"})
_MAX_NAME_CHARACTERS = 40
_MAX_NAME_WORDS = 5
_MAX_DISTINCT_LABELS = 10_000


@dataclass(frozen=True, slots=True)
class Label:
    name: str
    text: str  # the rest of the line


def label_of(line: str) -> Label | None:
    match = _LABEL.match(line)
    if not match:
        return None
    words = clean_text(match["name"]).split()
    name = " ".join(words)
    if len(name) > _MAX_NAME_CHARACTERS or len(words) > _MAX_NAME_WORDS:
        return None
    return None if _NOT_A_NAME.fullmatch(name) else Label(name, line[match.end() :])


def count_speakers(lines: Iterable[str]) -> Counter[str]:
    """The labels that are speakers, each with its number of turns."""
    labels, headings = _count_labels(lines)
    opener = next(iter(labels), "")
    turns_by_role: Counter[str | None] = Counter()
    for name, count in labels.items():
        turns_by_role[role_of(name, facing_user=True)] += count
    is_assistant_chat = turns_by_role[USER] and turns_by_role[ASSISTANT]

    def is_speaker(name: str, count: int) -> bool:
        # A label in a style other than the opener's, such as "user: root", needs to recur.
        fits_style = _is_lower_case_word(name) if opener.islower() else is_written_as_name(name)
        if role_of(name, facing_user=True) or is_machinery(name):
            return fits_style or is_written_as_name(name) or count > 1
        if is_assistant_chat:
            # An assistant's replies are full of labels, so a third speaker must occur often.
            is_frequent = count > 1 and 2 * count >= turns_by_role[USER]
            return fits_style and is_frequent and name not in headings
        return count > 1 or (name not in headings and (fits_style or is_written_as_name(name)))

    return Counter({name: count for name, count in labels.items() if is_speaker(name, count)})


def is_written_as_name(name: str) -> bool:
    """Whether each word is capitalised, or the name is a few words in a script without case."""
    words = [word for word in name.partition("(")[0].split() if word not in _NAME_PARTICLES]
    if name.upper() == name.lower():
        return len(words) <= 2
    return bool(words) and not any(word[0].islower() for word in words)


def _is_lower_case_word(name: str) -> bool:
    return name.islower() and " " not in name


def _count_labels(lines: Iterable[str]) -> tuple[Counter[str], set[str]]:
    """Count labels outside code, and find those that never have text after the colon."""
    labels: Counter[str] = Counter()
    with_text: set[str] = set()
    in_code = False
    for line in lines:
        label = label_of(line)
        if label and (label.name in labels or (not in_code and len(labels) < _MAX_DISTINCT_LABELS)):
            labels[label.name] += 1
            in_code = False  # a fence that was never closed ends with its turn
            if label.text:
                with_text.add(label.name)
        text = label.text if label else line
        if text.lstrip().startswith("```") and text.count("```") == 1:
            in_code = not in_code
    # Where most labels stand on a line of their own, that is the transcript's layout.
    is_layout = 2 * sum(labels[name] for name in with_text) < labels.total()
    return labels, set() if is_layout else labels.keys() - with_text
