"""Checking a short answer against its evidence. Code finds the citations, and not the model."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from amem_desktop.ask.answering.prompting import EXAMPLE_SPEAKERS
from amem_desktop.ask.answering.reading import as_read
from amem_desktop.ask.answering.shortening import without_echo, without_extras
from amem_desktop.ask.evidence.currency import after_switches
from amem_desktop.ask.evidence.lines import gist_of, when_said
from amem_desktop.ask.records import NOT_IN_HISTORY, AnswerOutcome, Claim, Evidence, Exchange
from amem_desktop.text.language import is_in_other_script
from amem_desktop.text.passages import mentioned, sentences
from amem_desktop.text.prose import plain_text, without_filler
from amem_desktop.text.relative_dates import with_dates_resolved
from amem_desktop.text.times import local_day
from amem_desktop.text.words import stems

_MOST_CITED = 4
_YES_OR_NO = re.compile(
    r"(?:(?:likely|probably) )?(?:yes|no|네|예|아니[요오]?)(?:[,;]|[.!]?$|[.!] \D)", re.IGNORECASE
)
_ASKS_A_NAME = re.compile(
    r"\b(?:who|whom|whose|which|or|names?|named|call(?:s|ed)?|nickname)\b|[^\x00-\x7f’]", re.I
)
_OFFERS_A_CHOICE = re.compile(r"\bor\b|아니면|중에", re.IGNORECASE)


def line_of(evidence: Evidence, heading: str = "") -> Claim:
    return Claim(evidence.gist, (evidence.number,), heading, is_outdated=evidence.superseded)


def declined(exchange: Exchange, reason: str = NOT_IN_HISTORY) -> Exchange:
    """With the nearest thing that was found."""
    nearest = tuple(line_of(each) for each in exchange.evidence if each.place == 1)
    return concluded(exchange, reason, nearest, {}, AnswerOutcome.NOT_FOUND)


def concluded(
    exchange: Exchange,
    answer: str,
    claims: Iterable[Claim],
    quotes: Mapping[int, str],
    outcome: AnswerOutcome = AnswerOutcome.ANSWERED,
) -> Exchange:
    """`quotes` are the words cited of each piece of evidence, by its number."""
    evidence = tuple(replace(each, quote=quotes.get(each.number, "")) for each in exchange.evidence)
    return replace(exchange, outcome=outcome, answer=answer, claims=(*claims,), evidence=evidence)


def backed(exchange: Exchange, answer: str, quotes: Mapping[int, str]) -> Exchange:
    """A short answer, with the sentences that it rests on."""
    cited = (each for each in exchange.evidence if each.number in quotes)
    return concluded(exchange, answer, (_sentence(e, quotes[e.number]) for e in cited), quotes)


def answered(exchange: Exchange, answer: str, shown: Collection[Evidence]) -> Exchange:
    read = " ".join(f"{as_read(each)} {each.memory.text}" for each in shown)
    answer = answer and without_echo(answer, exchange.question)
    answer = without_extras(answer, exchange.question, read)
    in_order = (each.memory.text for each in sorted(shown, key=lambda e: when_said(e.memory)))
    answer = after_switches(answer, exchange.question, in_order)
    asked, said = stems(exchange.query.text), stems(answer)
    is_yes_or_no = bool(_YES_OR_NO.match(answer))
    only_echoes = said and said <= asked and not _OFFERS_A_CHOICE.search(exchange.question)
    is_a_label = _is_only_a_speaker(answer, exchange.question, shown)
    if not answer or is_a_label or (only_echoes and not is_yes_or_no and len(said) > 1):
        return declined(exchange)
    bare = set() if is_yes_or_no else {answer.rstrip(".")}  # "May" is no content word
    claims = said - asked or said or bare
    support = {each: borne_out(claims, f"{as_read(each)} {each.memory.text}") for each in shown}
    cited, left = list[Evidence](), set(claims)

    def worth(each: Evidence) -> tuple[int, bool, float]:
        # Where a turn says it too, the turn is cited, and not the entry that rests on it.
        on_subject = -9 if each.memory.section else len(mentioned(asked, each.memory.text))
        return len(support[each] & left), not each.superseded, 2 * on_subject - each.place

    while len(cited) < _MOST_CITED and support[best := max(support, key=worth)] & left:
        cited.append(best)
        left -= support[best]
    # A translation or a plain yes cannot be checked by its words, but numbers always can.
    leading = min(shown, key=lambda each: each.place).memory.text
    is_translated = is_in_other_script(leading) != is_in_other_script(answer)
    has_new_number = any(word[0].isdigit() for word in left)
    # "My dentist is Hana" has no new word but a name, and the evidence may be on anything.
    restated = said & asked
    is_elsewhere = restated and not borne_out(restated, read)
    is_supported = is_yes_or_no or (
        not has_new_number
        and (is_translated or (2 * len(left) <= len(claims) and not is_elsewhere))
    )
    cited = cited or ([max(support, key=worth)] if is_supported else [])
    said_on = local_day(cited[0].memory.time) if cited else None
    quotes = {each.number: quote_of(each, claims, asked) for each in cited}
    checked = backed(exchange, with_dates_resolved(answer, said_on), quotes)
    return checked if is_supported else replace(checked, outcome=AnswerOutcome.UNSUPPORTED)


def _is_only_a_speaker(answer: str, question: str, shown: Collection[Evidence]) -> bool:
    """A model at a loss copies the name before a line, even from the prompt's examples."""
    name = answer.rstrip(".")
    if name in EXAMPLE_SPEAKERS and not any(name in as_read(each) for each in shown):
        return True
    return any(name == e.memory.speaker for e in shown) and not _ASKS_A_NAME.search(question)


def borne_out(claims: set[str], text: str) -> set[str]:
    literal = {claim for claim in claims if re.search(rf"\b{re.escape(claim)}\b", text)}
    return mentioned(claims, text) | literal


def quote_of(evidence: Evidence, claims: set[str], asked: set[str]) -> str:
    """The sentence that bears the answer out, exactly as it was written."""
    text, said = evidence.memory.text, local_day(evidence.memory.time)

    def worth(sentence: str) -> int:
        resolved = f"{sentence} {with_dates_resolved(sentence, said)}"
        return 2 * len(borne_out(claims, resolved)) + len(mentioned(asked, resolved))

    best = max((text[start:stop] for start, stop in sentences(text)), key=worth, default=text)
    return best if worth(best) else text


def _sentence(evidence: Evidence, quote: str) -> Claim:
    own = gist_of(evidence.memory, without_filler(plain_text(quote)))
    is_the_gist = evidence.is_brief or stems(own) <= stems(evidence.gist)
    is_outdated = evidence.superseded and (quote in evidence.outdated or evidence.outdated in quote)
    return Claim(evidence.gist if is_the_gist else own, (evidence.number,), is_outdated=is_outdated)
