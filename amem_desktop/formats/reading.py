"""Reads every conversation under a path, and decides which problems end the import."""

import logging
from collections.abc import Iterator
from pathlib import Path

from amem_desktop.domain.errors import AmemError, UnreadableLogError
from amem_desktop.domain.logs import LoggedConversation, Skipped
from amem_desktop.domain.task import Task
from amem_desktop.formats.registry import detect, is_side_file
from amem_desktop.formats.sources.archives import DAMAGED_ZIP, ZIP_DAMAGE
from amem_desktop.formats.sources.disk import DiskFile, find_files, open_files, shown_name
from amem_desktop.formats.sources.document import Document
from amem_desktop.formats.sources.problems import (
    BadFileError,
    Failure,
    NotALogError,
    system_refusal,
)
from amem_desktop.formats.sources.source import Meter, Source
from amem_desktop.formats.tidying import tidy

_log = logging.getLogger(__name__)


def read_logs(
    path: Path, task: Task, options: object = None
) -> Iterator[LoggedConversation | Skipped]:
    """Stream the conversations in a file, zip or folder.

    Raises UnreadableLogError unless some file with a turn in it was read to its end. Whatever
    was yielded before that is to be discarded.
    """
    name = shown_name(path)
    files = find_files(path, task)
    meter = Meter(task, sum(file.size for file in files if isinstance(file, DiskFile)))
    failures: list[Failure] = []
    first_skip: Skipped | None = None
    succeeded = False

    for source in open_files(files, task):
        has_turns = False
        failure = None
        for item in [source] if isinstance(source, Failure) else _read_file(source, meter):
            task.raise_if_cancelled()
            if isinstance(item, Failure):
                failure = item
                continue
            if isinstance(item, Skipped):
                first_skip = first_skip or item
            else:
                has_turns = True
            yield item

        if failure is None:
            succeeded |= has_turns
        elif failure.name == name:
            raise _refusal(failure)
        elif has_turns or not is_side_file(failure.name):
            failures.append(failure)
            where = f"the rest of {failure.name}" if has_turns else failure.name
            yield Skipped(where, str(failure.error))

    if not succeeded:
        raise _best_explanation(name, failures, first_skip)


def _read_file(source: Source, meter: Meter) -> Iterator[LoggedConversation | Skipped | Failure]:
    try:
        document = Document(source, meter)
        is_empty = True
        for item in detect(document).read(document):
            is_empty = False
            yield from [item] if isinstance(item, Skipped) else tidy(item, source.name)
        if is_empty:
            raise BadFileError("it holds no turns")
    except AmemError:
        raise
    except Exception as error:
        yield Failure(source.name, _as_bad_file(error))


def _as_bad_file(error: Exception) -> BadFileError:
    if isinstance(error, BadFileError):
        return error
    if isinstance(error, ZIP_DAMAGE):
        return BadFileError(DAMAGED_ZIP)
    if isinstance(error, OSError):
        return system_refusal(error)
    _log.error("A reader failed unexpectedly", exc_info=error)
    return BadFileError(f"reading it failed unexpectedly ({type(error).__name__})")


def _best_explanation(
    name: str, failures: list[Failure], first_skip: Skipped | None
) -> UnreadableLogError:
    """Prefer what went wrong with a log to the news that some other file is not one."""
    for failure in failures:
        if not isinstance(failure.error, NotALogError):
            return _refusal(failure)
    if first_skip:
        why = f"it holds no readable turn ({first_skip.where}: {first_skip.why})"
        return _refusal(Failure(name, BadFileError(why)))
    if failures:
        return _refusal(failures[0])
    return _refusal(Failure(name, BadFileError("it holds no conversation logs")))


def _refusal(failure: Failure) -> UnreadableLogError:
    return UnreadableLogError(f"Cannot import {failure.name}: {failure.error}.")
