"""The notes of one import: their keys, and which of them a wikilink means."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from amem_desktop.sources.formats.notes.daily_notes import day_in_path, possible_orders
from amem_desktop.sources.records import DateOrder
from amem_desktop.text.strings import clean_text

NOTE_SUFFIXES = (".md", ".markdown")

_Parts = tuple[str, ...]


class MarkdownIndex:
    def __init__(self) -> None:
        self._by_ending: dict[_Parts, list[PurePosixPath]] = defaultdict(list)
        self._by_alias: dict[str, list[PurePosixPath]] = defaultdict(list)
        self._folders: set[PurePosixPath] = set()
        self._root: _Parts | None = None  # the folders that all the notes lie in
        self.date_orders = set(DateOrder)  # that the dates in their names allow

    def add(self, path: PurePosixPath, aliases: Iterable[str]) -> None:
        parts = _folded(str(path))
        for start in range(len(parts)):
            self._by_ending[parts[start:]].append(path)
        for alias in aliases:
            self._by_alias[clean_text(alias).casefold()].append(path)
        if day := day_in_path(path):
            self.date_orders &= possible_orders(day)
        self._folders.add(path.parent)
        root = parts[:-1] if self._root is None else self._root
        self._root = root[: _shared_length(root, parts[:-1])]

    def __bool__(self) -> bool:
        return bool(self._folders)

    def surround(self, path: PurePosixPath) -> bool:
        return not self._folders.isdisjoint(path.parents)

    def key_of(self, path: PurePosixPath) -> str:
        """The note's name, with as many parent folders as are needed to make it unique."""
        parts = _folded(str(path))
        start = len(parts) - 1
        while start > len(self._root or ()) and len(self._by_ending.get(parts[start:], ())) > 1:
            start -= 1
        return "markdown:" + "/".join(parts[start:])

    def resolve(self, target: str, source: PurePosixPath) -> str | None:
        """The key of the note that `target` names, the nearest to `source` if there are several."""
        if target.startswith(("./", "../")):
            target = posixpath.normpath(f"{source.parent}/{target}")
        wanted = _folded(target.lstrip("/"))
        found = self._by_ending.get(wanted) or self._by_alias.get(target.casefold())
        if not found:
            return None

        def distance(path: PurePosixPath) -> tuple[bool, bool, int, int, PurePosixPath]:
            is_from_root = _folded(str(path))[len(self._root or ()) :] == wanted
            shared = _shared_length(path.parent.parts, source.parent.parts)
            is_beside = path.parent == source.parent and len(wanted) == 1
            return not is_beside, not is_from_root, -shared, len(path.parts), path

        return self.key_of(min(found, key=distance))


def _folded(name: str) -> _Parts:
    name = clean_text(name).casefold()
    stem, suffix = posixpath.splitext(name)
    return tuple((stem if suffix in NOTE_SUFFIXES else name).split("/"))


def _shared_length(first: _Parts, second: _Parts) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((n for n, (one, other) in pairs if one != other), min(len(first), len(second)))
