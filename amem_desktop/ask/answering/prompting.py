"""The prompt for a short answer, and reading the reply as it comes."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import permutations

from amem_desktop.ask.answering.reading import as_read, both_ends, framed
from amem_desktop.ask.evidence.currency import asks_now
from amem_desktop.ask.questions.forms import asks_of_the_past
from amem_desktop.ask.records import Evidence, Exchange
from amem_desktop.errors import BadReplyError
from amem_desktop.llm.prompting import (
    compact_json,
    decode_reply,
    excerpt,
    object_schema,
    text_schema,
)
from amem_desktop.llm.records import CONTEXT_TOKENS, Prompt
from amem_desktop.notes.facts.comparing import overlap, subject
from amem_desktop.notes.grounding import gives_other_number, tells_of_change
from amem_desktop.notes.records import Note
from amem_desktop.text.dates import periods_in
from amem_desktop.text.strings import clean_text, one_line

_INSTRUCTIONS = (
    "Answer the question with a short phrase from the chat messages, in the question's language. "
    "Do not repeat the question. If a fact changed, the first message is right. Reply in JSON, "
    "with unknown if no message says."
)
_EXAMPLES = (
    (
        "What is the name of Ana's parrot?",
        "Ana: It rained all day.",
        "unknown",
    ),
    (
        "What does a ferry ticket cost?",
        "Raj: Tickets are $6 now.\nRaj: A ferry ticket is $4.",
        "$6",
    ),
    (
        "What kind of van did Ana sell?",
        "Raj: Vans are great!\nAna: I sold my old camper van to a florist.",
        "an old camper van",
    ),
    (
        "How did Ana feel about the move?",
        "Ana: We moved in! I'm nervous but proud. Next we paint the hall.\nRaj: Moving is hard.",
        "nervous but proud",
    ),
    (
        "What is Ana doing to save money?",
        "Ana: Money is tight, so I'm cooking at home. It has been fun, and I sleep better too.",
        "cooking at home",
    ),
    (
        "Why does Raj watch birds?",
        "Raj: That was a heron. Watching birds is a good way to calm down and forget about work.",
        "to calm down and forget about work",
    ),
)
EXAMPLE_SPEAKERS = "Ana", "Raj"
INSTRUCTION_BYTES = 600
_SAME_SUBJECT = 0.4
_LONGEST_ANSWER = 500
_OF_TIME = re.compile(r"\b(?:when|how long|years?|months?|weeks?|da(?:ys?|te))\b|언제|며칠", re.I)
_DECLINES = re.compile(
    r"(?:unknown|none given|n/a|not (?:mentioned|specified|stated|known|provided|available))\W*$"
    r"|no (?:information|message|mention)|i (?:do not|don['’]t) know"
    r"|the messages? do(?:es)?(?: not|n['’]t)|모름|모르겠|모릅니다|알 수 없",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Guidance:
    previous: Exchange | None = None  # that a follow-up leans on
    good: Sequence[Note] = ()  # answers that the user liked, best match first
    rules: str = ""

    def added_to(self, instructions: str) -> str:
        rules = excerpt(self.rules, INSTRUCTION_BYTES)
        return f"{instructions}\nThe user's rules: {rules}" if rules else instructions

    @property
    def earlier(self) -> str:
        if not (previous := self.previous):
            return ""
        answer = excerpt(previous.answer, 200) or "unknown"
        return f"\n\nEarlier question: {excerpt(previous.question, 200)}\nEarlier answer: {answer}"


@dataclass(frozen=True)
class _Reply:
    answer: str


def prompt(question: str, evidence: Sequence[Evidence], guidance: Guidance) -> Prompt:
    """To fit the context window, liked answers are dropped first, and then the weakest evidence."""
    good, kept = list(guidance.good), list(evidence)
    while (made := _prompt(question, kept, good, guidance)).most_tokens > CONTEXT_TOKENS:
        if good:
            good.pop()
        elif kept[1:]:
            kept.remove(max(kept, key=lambda each: each.place))
        else:
            break
    return made


def read(text: str) -> str:
    """Empty if the model found no answer."""
    if not (answer := one_line(clean_text(decode_reply(text, _Reply).answer), _LONGEST_ANSWER)):
        raise BadReplyError("The answer was empty.")
    return "" if declines(answer) else mended(answer)


def mended(text: str) -> str:
    """Held to a schema, some models write "don' t"."""
    return re.sub(r"(?<=[A-Za-z0-9]['’]) (?=(?:[stdm]|re|ve|ll)\b)", "", text)


def declines(answer: str) -> bool:
    return bool(_DECLINES.match(answer))


def text_so_far(reply: str) -> str:
    """The first text in a JSON reply that is still being written."""
    if match := re.search(r'"\w+"\s*:\s*"((?:[^"\\]|\\u[0-9a-fA-F]{4}|\\[^u])*)', reply):
        with suppress(ValueError):
            text = clean_text(json.loads(f'"{match[1]}"', strict=False))
            return "" if "unknown".startswith(text.casefold()) else text
    return ""


def needs_dates(question: str) -> bool:
    """A date costs ten tokens a line, and a small model may offer one as the answer."""
    return bool(_OF_TIME.search(question) or periods_in(question, date.today()))


def _prompt(
    question: str, evidence: Sequence[Evidence], good: Sequence[Note], guidance: Guidance
) -> Prompt:
    is_dated = needs_dates(question)
    lines = "\n".join(as_read(each, is_dated=is_dated) for each in _in_order(question, evidence))
    shown = [*_EXAMPLES[: len(_EXAMPLES) - len(good)], *map(_as_example, reversed(good))]
    examples = tuple(
        (framed(asked, said), compact_json({"answer": answer})) for asked, said, answer in shown
    )
    text = framed(both_ends(question), lines + guidance.earlier)
    schema = object_schema(answer=text_schema(_LONGEST_ANSWER))
    instructions = guidance.added_to(_INSTRUCTIONS)
    return Prompt("answer", instructions, text, schema, 400, examples, attempts=2)


def _in_order(question: str, evidence: Sequence[Evidence]) -> Sequence[Evidence]:
    """A small model favours what it read first. So the best comes first, unless something may have
    changed, and then the latest does."""
    may_have_changed = not asks_of_the_past(question) and any(
        (tells_of_change(each.gist) or gives_other_number(each.gist, other.gist))
        and overlap(subject(each.gist), subject(other.gist)) >= _SAME_SUBJECT
        and each.number > other.number
        for each, other in permutations(evidence, 2)
    )
    if may_have_changed or asks_now(question) or any(each.superseded for each in evidence):
        return evidence[::-1]
    return sorted(evidence, key=lambda each: each.place)


def _as_example(note: Note) -> tuple[str, str, str]:
    question, _, answer = note.content.partition("\n")
    return excerpt(question, 100), excerpt(note.context, 200), excerpt(answer, 160)
