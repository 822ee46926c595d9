"""How the Codex logs of one import continue each other, by forks and reverts."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from amem_desktop.sources.formats.common.fields import as_id, as_object

ROLLOUT_NAME = re.compile(r"rollout-[^/]*?(?:_(?P<part>[^/_]+))?\.jsonl")


@dataclass(frozen=True)
class _Rollout:
    thread: str
    file_name: str  # which sorts by time
    base: str | None  # the rollout that it goes on from
    base_rows: int


@dataclass
class CodexThreads:
    _parents: dict[str, str] = field(default_factory=dict)
    _forks: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _rollouts: dict[str, _Rollout] = field(default_factory=dict)
    _newest: dict[str, _Rollout] = field(default_factory=dict)  # by thread

    def learn(self, path: PurePosixPath, header: dict[str, Any]) -> None:
        if not (thread := as_id(header.get("id"))):
            return
        self.learn_parent(thread, as_id(header.get("forked_from_id")))
        base = as_object(header.get("history_base"))
        rows = base.get("end_ordinal_exclusive")
        rollout = _Rollout(
            thread, path.name, as_id(base.get("thread_id")), rows if isinstance(rows, int) else 0
        )
        self._rollouts[_rollout_id(path, header)] = rollout
        newest = self._newest.get(thread, rollout)
        self._newest[thread] = max(rollout, newest, key=lambda e: (bool(e.base), e.file_name))

    def learn_parent(self, thread: str | None, parent: str | None) -> None:
        if thread and parent and thread not in self._parents and self.first_of(parent) != thread:
            self._parents[thread] = parent
            self._forks[parent].append(thread)

    def first_of(self, thread: str) -> str:
        while thread in self._parents:
            thread = self._parents[thread]
        return thread

    def forks_of(self, thread: str) -> list[str]:
        """The forks of a thread, recursively."""
        forks = list(self._forks[thread])
        for fork in forks:
            forks += self._forks[fork]
        return forks

    def lacks_base(self, header: dict[str, Any]) -> bool:
        base = as_id(as_object(header.get("history_base")).get("thread_id"))
        return base is not None and base not in self._rollouts

    def rows_kept(self, path: PurePosixPath, header: dict[str, Any]) -> int | None:
        """The ordinal from which a revert took this log's rows back, if one did."""
        own_id, thread = _rollout_id(path, header), as_id(header.get("id")) or ""
        rollout = self._newest.get(thread)
        if not (rollout and rollout.base) or rollout.file_name == path.name:
            return None
        for _ in self._rollouts:  # a damaged chain could be a cycle
            if rollout.base == own_id:
                return rollout.base_rows or None
            if rollout.base is None:
                return 0
            if not (rollout := self._rollouts.get(rollout.base)):
                break
        return None


def _rollout_id(path: PurePosixPath, header: dict[str, Any]) -> str:
    """A revert starts a file with the same thread id, and its own id only in its name."""
    name = ROLLOUT_NAME.fullmatch(path.name)
    thread = as_id(header.get("id")) or ""
    if not header.get("history_base"):
        return thread
    if name and name["part"]:
        return name["part"]
    return thread if thread in path.name or header.get("forked_from_id") else path.stem
