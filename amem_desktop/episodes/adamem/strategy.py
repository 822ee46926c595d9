"""Turning recalled experience into a short strategy for the present state."""

from collections.abc import Sequence
from dataclasses import dataclass

from amem_desktop.episodes.records import Advice, Episode, Experience
from amem_desktop.errors import BadReplyError
from amem_desktop.llm.prompting import (
    Asker,
    compact_json,
    decode_reply,
    excerpt,
    object_schema,
    text_schema,
)
from amem_desktop.llm.records import Prompt
from amem_desktop.text.strings import both_ends, clean_text, one_line

_INSTRUCTIONS = (
    "You advise an agent. Past attempts show what worked in similar situations. Write a short "
    "strategy for the situation now: what to do next, with the names that it has now. "
    "Reply in JSON."
)
_EXAMPLES = (
    (
        "Worked: at 'The printer shows a paper jam.' it did: open tray, remove paper, print\n"
        "Task: Copy the form.\nNow: The copier shows a jam in its feeder.",
        '{"strategy":"Open the feeder and remove the paper, then copy."}',
    ),
    (
        "Worked: at 'You pick the ripe pear.' it did: drop pear in fruit crate\n"
        "Failed: at 'You pick the plum.' it did: drop plum in compost\n"
        "Task: Bring in the harvest.\nNow: You pick the fig.\n"
        "Possible: drop fig in compost, drop fig in fruit basket",
        '{"strategy":"Drop the fig in the fruit basket, not in the compost."}',
    ),
)
_LONGEST_STRATEGY = 200
_ACTIONS_SHOWN = 5
_EXPERIENCE_BYTES, _STATE_BYTES, _POSSIBLE_BYTES = 900, 800, 500


@dataclass(frozen=True)
class _Reply:
    strategy: str


def advise(
    asker: Asker, sources: Sequence[Experience], task: str, state: str, possible: Sequence[str] = ()
) -> Advice:
    lines = [
        *experience_lines(sources, task),
        *([f"Task: {excerpt(task, 300)}"] if task else ()),
        f"Now: {both_ends(state, _STATE_BYTES)}",
        *([f"Possible: {excerpt(', '.join(possible), _POSSIBLE_BYTES)}"] if possible else ()),
    ]
    asked = prompt("\n".join(lines))
    return Advice(asker.ask(asked, _read).value, tuple(sources), asked.question)


def prompt(question: str) -> Prompt:
    schema = object_schema(strategy=text_schema(_LONGEST_STRATEGY) | {"minLength": 1})
    return Prompt("advise", _INSTRUCTIONS, question, schema, 320, _EXAMPLES, attempts=2)


def experience_lines(sources: Sequence[Experience], task: str) -> list[str]:
    """As many as fit, with successes and failures taking turns."""
    worked, failed = ([each for each in sources if each.succeeded is b] for b in (True, False))
    places = {id(each): place for some in (worked, failed) for place, each in enumerate(some)}
    lines: list[str] = []
    for each in sorted(sources, key=lambda each: places[id(each)]):
        purpose = f"for '{excerpt(each.task, 100)}', " if each.task not in ("", task) else ""
        actions = ", ".join(excerpt(action, 70) for action in each.actions[:_ACTIONS_SHOWN])
        verdict = "Worked" if each.succeeded else "Failed"
        line = (
            f"{verdict}: {purpose}at '{both_ends(each.state, 130)}' it did: {excerpt(actions, 190)}"
        )
        if len("".join([*lines, line]).encode()) <= _EXPERIENCE_BYTES:
            lines.append(line)
    return list(dict.fromkeys(lines))


def training_chats(episode: Episode) -> list[list[dict[str, str]]]:
    """For each step that passes the filter, the very prompt that it had, and its strategy."""
    advised = (episode.steps[index].advice for index in episode.training_steps)
    return [
        [
            {"role": role, "content": text}
            for role, text in (
                *prompt(advice.prompt).messages,
                ("assistant", compact_json({"strategy": advice.strategy})),
            )
        ]
        for advice in advised
        if advice
    ]


def _read(text: str) -> str:
    strategy = one_line(clean_text(decode_reply(text, _Reply).strategy), _LONGEST_STRATEGY + 1)
    if not strategy:
        raise BadReplyError("The strategy was empty.")
    return strategy
