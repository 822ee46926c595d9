"""`{id, reward, steps: [{action, observation}]}`, and the further fields that an export adds."""

import json
import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any

import msgspec

from amem_desktop.episodes.records import Episode, Mode, Outcome, Step
from amem_desktop.sources.files.problems import BadFileError
from amem_desktop.sources.formats.common.fields import as_list, as_object, as_text
from amem_desktop.text.strings import clean_text

_OPENERS = ("", "reset", "start")


def read_trajectory(fields: dict[str, Any]) -> Episode:
    if not (listed := as_list(fields.get("steps"))):
        raise BadFileError("it has no steps")
    steps = tuple(_step(each, number) for number, each in enumerate(listed, 1))
    task = text_of(fields.get("task") or fields.get("instruction") or fields.get("goal"))
    if not task and steps[0].action.strip().casefold() in _OPENERS:
        task = steps[0].observation
    mode, outcome = fields.get("mode"), as_text(fields.get("outcome")).casefold()
    return Episode(
        id_of(fields),
        steps,
        task,
        text_of(fields.get("start")),
        reward_of(fields),
        Outcome(outcome) if outcome in tuple(Outcome) else Outcome.UNMARKED,
        setting=clean_text(as_text(fields.get("setting"))),
        mode=Mode(mode) if mode in tuple(Mode) else None,
        model=clean_text(as_text(fields.get("model"))),
    )


def write_trajectories(episodes: Iterable[Episode], file: IO[bytes]) -> int:
    count = 0
    for episode in episodes:
        fields = _without_blanks(msgspec.to_builtins(episode))
        fields["steps"] = [_without_blanks(step) for step in fields["steps"]]
        del fields["number"]
        file.write(msgspec.json.encode(fields) + b"\n")
        count += 1
    return count


def id_of(fields: dict[str, Any]) -> int | str:
    given = fields.get("id")
    is_number = isinstance(given, int) and not isinstance(given, bool) and abs(given) < 2**63
    return given if isinstance(given, int) and is_number else text_of(given)


def reward_of(fields: dict[str, Any]) -> float | None:
    if (given := fields.get("reward")) is None:
        return None
    with suppress(TypeError, ValueError, OverflowError):
        if math.isfinite(reward := float(given)):
            return reward
    raise BadFileError("its reward is not a number")


def text_of(value: object) -> str:
    """Agents also act and observe in JSON."""
    if value is None or isinstance(value, str):
        return clean_text(value or "")
    return clean_text(json.dumps(value, ensure_ascii=False))


def _step(value: object, number: int) -> Step:
    fields = as_object(value)
    if "action" not in fields:
        raise BadFileError(f"its step {number} has no action")
    step = Step(text_of(fields["action"]), text_of(fields.get("observation")))
    if fields.keys() <= {"action", "observation"}:
        return step
    # Another program may use the same names for something else.
    with suppress(msgspec.MsgspecError, UnicodeError):
        further = msgspec.json.encode(fields | {"action": "", "observation": ""})
        full = msgspec.json.decode(further, type=Step)
        if 0 <= full.tokens < 2**31:
            return replace(full, action=step.action, observation=step.observation)
    return step


def _without_blanks(fields: dict[str, Any]) -> dict[str, Any]:
    always = "id", "reward", "action", "observation"
    return {k: v for k, v in fields.items() if k in always or v not in (None, "")}
