"""One update of a folder: edits come back first, and then the pages that differ are written."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from amem_desktop.exports.markdown import attached, contents, manifest, naming, page_file, returning
from amem_desktop.exports.markdown.manifest import Entry, Manifest
from amem_desktop.exports.markdown.page_file import EDITABLE, VERSION, Planned, digest
from amem_desktop.exports.markdown.rendering import Rendering
from amem_desktop.jobs.task import Task
from amem_desktop.pages.directory import Directories
from amem_desktop.system.files import replacing
from amem_desktop.vault.export_records import Exported
from amem_desktop.vault.secrets.export_screen import ExportScreen

_SURE_AFTER_NANOSECONDS = 3 * 10**9  # some file systems keep times in steps of two seconds


@dataclass(frozen=True)
class _Seen:
    stamp: tuple[int, int] | None
    is_as_written: bool
    properties: dict[str, Any]  # that the user added


class Update:
    def __init__(self, vault: Path, folder: Path, listed: Manifest, task: Task) -> None:
        self._vault = vault
        self._folder, self._listed, self._task = folder, listed, task
        self._others = naming.others_in(folder, listed.entries)
        self._seen: dict[str, _Seen] = {}
        self._returned = 0

    def take_edits(self, returned: returning.Returning) -> None:
        entries = self._listed.entries
        former = returning.follow_moves(self._folder, entries, self._others)
        for key, entry in entries.items():
            self._task.raise_if_cancelled()
            stamp = manifest.stamp_of(path := self._folder / entry.path)
            is_known = stamp == entry.stamp and not entry.has_properties
            if is_known or (found := manifest.text_of(path)) is None:
                self._seen[key] = _Seen(stamp, is_known, {})
                continue
            is_as_written = digest(found) == entry.text
            if not is_as_written or entry.name in former:
                returned.take(entry, found, entries, former)
                self._returned += 1
            self._seen[key] = _Seen(stamp, is_as_written, page_file.parsed(found).users_properties)

    def write(
        self,
        directories: Directories,
        note_ids: list[int] | None,
        screen: ExportScreen,
        before_writing: Callable[[], object],
    ) -> Exported:
        with directories.reading() as directory:
            read = contents.read(directory, note_ids, screen, self._task)
        result = screen.result(len(read.notes))
        entries = self._listed.entries
        pages = Rendering(read, naming.Naming(entries, self._others).name_for).planned()
        keys: set[str] = set()
        changed = list(self._changed(pages, keys))
        gone = [key for key in entries if key not in keys]
        self._folder.mkdir(mode=0o700, exist_ok=True)
        before_writing()
        files = {each.file for each in read.attachments}
        attached.update(self._folder, self._listed, files, self._vault, self._task)
        self._listed.coming = [entry for entry, _ in changed]
        if changed:
            self._listed.save(self._folder)
        for done, (entry, text) in enumerate(changed):
            self._task.raise_if_cancelled()
            if done % 200 == 0:
                self._task.report("Exporting", done, len(changed))
            self._put(entry, text)
        for key in filter(self._is_as_seen, gone):
            (self._folder / entries.pop(key).path).unlink(missing_ok=True)
        self._listed.coming = []
        if self._listed != manifest.load(self._folder) or changed:
            self._listed.save(self._folder)
        return replace(result, written=len(changed), returned=self._returned)

    def _changed(self, pages: Iterator[Planned], keys: set[str]) -> Iterator[tuple[Entry, str]]:
        for planned in pages:
            self._task.raise_if_cancelled()
            keys.add(planned.key)
            old, seen = self._listed.entries.get(planned.key), self._seen.get(planned.key)
            page, own = planned.page, seen.properties if seen else {}
            version = digest(f"{page}")
            text = replace(page, properties=page.properties | {VERSION: version} | own).text
            inside = old.path.rpartition("/")[0] if old else planned.folder
            new = Entry(
                planned.key,
                f"{inside}/{planned.name}.md".removeprefix("/"),
                digest(planned.title),
                digest(text),
                version,
                bool(own),
                page_file.line_marks(text),
                {name: digest(page.value_of(name)) for name in (*EDITABLE, "content")},
                {name: digest(value) for name, value in planned.stored.items()},
            )
            if old and seen and seen.is_as_written and (old.text, old.path) == (new.text, new.path):
                self._listed.entries[new.key] = replace(new, stamp=_if_sure(seen.stamp))
            else:
                yield new, text

    def _put(self, new: Entry, text: str) -> None:
        """A file that was saved meanwhile is left for the next update."""
        old, path = self._listed.entries.get(new.key), self._folder / new.path
        is_new_file = not old or old.path != new.path
        if (old and not self._is_as_seen(new.key)) or (is_new_file and manifest.stamp_of(path)):
            return
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(text.encode())
        self._listed.entries[new.key] = new
        if old and is_new_file:
            with suppress(FileNotFoundError):
                (self._folder / old.path).unlink()

    def _is_as_seen(self, key: str) -> bool:
        path = self._folder / self._listed.entries[key].path
        return manifest.stamp_of(path) == self._seen[key].stamp


def _if_sure(stamp: tuple[int, int] | None) -> tuple[int, int]:
    return stamp if stamp and time.time_ns() - stamp[1] > _SURE_AFTER_NANOSECONDS else (0, 0)
