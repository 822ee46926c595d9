"""What can be typed into a search: "phrases", -words, operators, and ranges of days in words."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import reduce
from operator import and_

from amem_desktop.text.date_ranges import DateRange, DateReader
from amem_desktop.text.finding.search_terms import typed_words
from amem_desktop.text.strings import one_line


class Operator(StrEnum):
    FROM = "from"
    IN = "in"
    TAG = "tag"
    BEFORE = "before"
    AFTER = "after"
    ON = "on"


DATE_OPERATORS = Operator.BEFORE, Operator.AFTER, Operator.ON
# A quote may still be open while it is typed. One that runs on, as in "a":"b", is code.
_QUOTED = r'["“”](?P<quoted>[^"“”]*)(?:["“”][가-힣]{0,3}[,.;:?!)]*(?!\S)|$)'
PART = re.compile(
    rf"(?<!\S)\(?(?P<minus>-)?(?:(?P<operator>(?ai:{'|'.join(Operator)})):)?"
    rf"(?:{_QUOTED}|(?P<plain>\S*))"
)
_QUESTION = re.compile(
    r"[?？]\s*$|^\s*(?:what|when|where|who|which|why|how) (?:\w+ ){0,2}"
    r"(?:is|are|was|were|do|does|did|has|have|had|can|could|would|should|will)\b",
    re.IGNORECASE,
)
_MOST_KEYWORDS = 8


@dataclass(frozen=True)
class Filter:
    operator: Operator
    value: str
    excludes: bool = False


@dataclass
class Request:
    """In a question or a long sentence, only operators filter. Its quotes and hyphens are just
    punctuation, and its dates only count in the ranking."""

    text: str  # what to rank by
    is_prose: bool = True
    loose: str = ""  # the words outside quotes
    phrases: list[str] = field(default_factory=list)
    excluded_words: list[str] = field(default_factory=list)
    excluded_phrases: list[str] = field(default_factory=list)
    filters: list[Filter] = field(default_factory=list)
    days: DateRange | None = None
    problem: str = ""


def read_request(text: str, dates: DateReader, occurs: Callable[[str], bool]) -> Request:
    """What looks like syntax is plain text if a turn has it just so, as with `rm -rf`."""
    parts = [part for part in PART.finditer(text) if part.group()]
    unquoted = " ".join(part["plain"] for part in parts if part["plain"] and not part["operator"])
    is_prose = len(typed_words(unquoted)) > _MOST_KEYWORDS or bool(
        _QUESTION.search(unquoted + "?" * text.rstrip().endswith("?"))
    )
    request, ranges, loose = Request("", is_prose), list[DateRange](), list[str]()
    for previous, part in zip([None, *parts], parts, strict=False):
        value = " ".join((part["quoted"] or (part["plain"] or "").rstrip(",.;?!)")).split())
        operator = part["operator"] and Operator(part["operator"].lower())
        is_unreadable = operator in DATE_OPERATORS and value and not dates.whole(value)
        if operator and not (is_unreadable and (is_prose or occurs(part.group()))):
            _add_operator(request, ranges, part, value, dates)
        elif is_prose or operator:
            loose.append(part.group())
        elif part["quoted"] is not None:
            phrases = request.excluded_phrases if part["minus"] else request.phrases
            phrases += [value] * bool(value)
        elif (
            part["minus"]
            and value[:1].isalpha()
            and not (previous and occurs(f"{previous[0]} -{value}"))
        ):
            request.excluded_words += typed_words(value)
        else:
            loose.append(part.group())
    request.loose = text if is_prose and len(loose) == len(parts) else " ".join(loose)
    worded = [] if is_prose else dates.ranges_in(request.loose)
    rest = without(request.loose, (each.at for each in worded))
    if worded and not (rest.strip() and occurs(request.loose)):
        request.loose, ranges = rest, ranges + worded
    request.text = " ".join(filter(None, [request.loose.strip(), *request.phrases]))
    request.days = reduce(and_, ranges) if ranges else None
    return request


def without(text: str, spans: Iterable[tuple[int, int]]) -> str:
    cut = {position for span in spans for position in range(*span)}
    return "".join(letter for position, letter in enumerate(text) if position not in cut)


def spelled(operator: Operator, value: str) -> str:
    """As it is typed."""
    value = " ".join(re.sub('["“”]', " ", value).split())
    return f'{operator}:"{value}"' if " " in value else f"{operator}:{value}"


def _add_operator(
    request: Request, ranges: list[DateRange], part: re.Match[str], value: str, dates: DateReader
) -> None:
    operator = Operator(part["operator"].lower())
    if not value:
        return
    if operator not in DATE_OPERATORS:
        request.filters.append(Filter(operator, value, bool(part["minus"])))
    elif part["minus"]:
        request.problem = "Days cannot be left out with a minus; use before: or after:."
    elif days := dates.whole(value):
        ranges.append(days if operator is Operator.ON else days.side(operator))
    else:
        request.problem = (
            f"“{one_line(value, 40)}” is not a date. "
            'Write it like 2025-03-14, March or "last week".'
        )
