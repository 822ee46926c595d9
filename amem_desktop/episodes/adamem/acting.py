"""The prompt in which the agent chooses an action. It only grows, so a server can cache it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

from amem_desktop.episodes.records import Episode, Situation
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
from amem_desktop.text.strings import both_ends, clean_text

_INSTRUCTIONS = (
    "You are an agent with a task. Choose the next action, and do not repeat what has not helped. "
    "Reply in JSON."
)
_ON_ADVICE = " advice: true if you are unsure, or if the strategy no longer fits."
_EXAMPLES = (
    (
        "Task: Light the lamp.\nIt is dark. You see a match.\nPossible: wait, get match",
        "get match",
        False,
    ),
    (
        "Task: Leave the cave.\nThe tunnel forks.\n> go up\nIt is a dead end.\n"
        "Possible: go up, go left, go right",
        "go left",
        True,
    ),
)
_HISTORY_BYTES = 900


@dataclass(frozen=True)
class Choice:
    action: str
    advice: bool = False  # it wants memory to be consulted


def choose(
    asker: Asker, so_far: Episode, now: Situation, guidance: Sequence[str] = (), *, may_ask: bool
) -> Choice:
    possible = _untried(so_far, now)
    lines = [
        f"Task: {excerpt(so_far.task, 300)}",
        both_ends(so_far.start, 700),
        *_history(so_far),
        *([f"Possible: {excerpt(', '.join(possible), 600)}"] if possible else ()),
        *guidance,
    ]
    action = {"type": "string", "enum": possible} if possible else text_schema(200)
    fields: dict[str, dict[str, Any]] = {"action": action}
    if may_ask:
        fields["advice"] = {"type": "boolean"}
    examples = tuple(
        (shown, compact_json(dict(zip(fields, reply, strict=False)))) for shown, *reply in _EXAMPLES
    )
    instructions = _INSTRUCTIONS + _ON_ADVICE * may_ask
    prompt = Prompt("act", instructions, "\n".join(lines), object_schema(**fields), 120, examples)
    return asker.ask(prompt, partial(_read, possible=possible)).value


def _untried(so_far: Episode, now: Situation) -> list[str]:
    """Leave out the actions already taken in this state at this score, since they led back here."""
    seen = [(so_far.start, 0.0), *((step.observation, step.score) for step in so_far.steps)]
    tried = {
        step.action for step, then in zip(so_far.steps, seen, strict=False) if then == seen[-1]
    }
    return [action for action in now.actions if action not in tried] or list(now.actions)


def _history(so_far: Episode) -> list[str]:
    scores = [0.0, *(step.score or 0.0 for step in so_far.steps)]
    lines = [
        f"> {excerpt(step.action, 100)}\n{both_ends(step.observation, 600)}"
        + (" Score up." if after > before else " Score down." if after < before else "")
        for step, (before, after) in zip(so_far.steps, pairwise(scores), strict=True)
    ]
    return _fitting(lines[::-1], _HISTORY_BYTES)[::-1]


def _fitting(lines: Sequence[str], room: int) -> list[str]:
    kept = []
    for line in lines:
        if (room := room - len(line.encode())) < 0:
            break
        kept.append(line)
    return kept


def _read(text: str, possible: Sequence[str]) -> Choice:
    choice = decode_reply(text, Choice)
    if not choice.action.strip() or (possible and choice.action not in possible):
        raise BadReplyError("That action is not possible.")
    return Choice(clean_text(choice.action), choice.advice)
