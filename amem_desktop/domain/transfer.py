"""What an import would do, and the forms in which a vault is written out."""

from dataclasses import dataclass, field
from enum import StrEnum

from amem_desktop.domain.logs import ColumnQuestion, DateQuestion, ReadOptions, Skipped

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


class Secrets(StrEnum):
    """What an export does with the keys and passwords in it."""

    KEEP = "keep"
    MASK = "mask"
    ASK = "ask"  # write nothing if it has any


@dataclass(frozen=True)
class Exported:
    count: int
    secrets: int  # different ones, masked or not


class ExportFormat(StrEnum):
    TURNS = "turns"
    MARKDOWN = "markdown"
    GRAPHML = "graphml"
    ARCHIVE = "archive"

    @property
    def default_name(self) -> str:
        names = ("A-MEM turns.jsonl", "A-MEM notes", "A-MEM graph.graphml", "A-MEM archive.zip")
        return dict(zip(ExportFormat, names, strict=True))[self]

    @property
    def unit(self) -> str:
        """What an export of this kind is counted in."""
        return "turn" if self in (ExportFormat.TURNS, ExportFormat.ARCHIVE) else "note"
