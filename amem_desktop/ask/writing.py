"""An answer as text, for a note, the clipboard and the terminal."""

import re
from collections.abc import Callable

from amem_desktop.ask.records import (
    SUMMARISE,
    AnswerOutcome,
    Claim,
    Evidence,
    Exchange,
    Form,
    Scope,
)
from amem_desktop.text.relative_dates import written
from amem_desktop.text.strings import one_line
from amem_desktop.text.times import local_day

_MARKUP = re.compile(r"[\\`*_\[\]<>#~|]")


def title_of(question: str, scope: Scope, limit: int = 120) -> str:
    summary = f"Summary of {scope.name}" if scope.name else "Summary of everything"
    return one_line(summary if question == SUMMARISE else question, limit)


def paragraphs(exchange: Exchange) -> list[tuple[str, list[Claim]]]:
    """Each with its heading, if it is the first under that. The model's sentences run on, and
    anything else has a line of its own. A timeline's lines are headed by their days."""
    by_number = {each.number: each for each in exchange.evidence}
    found: list[tuple[str, list[Claim]]] = []
    last = ""
    for claim in exchange.claims:
        is_timeline = exchange.form is Form.TIMELINE and not claim.heading
        heading = day_of(by_number[claim.sources[0]]) if is_timeline else claim.heading
        runs_on = exchange.form.is_long and not claim.is_quoted and heading == last
        if found and runs_on and not found[-1][1][-1].is_quoted:
            found[-1][1].append(claim)
        else:
            found.append((heading * (heading != last), [claim]))
        last = heading
    return found


def day_of(evidence: Evidence) -> str:
    return written(day) if (day := local_day(evidence.memory.time)) else ""


def body(exchange: Exchange, escape: Callable[[str], str] = str, mark: str = "") -> list[str]:
    """Its lines, each claim with the numbers of its sources. `mark` goes before a heading."""
    is_declined = exchange.outcome is AnswerOutcome.NOT_FOUND
    is_short = exchange.answer and (is_declined or not exchange.form.is_long)
    lines = [escape(exchange.answer)] if is_short else []
    lines += ["The nearest thing:"] * bool(is_declined and exchange.claims)
    for heading, claims in paragraphs(exchange):
        lines += ["", f"{mark}{heading}"] * bool(heading)
        if exchange.form is Form.HOW_TO and not is_declined:
            lines += [claims[0].text, "", _numbers(claims[0])]
            continue
        said = (
            f"{escape(c.text)}{' (changed later)' * c.is_outdated} {_numbers(c)}" for c in claims
        )
        lines.append(f"- {' '.join(said)}")
    return lines[1:] if lines[:1] == [""] else lines


def as_markdown(exchange: Exchange) -> str:
    lines = [*body(exchange, _as_text, "### "), "", "### Sources"]
    for each in exchange.sources:
        about = " · ".join(filter(None, [each.memory.speaker, day_of(each), each.memory.origin]))
        lines.append(f"- [{each.number}] {_as_text(one_line(about, 120))}")
    return "\n".join(lines)


def _numbers(claim: Claim) -> str:
    return f"[{', '.join(map(str, claim.sources))}]"


def _as_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
