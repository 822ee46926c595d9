"""Finds the files under a path and opens them one at a time."""

import io
import os
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from amem_desktop.domain.folders import DATABASE_FILE
from amem_desktop.domain.task import Task
from amem_desktop.domain.text import clean_text
from amem_desktop.formats.sources import names
from amem_desktop.formats.sources.archives import ArchiveLimitError, unpack
from amem_desktop.formats.sources.problems import BadFileError, Failure, system_refusal
from amem_desktop.formats.sources.source import Source


@dataclass(frozen=True)
class DiskFile:
    path: Path
    name: str
    size: int


def shown_name(path: Path) -> str:
    return clean_text(path.name or str(path))


def find_files(root: Path, task: Task) -> list[DiskFile | Failure]:
    name = shown_name(root)
    if not os.path.isdir(root):  # noqa: PTH112 - Path.is_dir raises on a path it may not read
        return [_inspect(root, name)]

    found: list[DiskFile | Failure] = []

    def name_of(path: Path) -> str:
        return clean_text((name / path.relative_to(root)).as_posix())

    def note_refusal(error: OSError) -> None:
        found.append(Failure(name_of(Path(error.filename)), system_refusal(error)))

    for folder, subfolders, files in os.walk(root, onerror=note_refusal):
        task.raise_if_cancelled()
        if DATABASE_FILE in files:
            if Path(folder) == root:
                return [Failure(name, BadFileError("it is a vault, not a folder of logs"))]
            subfolders.clear()
            continue
        subfolders[:] = sorted(sub for sub in subfolders if not names.is_clutter(sub))
        paths = (Path(folder, file) for file in sorted(files, key=names.natural_order))
        found.extend(
            _inspect(path, name_of(path))
            for path in paths
            if not names.is_passed_over(path.relative_to(root))
        )
    return found


def open_files(files: list[DiskFile | Failure], task: Task) -> Iterator[Source | Failure]:
    """Yield each file, or each member if it is a zip. A source is open until the next is taken."""
    start = 0
    for file in files:
        if isinstance(file, Failure):
            yield file
            continue
        try:
            with _CancellableFile(file.path, task) as stream:
                yield from unpack(Source(file.name, stream, file.size, start, file.size))
        except ArchiveLimitError as error:
            yield Failure(file.name, error)
        except OSError as error:
            yield Failure(file.name, system_refusal(error))
        start += file.size


def _inspect(path: Path, name: str) -> DiskFile | Failure:
    try:
        status = path.stat()
        target = path.resolve()
    except OSError as error:
        return Failure(name, system_refusal(error))
    except ValueError:
        return Failure(name, BadFileError("it is not a valid path"))
    if names.is_vault_file(path.name) or names.is_vault_file(target.name):
        return Failure(name, BadFileError("it is part of a vault, not a log"))
    if not stat.S_ISREG(status.st_mode):
        return Failure(name, BadFileError("it is not a regular file"))
    return DiskFile(path, name, status.st_size)


class _CancellableFile(io.BufferedReader):
    """Seeking in a zip inside a zip can unpack gigabytes within one call to `zipfile`."""

    def __init__(self, path: Path, task: Task) -> None:
        super().__init__(io.FileIO(path))
        self._task = task

    def read(self, size: int | None = -1, /) -> bytes:
        self._task.raise_if_cancelled()
        return super().read(size)
