"""Which files of a watched folder may be logs."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from amem_desktop.sources.files import names
from amem_desktop.sources.files.disk import DiskFile, shown_name
from amem_desktop.sources.formats.messengers.slack_workspace import LISTINGS
from amem_desktop.system.folders import DATABASE_FILE, MIRROR_FILE
from amem_desktop.text.strings import clean_text
from amem_desktop.watching import known_folders
from amem_desktop.watching.records import Folder

_UNFINISHED = re.compile(r"(\.(crdownload|download|part|partial|tmp|swp)|~)$", re.IGNORECASE)
_EXPORTS = r"(?i)[^/]+\.(zip|jsonl?|txt|csv|md|mbox|vtt|srt)"
_OWN_FOLDER_HAS = DATABASE_FILE, MIRROR_FILE
# These tell of the files around them: of people's names, or that they came with an export.
_CONTEXT = (*LISTINGS, "user.json", "conversations.json", "result.json", "data.json", "_chat.txt")


@dataclass(frozen=True)
class Log:
    path: Path
    size: int
    modified: float
    stamp: int  # changes whenever the file does


class Listing:
    def __init__(self, folder: Folder) -> None:
        self.root, self._is_flat = Path(folder.path), folder.only_proposes
        self._logs = re.compile(_EXPORTS if self._is_flat else known_folders.about(self.root).logs)

    def under(self, path: Path) -> Iterator[Log]:
        """That file, or the files of that folder. A link to a folder is not followed."""
        if not path.is_relative_to(self.root) or self._is_left_out(path):
            return
        yield from filter(None, [self._log(path)])
        if path != self.root and (self._is_flat or path.is_symlink()):
            return
        for folder, subfolders, files in os.walk(path):
            is_own = any(name in files for name in _OWN_FOLDER_HAS)
            subfolders[:] = [
                each
                for each in subfolders
                if not (is_own or self._is_flat or names.is_clutter(each))
            ]
            yield from filter(None, (self._log(Path(folder, name)) for name in files if not is_own))

    def as_read(self, path: Path, size: int) -> DiskFile:
        name = f"{shown_name(self.root)}/{path.relative_to(self.root).as_posix()}"
        return DiskFile(path, clean_text(name), size)

    def context_of(self, logs: Iterable[Log]) -> list[DiskFile]:
        around = {f for log in logs for f in log.path.parents if f.is_relative_to(self.root)}
        found = (self._log(folder / name) for folder in sorted(around) for name in _CONTEXT)
        return [self.as_read(log.path, log.size) for log in found if log]

    def _is_left_out(self, path: Path) -> bool:
        around = [each for each in path.parents if each.is_relative_to(self.root)]
        return any(map(names.is_clutter, path.relative_to(self.root).parts)) or any(
            os.path.lexists(folder / name) for folder in around for name in _OWN_FOLDER_HAS
        )

    def _log(self, path: Path) -> Log | None:
        """A link to a file is passed over too, since it may lead out of what the user agreed to."""
        inside = path.relative_to(self.root)
        if names.is_passed_over(inside) or _UNFINISHED.search(path.name):
            return None
        with suppress(OSError):
            if self._logs.fullmatch(inside.as_posix()) and stat.S_ISREG(
                (s := path.lstat()).st_mode
            ):
                stamp = hash((s.st_size, s.st_mtime_ns, s.st_ctime_ns))
                return Log(path, s.st_size, s.st_mtime, stamp)
        return None
