"""Work that is done side by side, and finished in the order in which it was begun."""

import threading

from amem_desktop.jobs.task import Task


class Line:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._members: list[int] = []

    @property
    def members(self) -> set[int]:
        with self._changed:
            return set(self._members)

    def join(self, members: list[int]) -> None:
        with self._changed:
            self._members += members

    def leave(self, members: list[int]) -> None:
        with self._changed:
            self._members = [each for each in self._members if each not in members]
            self._changed.notify_all()

    def is_first(self, member: int) -> bool:
        with self._changed:
            return self._members[0] == member

    def wait_for_turn(self, member: int, task: Task) -> None:
        with task.on_cancel(lambda: self.leave([])), self._changed:
            self._changed.wait_for(lambda: task.cancelled or self.is_first(member))
        task.raise_if_cancelled()
