"""The tool calls in Claude Code, Codex and OpenAI-style logs, as steps."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from amem_desktop.episodes.formats.trajectories import text_of
from amem_desktop.episodes.records import Episode, Step
from amem_desktop.sources.formats.assistants.content import block_texts
from amem_desktop.sources.formats.coding_agents import claude_code_rows, codex_rows
from amem_desktop.sources.formats.common.fields import as_id, as_list, as_object, as_text
from amem_desktop.sources.formats.common.roles import USER
from amem_desktop.text.strings import clean_text

_ASSENT = re.compile(
    r"\W*(?:y(?:es|ep|eah)?|ok(?:ay)?|sure|no|go (?:on|ahead)|continue|proceed|do it|please"
    r"|try again|응|네|예|그래|좋아|계속|진행)(?:\b|해).{0,20}",
    re.IGNORECASE,
)
_COMMAND = re.compile(r"<command-(?:name|args)>([^<]*)</command-")
_ARGUMENTS = ("input", "arguments", "action")
_CALLS = ("tool_use", "function_call", "custom_tool_call", "local_shell_call")


@dataclass
class _Attempt:
    id: str
    task: str
    row: str | None = None  # Claude Code's id for its prompt
    steps: list[list[str]] = field(default_factory=list)  # each action and its observation


class ToolLog:
    """Takes a log's rows in order. Each prompt begins an episode, unless `is_one_episode`."""

    def __init__(self, name: str, *, is_one_episode: bool = False) -> None:
        self._name, self._is_one_episode = name, is_one_episode
        self._attempts: list[_Attempt] = []
        self._unanswered: list[tuple[str | None, list[str]]] = []
        self._parents: dict[str, str | None] = {}
        self._last_prompt = ""

    def take(self, row: dict[str, Any]) -> None:
        uuid = as_id(row.get("uuid"))
        if row.get("isSidechain") or uuid in self._parents:
            return
        if uuid:
            self._parents[uuid] = as_id(row.get("parentUuid"))
        message = as_object(row.get("payload")) or as_object(row.get("message")) or row
        if row.get("type") == "session_meta":
            self._name = as_id(message.get("id")) or self._name
        if message.get("type") == "thread_rolled_back":
            count = message.get("num_turns")
            del self._attempts[
                -count if isinstance(count, int) and count > 0 else len(self._attempts) :
            ]
        for part in _parts(message):
            self._take_part(part)
        if prompt := clean_text(_prompt(row, message, uuid)):
            self._take_prompt(prompt, uuid)

    def episodes(self) -> Iterator[Episode]:
        for each in self._attempts:
            if each.steps:
                steps = tuple(Step(action, seen) for action, seen in each.steps)
                yield Episode(clean_text(each.id), steps, each.task)

    def _take_prompt(self, prompt: str, uuid: str | None) -> None:
        if parent := self._parents.get(uuid or ""):  # the user rewound, if a prompt had it before
            parents = [self._parents.get(each.row or "") for each in self._attempts]
            del self._attempts[[*parents, parent].index(parent) :]
        last = self._attempts[-1] if self._attempts else None
        if last and not last.steps and prompt == self._last_prompt:  # Codex logs it twice
            return
        self._last_prompt = prompt
        if last and self._is_one_episode:
            if last.steps:
                last.steps[-1][1] += f"\nUser: {prompt}"
            else:
                last.task += f"\n{prompt}"
            return
        if last and _ASSENT.fullmatch(prompt):
            prompt = last.task
        self._begin(prompt, uuid)

    def _begin(self, task: str, uuid: str | None) -> None:
        self._unanswered.clear()
        name = uuid or f"{self._name}:{len(self._attempts) + 1}"
        self._attempts.append(_Attempt(name, task, uuid))

    def _take_part(self, part: dict[str, Any]) -> None:
        kind = as_text(part.get("type"))
        call_id = next(
            filter(None, map(part.get, ("call_id", "tool_use_id", "tool_call_id"))), None
        )
        if kind in _CALLS:
            if not self._attempts:
                self._begin("", None)
            arguments = next(filter(None, map(part.get, _ARGUMENTS)), None)
            step = [_action(as_text(part.get("name")) or kind, arguments), ""]
            self._attempts[-1].steps.append(step)
            self._unanswered.append((as_id(call_id or part.get("id")), step))
        elif kind == "tool_result" or kind.endswith("_call_output"):
            waiting = enumerate(self._unanswered)
            at = next(
                (i for i, (known, _) in waiting if not known or as_id(call_id) in (known, None)),
                None,
            )
            if at is not None:
                output = part.get("output", part.get("content"))
                seen = text_of("\n".join(block_texts(output)) or output or None)
                self._unanswered.pop(at)[1][1] = f"Error: {seen}" if part.get("is_error") else seen


def _parts(message: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Each API's calls and results, in the shape of one of them."""
    if message.get("role") in ("tool", "function"):
        yield message | {"type": "tool_result"}
        return
    yield message
    yield from map(as_object, as_list(message.get("content")))
    for call in map(as_object, [*as_list(message.get("tool_calls")), message.get("function_call")]):
        if call:
            yield call | as_object(call.get("function")) | {"type": "function_call"}


def _prompt(row: dict[str, Any], message: dict[str, Any], uuid: str | None) -> str:
    """Only what the user typed."""
    if uuid and "parentUuid" in row:
        typed = "".join(block_texts(message.get("content"))) if row.get("type") == USER else ""
        if typed.startswith("<command-") and (words := _COMMAND.findall(typed)):
            return " ".join(words).strip()
        turn = claude_code_rows.message_turn(uuid, row)
    else:
        shown = codex_rows.message_in({"type": "message"} | message, None)
        turn = shown.turn if shown else None
    return turn.text if turn and turn.role == USER else ""


def _action(name: str, arguments: object) -> str:
    if isinstance(arguments, str):
        with suppress(ValueError, RecursionError):
            arguments = json.loads(arguments)
    if isinstance(arguments, dict):
        shown = ", ".join(f"{key}={_argument(value)}" for key, value in arguments.items())
        return clean_text(f"{name}({shown})")
    return clean_text(f"{name}({text_of(arguments)})")


def _argument(value: object) -> str:
    is_command = isinstance(value, list) and all(isinstance(word, str) for word in value)
    return " ".join(as_list(value)) if is_command else text_of(value)
