"""The interface that each format's module implements."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.records import LoggedConversation, LoggedTurn, Question, Skipped

LogItem: TypeAlias = LoggedConversation | Skipped | Question


@dataclass(frozen=True)
class LogFormat:
    """A reader may leave text uncleaned and titles empty: `tidying` sees to both.

    It yields Skipped for a bad record and raises BadFileError when it cannot go on.
    """

    name: str
    recognises: Callable[[Document], bool]
    read: Callable[[Document, Context], Iterator[LogItem]]
    # Names of the files that come with such an export and hold no conversations of their own.
    side_files: re.Pattern[str] | None = None
    # Matches the name that the exporter gives a log. Its first group is the export's folder.
    export_folder: re.Pattern[str] | None = None
    # Any document can look like this, so inside an export it is an attachment, not a log.
    is_generic: bool = False
    # Sorts the turns of a conversation that is spread over several files.
    turn_order: Callable[[LoggedTurn], list[str]] | None = None
