"""Records for an import's options and preview."""

from dataclasses import dataclass, field

from amem_desktop.sources.records import ColumnQuestion, DateQuestion, ReadOptions, Skipped

ARCHIVE_FORMAT = "archive"


@dataclass(frozen=True)
class ImportOptions:
    reading: ReadOptions = field(default_factory=ReadOptions)
    left_out: tuple[str, ...] = ()  # handles of previewed conversations
    include_erased: bool = False


@dataclass(frozen=True)
class PreviewedConversation:
    handle: str
    title: str
    turns: int
    new: int
    first: float | None  # in wall-clock seconds
    last: float | None


@dataclass(frozen=True)
class ImportPreview:
    format: str
    conversations: tuple[PreviewedConversation, ...]
    skipped: tuple[Skipped, ...] = ()
    dates: tuple[DateQuestion, ...] = ()
    tables: tuple[ColumnQuestion, ...] = ()
    erased_turns: int = 0  # that the files hold, whether they are to be imported or not
