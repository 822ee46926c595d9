"""Reads every conversation under a path, and decides which problems end the import."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from amem_desktop.errors import AmemError, UnreadableLogError
from amem_desktop.jobs.task import Task
from amem_desktop.sources.attachments.finding import AttachedFiles
from amem_desktop.sources.files.archives import DAMAGED_ZIP, ZIP_DAMAGE
from amem_desktop.sources.files.disk import DiskFile, find_files, open_files, shown_name
from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import (
    BadFileError,
    FileFailure,
    NotALogError,
    system_refusal,
)
from amem_desktop.sources.files.source import InputFile, Meter
from amem_desktop.sources.formats.common.tally import Tally
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogItem
from amem_desktop.sources.formats.parts import join_files
from amem_desktop.sources.formats.registry import TURN_ORDERS, detect, is_named_as_log, is_side_file
from amem_desktop.sources.formats.survey import survey
from amem_desktop.sources.formats.tidying import tidy
from amem_desktop.sources.records import (
    ColumnQuestion,
    DateQuestion,
    LoggedConversation,
    ReadOptions,
    Skipped,
)

_log = logging.getLogger(__name__)

_NO_ANSWERS = ReadOptions()
_ATTACHMENT = "it came with an export, so import it on its own if it is a log"


def read_logs(path: Path, task: Task, options: ReadOptions = _NO_ANSWERS) -> Iterator[LogItem]:
    """Stream the conversations in a file, zip or folder, and the questions that they raise.

    Raises UnreadableLogError unless some file with a turn in it was read to its end, or waits
    for an answer. Whatever was yielded before that is to be discarded.
    """
    yield from read_files(path, find_files(path, task), task, options)


def read_files(
    root: Path,
    files: Sequence[DiskFile | FileFailure],
    task: Task,
    options: ReadOptions = _NO_ANSWERS,
    beside: Sequence[DiskFile] = (),
) -> Iterator[LogItem]:
    """The same for some files of a folder. Those `beside` them only give context."""
    context = survey(open_files([*beside, *files], task), options, task)
    attached, name = AttachedFiles(root, task), shown_name(root)
    emptied, has_any = None, False
    for item in join_files(_read_files(name, files, context, task), TURN_ORDERS):
        task.raise_if_cancelled()
        if isinstance(item, LoggedConversation):
            item = attached.found_in(item)
            emptied = emptied or (item if isinstance(item, Skipped) else None)
        has_any |= isinstance(item, LoggedConversation) or _is_open_question(item)
        yield item
    if not has_any:  # its turns were only files, and those are missing
        raise _best_explanation(name, [], emptied)


def _read_files(
    name: str, files: Sequence[DiskFile | FileFailure], context: Context, task: Task
) -> Iterator[LogItem]:
    meter = Meter(task, sum(file.size for file in files if isinstance(file, DiskFile)))
    failures: list[FileFailure] = []
    attachments, unread = Tally(), Tally()
    first_skip: Skipped | None = None
    succeeded = False

    for source in open_files(files, task):
        has_turns = is_waiting = False
        failure = None
        items = (
            [source]
            if isinstance(source, FileFailure)
            else _read_file(source, meter, context, unread)
        )
        for item in items:
            if isinstance(item, FileFailure):
                failure = item
                continue
            if isinstance(item, Skipped):
                first_skip = first_skip or item
            has_turns |= isinstance(item, LoggedConversation)
            is_waiting |= _is_open_question(item)
            yield item

        if failure is None:
            succeeded |= has_turns or is_waiting
        elif failure.name == name:
            raise _refusal(failure)
        elif not has_turns and is_side_file(failure.name):
            continue
        elif _is_attachment(failure, context):
            attachments.add(failure.name, _ATTACHMENT)
        else:
            failures.append(failure)
            where = f"the rest of {failure.name}" if has_turns else failure.name
            yield Skipped(where, str(failure.error))

    if not succeeded:
        raise _best_explanation(name, failures, first_skip or next(unread.report(), None))
    yield from unread.report()
    yield from attachments.report()


def _read_file(
    source: InputFile, meter: Meter, context: Context, unread: Tally
) -> Iterator[LogItem | FileFailure]:
    document, has_turns = None, False
    try:
        document = Document(source, meter)
        log_format = detect(document)
        if log_format.is_generic and context.export_around(source.path):
            raise NotALogError(_ATTACHMENT)
        # One of the files that share a conversation may well hold nothing but notices.
        is_explained = log_format.turn_order is not None
        for item in log_format.read(document, context):
            has_turns |= isinstance(item, LoggedConversation)
            is_explained |= not isinstance(item, ColumnQuestion) or item.unsure
            yield from tidy(item, source.name) if isinstance(item, LoggedConversation) else [item]
        unread.merge(document.unread)
        if not is_explained:
            raise BadFileError("it holds no turns")
    except AmemError:
        raise
    except Exception as error:
        if document and has_turns:  # otherwise the whole file takes one line
            unread.merge(document.unread)
        yield FileFailure(source.name, as_bad_file(error))


def _is_open_question(item: LogItem) -> bool:
    return isinstance(item, DateQuestion) or (isinstance(item, ColumnQuestion) and item.unsure)


def _is_attachment(failure: FileFailure, context: Context) -> bool:
    return (
        isinstance(failure.error, NotALogError)
        and context.export_around(PurePosixPath(failure.name)) is not None
        and not is_named_as_log(failure.name)
    )


def as_bad_file(error: Exception) -> BadFileError:
    if isinstance(error, BadFileError):
        return error
    if isinstance(error, ZIP_DAMAGE):
        return BadFileError(DAMAGED_ZIP)
    if isinstance(error, OSError):
        return system_refusal(error)
    _log.error("A reader failed unexpectedly", exc_info=error)
    return BadFileError(f"reading it failed unexpectedly ({type(error).__name__})")


def _best_explanation(
    name: str, failures: list[FileFailure], first_skip: Skipped | None
) -> UnreadableLogError:
    """Choose the error to report. A damaged log matters more than a file that is not a log."""
    for failure in failures:
        if not isinstance(failure.error, NotALogError):
            return _refusal(failure)
    if first_skip:
        why = f"it holds no readable turn ({first_skip.where}: {first_skip.why})"
        return _refusal(FileFailure(name, BadFileError(why)))
    if failures:
        return _refusal(failures[0])
    return _refusal(FileFailure(name, BadFileError("it holds no conversation logs")))


def _refusal(failure: FileFailure) -> UnreadableLogError:
    return UnreadableLogError(f"Cannot import {failure.name}: {failure.error}.")
