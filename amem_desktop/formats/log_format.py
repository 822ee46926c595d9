"""What each format's module gives to the registry."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from amem_desktop.domain.logs import LoggedConversation, Skipped
from amem_desktop.formats.sources.document import Document


@dataclass(frozen=True)
class LogFormat:
    """A reader may leave text uncleaned and titles empty: `tidying` sees to both.

    It yields Skipped for a bad record and raises BadFileError when it cannot go on.
    """

    recognises: Callable[[Document], bool]
    read: Callable[[Document], Iterator[LoggedConversation | Skipped]]
    # Names of the files that come with such an export and hold no conversations of their own.
    side_files: re.Pattern[str] | None = None
