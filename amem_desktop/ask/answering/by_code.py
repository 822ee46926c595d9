"""The answers that need no model: a date, how often, a timeline, a how-to, and a contradiction."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from amem_desktop.ask.answering import citing, how_to, listing
from amem_desktop.ask.evidence.lines import Line
from amem_desktop.ask.questions.forms import asks_of_the_past
from amem_desktop.ask.records import Claim, Evidence, Exchange, Form
from amem_desktop.text.dates import Period, periods_in
from amem_desktop.text.passages import mentioned, split_sentences
from amem_desktop.text.prose import capitalised
from amem_desktop.text.relative_dates import in_words
from amem_desktop.text.times import local_day
from amem_desktop.text.words import stems

SAYS_BOTH = "Your history contradicts itself here. Which is right?"
_LINES_WITHOUT_A_MODEL = 3
_NEVER = re.compile(
    r"\b(?:I|we)(?:['’]ve| have)? never\b|\b(?:I|we) have(?:n['’]t| not)\b|적이? 없", re.IGNORECASE
)
_ASKS_WHICH_TIME = re.compile(
    r"\b(first|last(?! (?:week|month|year))|latest)\b(?= \w+\b(?<!the))|(처음|마지막)", re.I
)
_PLACE_COSTS, _OTHER_SENTENCE_COSTS = 0.15, 0.08
_WITHOUT_A_DATE = 4  # as if it were so many sentences away
_DENIED, _AFFIRMED = 0.5, 0.4  # of the question's words


def answer(exchange: Exchange, lines: Sequence[Line]) -> Exchange:
    """If code cannot answer, the best lines stand in until a model has."""
    found = None
    if exchange.form is Form.TIMELINE:
        found = as_outline(exchange)
    elif exchange.form is Form.HOW_TO:
        found = how_to.answer(exchange, lines)
    elif exchange.form is Form.DATE:
        found = _date(exchange, lines)
    elif exchange.form is Form.COUNT and not listing.states_the_count(exchange):
        found = listing.occasions(exchange)
    elif exchange.form is Form.YES_OR_NO:
        found = _contradiction(exchange, lines)
    if found:
        return found
    is_short = exchange.form not in (Form.LIST, Form.COUNT, Form.SUMMARY)
    shown = [e for e in exchange.evidence if not is_short or e.place <= _LINES_WITHOUT_A_MODEL]
    claims = (citing.line_of(each, each.heading) for each in shown)
    return citing.concluded(exchange, "", claims, {}, exchange.outcome)


def as_outline(exchange: Exchange) -> Exchange:
    claims = [citing.line_of(each) for each in exchange.evidence]
    quotes = {each.number: each.memory.text for each in exchange.evidence}
    return citing.concluded(exchange, as_text(exchange, claims), claims, quotes)


def as_text(exchange: Exchange, claims: Sequence[Claim]) -> str:
    """A long answer for those who read no claims."""
    days = {each.number: local_day(each.memory.time) for each in exchange.evidence}
    parts, heading = [], ""
    for claim in claims:
        if claim.heading != heading:
            parts.append(f"\n{(heading := claim.heading)}")
        day = days[claim.sources[0]] if claim.is_quoted and not heading else None
        parts.append(
            f"{f'{day}  ' if day else ''}{claim.text}{' (changed later)' * claim.is_outdated}"
        )
    return "\n".join(parts).strip()


@dataclass(frozen=True)
class _Dated:
    evidence: Evidence
    sentence: str
    periods: list[Period]
    worth: float

    @property
    def day(self) -> date:
        return self.periods[0].first


def _date(exchange: Exchange, lines: Sequence[Line]) -> Exchange | None:
    """The date in the sentence that matches best, or beside it. Where there is none, or several,
    the answer may be "after breakfast", and it takes a model to see that."""
    asked = periods_in(exchange.question, date.today())
    candidates = []
    for evidence in (each for each in exchange.evidence if not each.superseded):
        own = [line for line in lines if line.memory.id == evidence.memory.id]
        line = max(own, key=lambda each: each.match - 0.3 * each.is_question)
        sentence, periods, distance = _nearest_date(evidence, line.quote)
        is_elsewhen = asked and periods and not any(_overlap(a, periods[0]) for a in asked)
        worth = line.match - _PLACE_COSTS * evidence.place - _OTHER_SENTENCE_COSTS * distance
        candidates.append(_Dated(evidence, sentence, periods, worth - bool(is_elsewhen)))
    if not candidates or len((best := max(candidates, key=lambda e: e.worth)).periods) != 1:
        return None
    rivals = [e for e in candidates if e.periods and e.worth > best.worth - 1.5 * _PLACE_COSTS]
    if which := _ASKS_WHICH_TIME.search(exchange.question):
        is_first = which.group().lower() in ("first", "처음")
        best = (min if is_first else max)(rivals, key=lambda each: each.day)
    elif not asks_of_the_past(exchange.question) and len({each.day for each in rivals}) > 1:
        return None  # a plan may have changed
    period = best.periods[0]
    said = best.sentence[slice(*period.at)]
    text = in_words(period, said) if period.is_relative else re.sub(r"^(?:in|of|during) ", "", said)
    return citing.backed(exchange, capitalised(text), {best.evidence.number: best.sentence})


def _nearest_date(evidence: Evidence, quote: str) -> tuple[str, list[Period], int]:
    """Its sentence, that sentence's dates, and how far it is from the quote."""
    day, said = local_day(evidence.memory.time), split_sentences(evidence.memory.text)
    at = next((place for place, each in enumerate(said) if quote in each), 0)
    for place in (at, at - 1, at + 1, at - 2, at + 2):
        periods = periods_in(said[place], day or date.today()) if 0 <= place < len(said) else []
        if periods and (day or not any(each.is_relative for each in periods)):
            return said[place], periods, abs(place - at)
    return quote, [], _WITHOUT_A_DATE


def _overlap(asked: Period, said: Period) -> bool:
    first, last = asked.in_year(said.first.year) if asked.any_year else (asked.first, asked.last)
    return (
        first <= said.last and said.first <= last and (said.unit != "year" or asked.unit == "year")
    )


def _contradiction(exchange: Exchange, lines: Sequence[Line]) -> Exchange | None:
    """Somebody has said both that they never did it and that they did."""
    asked, numbers = stems(exchange.question), {e.memory.id: e.number for e in exchange.evidence}

    def share(line: Line) -> float:
        return len(mentioned(asked, line.said)) / max(len(asked), 1)

    own = [each for each in lines if not each.is_by_assistant and each.memory.id in numbers]
    denial = max((each for each in own if _NEVER.search(each.said)), key=share, default=None)
    if not denial or share(denial) < _DENIED:
        return None
    others = [
        each
        for each in own
        if each.memory.speaker == denial.memory.speaker
        and each.memory.id != denial.memory.id
        and each.order < denial.order
        and not _NEVER.search(each.said)
        and share(each) >= _AFFIRMED
    ]
    if not (affirmation := max(others, key=lambda each: each.match, default=None)):
        return None
    quotes = {numbers[each.memory.id]: each.quote for each in (denial, affirmation)}
    return citing.backed(exchange, SAYS_BOTH, quotes)
