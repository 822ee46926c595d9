"""Checking an answer against its evidence. A model's own citations only settle ties."""

import re
from dataclasses import replace

from amem_desktop.ask.answering.prompting import ProposedAnswer, as_read
from amem_desktop.ask.records import NOT_IN_HISTORY, AnswerOutcome, Evidence, Exchange
from amem_desktop.text.language import is_in_other_script
from amem_desktop.text.passages import mentioned, sentences
from amem_desktop.text.relative_dates import with_dates_resolved
from amem_desktop.text.times import local_day
from amem_desktop.text.words import stems

_MOST_CITED = 4
_YES_OR_NO = re.compile(
    r"(?:(?:likely|probably) )?(?:yes|no|네|예|아니[요오]?)(?:[,;]|[.!]?$|[.!] \D)", re.IGNORECASE
)


def declined(exchange: Exchange, reason: str = NOT_IN_HISTORY) -> Exchange:
    evidence = tuple(replace(each, quote="") for each in exchange.evidence)
    return replace(exchange, outcome=AnswerOutcome.NOT_FOUND, answer=reason, evidence=evidence)


def answered(exchange: Exchange, proposal: ProposedAnswer) -> Exchange:
    if not proposal.answer:
        return declined(exchange)
    asked, said = stems(exchange.query.text), stems(proposal.answer)
    is_yes_or_no = bool(_YES_OR_NO.match(proposal.answer))
    bare = set() if is_yes_or_no else {proposal.answer.rstrip(".")}  # "May" is no content word
    claims = said - asked or said or bare
    support = {
        each: _borne_out(claims, f"{as_read(each.memory)} {each.memory.text}")
        for each in exchange.evidence
    }
    cited, left = list[Evidence](), set(claims)

    def worth(each: Evidence) -> tuple[int, float]:
        # Where a turn says it too, the turn is cited, and not the entry that rests on it.
        on_subject = -9 if each.memory.section else len(mentioned(asked, each.memory.text))
        return len(support[each] & left), 2 * on_subject + 1.5 * (
            each.number in proposal.sources
        ) - each.place

    while len(cited) < _MOST_CITED and support[best := max(support, key=worth)] & left:
        cited.append(best)
        left -= support[best]
    # A translation or a plain yes cannot be checked by its words.
    sources = [e.memory.text for e in support if e.place == 1 or e.number in proposal.sources]
    is_translated = any(
        is_in_other_script(text) != is_in_other_script(proposal.answer) for text in sources
    )
    # Numbers are the same in every language.
    is_uncheckable = is_yes_or_no or (is_translated and not any(word[0].isdigit() for word in left))
    is_supported = is_uncheckable or 2 * len(left) <= len(claims)
    cited = cited or ([max(support, key=worth)] if is_supported else [])
    said_on = local_day(cited[0].memory.time) if cited else None
    return replace(
        exchange,
        outcome=AnswerOutcome.ANSWERED if is_supported else AnswerOutcome.UNSUPPORTED,
        answer=with_dates_resolved(proposal.answer, said_on),
        evidence=tuple(
            replace(each, quote=_quote(each, claims, asked) if each in cited else "")
            for each in exchange.evidence
        ),
    )


def _borne_out(claims: set[str], text: str) -> set[str]:
    literal = {claim for claim in claims if re.search(rf"\b{re.escape(claim)}\b", text)}
    return mentioned(claims, text) | literal


def _quote(evidence: Evidence, claims: set[str], asked: set[str]) -> str:
    """The sentence that bears the answer out, exactly as it was written."""
    text, said = evidence.memory.text, local_day(evidence.memory.time)

    def worth(sentence: str) -> int:
        resolved = f"{sentence} {with_dates_resolved(sentence, said)}"
        return 2 * len(_borne_out(claims, resolved)) + len(mentioned(asked, resolved))

    best = max((text[start:stop] for start, stop in sentences(text)), key=worth, default=text)
    return best if worth(best) else text
