"""The baseline for answers: the best turns as they are, and a one-field reply."""

from dataclasses import dataclass

from amem_desktop.llm.prompting import decode_reply, excerpt, object_schema, text_schema
from amem_desktop.llm.records import Prompt
from amem_desktop.sources.records import Turn
from amem_desktop.text.relative_dates import written
from amem_desktop.text.times import local_day

TURNS = 8
_INSTRUCTIONS = (
    "Answer the question from the chat messages with a short phrase, in their own words where "
    'you can. Reply in JSON with the field "answer".'
)


@dataclass(frozen=True)
class _Reply:
    answer: str


def prompt(question: str, turns: list[Turn]) -> Prompt:
    lines = [
        f"[{written(day) if (day := local_day(turn.time)) else 'undated'}] "
        f"{turn.speaker}: {excerpt(turn.text, 600)}"
        for turn in turns
    ]
    text = "\n".join([*lines, "", f"Question: {question}"])
    return Prompt("answer", _INSTRUCTIONS, text, object_schema(answer=text_schema(300)), 200)


def read(text: str) -> str:
    return decode_reply(text, _Reply).answer
