"""Finds the files under a path and opens them one at a time."""

import io
import os
import stat
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from amem_desktop.jobs.task import Task
from amem_desktop.sources.files import names
from amem_desktop.sources.files.archives import ArchiveLimitError, unpack
from amem_desktop.sources.files.file_parts import FileParts, Parts
from amem_desktop.sources.files.problems import BadFileError, FileFailure, system_refusal
from amem_desktop.sources.files.source import InputFile
from amem_desktop.system.folders import DATABASE_FILE
from amem_desktop.text.strings import clean_text


@dataclass(frozen=True)
class DiskFile:
    path: Path
    name: str
    size: int
    parts: Parts | None = None  # to read as if they were the whole file


def shown_name(path: Path) -> str:
    return clean_text(path.name or str(path))


def find_files(
    root: Path, task: Task, is_wanted: names.Wanted = names.may_be_a_log
) -> list[DiskFile | FileFailure]:
    name = shown_name(root)
    if not os.path.isdir(root):  # noqa: PTH112 - Path.is_dir raises on a path it may not read
        return [_inspect(root, name)]

    found: list[DiskFile | FileFailure] = []

    def name_of(path: Path) -> str:
        return clean_text((name / path.relative_to(root)).as_posix())

    def note_refusal(error: OSError) -> None:
        found.append(FileFailure(name_of(Path(error.filename)), system_refusal(error)))

    for folder, subfolders, files in os.walk(root, onerror=note_refusal):
        task.raise_if_cancelled()
        if DATABASE_FILE in files:
            if Path(folder) == root:
                return [FileFailure(name, BadFileError("it is a vault, not a folder of logs"))]
            subfolders.clear()
            continue
        subfolders[:] = sorted(sub for sub in subfolders if not names.is_clutter(sub))
        paths = (Path(folder, file) for file in sorted(files, key=names.natural_order))
        found.extend(
            _inspect(path, name_of(path))
            for path in paths
            if is_wanted(name, path.relative_to(root))
        )
    return found


def open_files(
    files: Sequence[DiskFile | FileFailure],
    task: Task,
    is_wanted: names.Wanted = names.may_be_a_log,
) -> Iterator[InputFile | FileFailure]:
    """Yield each file, or each member if it is a zip. A source is open until the next is taken."""
    start = 0
    for file in files:
        if isinstance(file, FileFailure):
            yield file
            continue
        try:
            raw = io.FileIO(file.path) if file.parts is None else FileParts(file.path, file.parts)
            with _CancellableFile(raw, task) as stream:
                yield from unpack(
                    InputFile(file.name, stream, file.size, start, file.size), is_wanted
                )
        except ArchiveLimitError as error:
            yield FileFailure(file.name, error)
        except OSError as error:
            yield FileFailure(file.name, system_refusal(error))
        start += file.size


def _inspect(path: Path, name: str) -> DiskFile | FileFailure:
    try:
        status = path.stat()
        target = path.resolve()
    except OSError as error:
        return FileFailure(name, system_refusal(error))
    except ValueError:
        return FileFailure(name, BadFileError("it is not a valid path"))
    if names.is_vault_file(path.name) or names.is_vault_file(target.name):
        return FileFailure(name, BadFileError("it is part of a vault, not a log"))
    if not stat.S_ISREG(status.st_mode):
        return FileFailure(name, BadFileError("it is not a regular file"))
    return DiskFile(path, name, status.st_size)


class _CancellableFile(io.BufferedReader):
    """Seeking in a zip inside a zip can unpack gigabytes within one call to `zipfile`."""

    def __init__(self, raw: io.RawIOBase, task: Task) -> None:
        super().__init__(raw)
        self._task = task

    def read(self, size: int | None = -1, /) -> bytes:
        self._task.raise_if_cancelled()
        return super().read(size)
