"""The prompt for an answer, and reading the reply as it comes."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from amem_desktop.ask.records import Evidence, Exchange
from amem_desktop.errors import BadReplyError
from amem_desktop.llm.prompting import (
    compact_json,
    decode_reply,
    excerpt,
    list_schema,
    object_schema,
    text_schema,
)
from amem_desktop.llm.records import CONTEXT_TOKENS, Prompt
from amem_desktop.notes.records import Note
from amem_desktop.search.reranking.records import SearchItem
from amem_desktop.text.relative_dates import with_dates_resolved, written
from amem_desktop.text.strings import clean_text, one_line
from amem_desktop.text.times import local_day

_INSTRUCTIONS = (
    "Answer the question from the numbered chat messages, which are in time order. If a fact "
    "changed, the latest message is right. Reply in JSON. answer: the few words that answer it, "
    "in the question's language, or unknown if no message says. sources: the messages' numbers."
)
_EXAMPLES = (
    (
        "When did Ana sell her van?",
        "1. [2 April 2021] Ana: I sold my old van on 1 April 2021.\n"
        "2. [9 May 2021] Raj: My ferry runs again!",
        '{"answer":"1 April 2021","sources":[1]}',
    ),
    (
        "What does a ferry ticket cost?",
        "1. [3 June 2021] Raj: A ferry ticket is $4.\n2. [8 July 2021] Raj: Tickets are $6 now.",
        '{"answer":"$6","sources":[2]}',
    ),
    (
        "What is the name of Ana's parrot?",
        "1. [6 June 2021] Ana: It rained all day.",
        '{"answer":"unknown","sources":[]}',
    ),
    (
        "What does Ana grow?",
        "1. [4 May 2021] Ana: I grow basil on the roof.\n2. [7 May 2021] Raj: I grow figs.\n"
        "3. [1 July 2021] Ana: My leeks and kale came up.",
        '{"answer":"basil, leeks, kale","sources":[1,3]}',
    ),
    (
        "Why does Raj watch birds?",
        "1. [6 May 2021] Raj: That was a heron. Watching birds is a good way to calm down and "
        "forget about work.\n2. [6 May 2021] Ana: Birds are lovely.",
        '{"answer":"to calm down and forget about work","sources":[1]}',
    ),
)
QUESTION_BYTES, INSTRUCTION_BYTES = 500, 600
_LONGEST_ANSWER = 500
_ANSWER_SO_FAR = re.compile(r'"answer"\s*:\s*"((?:[^"\\]|\\u[0-9a-fA-F]{4}|\\[^u])*)')
_DECLINES = re.compile(
    r"(?:unknown|none given|n/a|not (?:mentioned|specified|stated|known|provided|available))\W*$"
    r"|no (?:information|message|mention)|i (?:do not|don['’]t) know"
    r"|the messages? do(?:es)?(?: not|n['’]t)|모름|모르겠|모릅니다|알 수 없",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class ProposedAnswer:
    answer: str  # empty if the model found none
    sources: list[int] = field(default_factory=list)


def as_read(memory: SearchItem) -> str:
    """The passage as the model reads it."""
    said = local_day(memory.time)
    text = " ".join(with_dates_resolved(memory.text, said).split()).replace('"', "'")
    when = f"[{written(said)}] " if said else ""
    return f"{when}{excerpt(memory.speaker, 60) or 'User'}: {text}"


def fitting(
    question: str,
    evidence: Sequence[Evidence],
    previous: Exchange | None,
    good: Sequence[Note],
    instructions: str,
) -> Prompt:
    """To fit the context window, examples are dropped first, and then the weakest evidence."""
    made = prompt(question, evidence, previous, good, instructions)
    if made.most_tokens <= CONTEXT_TOKENS or not (good or evidence[1:]):
        return made
    worst = None if good else max(evidence, key=lambda each: each.place)
    kept = [each for each in evidence if each is not worst]
    return fitting(question, kept, previous, good[:-1], instructions)


def prompt(
    question: str,
    evidence: Sequence[Evidence],
    previous: Exchange | None,
    good: Sequence[Note] = (),
    instructions: str = "",
) -> Prompt:
    """`good` are answers that the user liked, best match first; each replaces a stock example."""
    lines = "\n".join(
        f"{each.number}. {as_read(each.memory)}{' (changed later)' * each.superseded}"
        for each in evidence
    )
    if previous:
        lines += f"\n\nEarlier question: {excerpt(previous.question, 200)}"
        lines += f"\nEarlier answer: {excerpt(previous.answer, 200) or 'unknown'}"
    number = {"type": "integer", "enum": [each.number for each in evidence]}
    schema = object_schema(answer=text_schema(_LONGEST_ANSWER), sources=list_schema(number, 0, 3))
    shown = [*_EXAMPLES[: len(_EXAMPLES) - len(good)], *map(_as_example, reversed(good))]
    examples = tuple((_framed(asked, lines), reply) for asked, lines, reply in shown)
    rules = (
        f"\nThe user's rules: {excerpt(instructions, INSTRUCTION_BYTES)}" if instructions else ""
    )
    text = _framed(_both_ends(question), lines)
    return Prompt("answer", _INSTRUCTIONS + rules, text, schema, 400, examples, attempts=2)


def _as_example(note: Note) -> tuple[str, str, str]:
    question, _, answer = note.content.partition("\n")
    reply = {"answer": excerpt(answer, 160), "sources": [1] if note.context else []}
    evidence = f"1. {excerpt(note.context, 200)}" if note.context else ""
    return (
        excerpt(question, 100),
        evidence,
        compact_json(reply),
    )


def _both_ends(question: str) -> str:
    """A long question may come before its background or after it."""
    line, half = " ".join(question.split()).replace('"', "'"), QUESTION_BYTES // 2
    if len(encoded := line.encode()) <= QUESTION_BYTES:
        return line
    return f"{excerpt(line, half)} {encoded[-half:].decode(errors='ignore')}"


def _framed(question: str, lines: str) -> str:
    """Asked first as well, so that the model reads the evidence knowing what to look for."""
    return f"Question: {question}\n\n{lines}\n\nQuestion: {question}"


def read(text: str) -> ProposedAnswer:
    reply = decode_reply(text, ProposedAnswer)
    if not (answer := one_line(clean_text(reply.answer), _LONGEST_ANSWER)):
        raise BadReplyError("The answer was empty.")
    return ProposedAnswer("") if _DECLINES.match(answer) else ProposedAnswer(answer, reply.sources)


def answer_so_far(reply: str) -> str:
    """The answer in a reply that is still being written."""
    if match := _ANSWER_SO_FAR.search(reply):
        with suppress(ValueError):
            text = clean_text(json.loads(f'"{match[1]}"', strict=False))
            return "" if "unknown".startswith(text.casefold()) else text
    return ""
