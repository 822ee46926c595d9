"""Readers that other packages add. They give the rows of the app's own log."""

import logging
from collections.abc import Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from amem_desktop.errors import AmemError
from amem_desktop.sources.files.document import Document, Record
from amem_desktop.sources.files.problems import BadFileError
from amem_desktop.sources.formats.amem_log import conversations_in
from amem_desktop.sources.formats.log_format import LogFormat
from amem_desktop.text.strings import one_line

GROUP = "amem_desktop.readers"

_log = logging.getLogger(__name__)


@cache
def installed() -> tuple[LogFormat, ...]:
    return tuple(map(_format_of, sorted(entry_points(group=GROUP), key=lambda each: each.name)))


def _format_of(entry: EntryPoint) -> LogFormat:
    def recognises(document: Document) -> bool:
        """A broken reader must not keep other files from being read."""
        try:
            return bool(entry.load().recognises(document.head))
        except Exception:
            _log.exception("The reader %s failed", entry.name)
            return False

    def records(document: Document) -> Iterator[Record]:
        try:
            for number, row in enumerate(entry.load().read(document.lines()), 1):
                named = {"conversation": document.path.stem} | row
                yield Record(f"{document.name}, turn {number}", named)
        except (AmemError, BadFileError):
            raise
        except Exception as error:
            why = one_line(f"{type(error).__name__}: {error}", 200)
            raise BadFileError(f"the reader “{entry.name}” failed on it ({why})") from error

    return LogFormat(
        entry.name, recognises, lambda document, _: conversations_in(records(document), entry.name)
    )
