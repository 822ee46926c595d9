"""Names for the folder's files. A page keeps its file for as long as it keeps its title."""

import os
from collections.abc import Mapping
from itertools import chain, count
from pathlib import Path

from amem_desktop.exports.markdown.manifest import Entry
from amem_desktop.exports.markdown.page_file import digest
from amem_desktop.exports.markdown.text import file_name, folded


class Naming:
    """A name is distinct in the whole folder, since a wikilink gives no path."""

    def __init__(self, entries: Mapping[str, Entry], others: list[str]) -> None:
        self._entries = entries
        paths = chain(others, (each.path for each in entries.values()))
        self._taken = {folded(path.rpartition("/")[2].removesuffix(".md")) for path in paths}

    def name_for(self, key: str, title: str, detail: str) -> str:
        entry, wanted = self._entries.get(key), file_name(title)
        if entry and (entry.title == digest(title) or entry.name == wanted):
            return entry.name
        numbered = (f"{wanted} ({detail}, {n})" for n in count(2))
        names = chain([wanted, f"{wanted} ({detail})"], numbered)
        name = next(each for each in names if folded(each) not in self._taken)
        self._taken.add(folded(name))
        return name


def others_in(folder: Path, entries: Mapping[str, Entry]) -> list[str]:
    """The paths of the Markdown files that are not in the list."""
    ours, found = {folded(each.path) for each in entries.values()}, list[str]()
    for parent, subfolders, files in os.walk(folder):
        subfolders[:] = [each for each in subfolders if not each.startswith(".")]
        inside = Path(parent).relative_to(folder)
        paths = ((inside / name).as_posix() for name in chain(files, subfolders))
        found += [p for p in paths if p.lower().endswith(".md") and folded(p) not in ours]
    return found
