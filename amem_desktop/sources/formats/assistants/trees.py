"""Finds the branch that the user last saw among a chat's edits and retries."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from amem_desktop.sources.records import Skipped

Parents: TypeAlias = Mapping[str, str | None]  # each message's parent, in the file's order


def last_seen_branch(
    parents: Parents, current: str | None, created: Callable[[str], float] = lambda _: 0
) -> list[str]:
    """From the root to `current`, or to the newest leaf if there is no such message."""
    key = current if current in parents else _newest_leaf(parents, created)
    branch: dict[str, None] = {}  # ordered, and quick to show a cycle
    while key is not None and key in parents and key not in branch:
        branch[key] = None
        key = parents[key]
    return list(reversed(branch))


def broken_start(parents: Parents, branch: list[str], where: str) -> Iterator[Skipped]:
    if branch and parents[branch[0]] and not all(parents.values()):
        yield Skipped(f"the start of {where}", "the link to its earlier messages is broken")


def _newest_leaf(parents: Parents, created: Callable[[str], float]) -> str | None:
    def age(key: str) -> float:
        parent = parents[key] or ""
        return created(key) or (created(parent) if parent in parents else 0)

    # Not every export has child links. Among equal times, the last one written wins.
    inner = set(parents.values())
    return max((key for key in reversed(list(parents)) if key not in inner), key=age, default=None)
