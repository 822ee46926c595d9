"""The prompts that were typed while Claude Code worked, and that only its queue records."""

from dataclasses import dataclass, field
from typing import Any

from amem_desktop.sources.formats.coding_agents.claude_code_rows import turn_of, typed_text
from amem_desktop.sources.formats.common.derived_ids import TurnIds
from amem_desktop.sources.formats.common.roles import USER
from amem_desktop.sources.records import LoggedTurn


@dataclass(eq=False)
class QueuedPrompt:
    turn: LoggedTurn | None  # None for a notice that the app queued
    where: str
    absorbed_after: str | None = None  # the row that was the last when the agent took it in
    has_own_row: bool = False

    @property
    def text(self) -> str:
        return self.turn.text if self.turn else ""


@dataclass
class PromptQueue:
    waiting: list[QueuedPrompt] = field(default_factory=list)
    absorbed: list[QueuedPrompt] = field(default_factory=list)
    _ids: TurnIds = field(default_factory=TurnIds)

    def take_operation(self, row: dict[str, Any], where: str, last_row: str | None) -> None:
        turn = turn_of("", USER, typed_text(row.get("content")), row)
        prompt = QueuedPrompt(turn and self._ids.assign([turn])[0], where)
        if row.get("operation") == "enqueue":
            self.waiting.append(prompt)
            return
        named = (each for each in self.waiting if "content" not in row or each.text == prompt.text)
        if queued := next(named, None):
            self.waiting.remove(queued)
        # Any other way out of the queue leads to a row of its own, or back to the editor.
        if row.get("operation") == "remove" and row.get("reason") in (None, "absorbed_mid_turn"):
            self.absorbed.append(queued or prompt)
            self.absorbed[-1].absorbed_after = last_row
        elif row.get("operation") == "popAll":
            self.waiting.clear()

    def take_prompt(self, text: str, *, is_interjected: bool) -> None:
        """A row that holds a queued prompt may come before or after its removal."""
        for queued in [*self.absorbed, *self.waiting] if is_interjected else self.waiting:
            if queued.text == text and not queued.has_own_row:
                queued.has_own_row = True
                return
