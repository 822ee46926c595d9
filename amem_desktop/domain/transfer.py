"""What an import would do, and the forms in which a vault is written out."""

from dataclasses import dataclass, field
from enum import StrEnum

from amem_desktop.domain.logs import ColumnQuestion, DateQuestion, ReadOptions, Skipped

ARCHIVE_FORMAT = "archive"


@dataclass(frozen=True)
class ImportOptions:
    reading: ReadOptions = field(default_factory=ReadOptions)
    left_out: tuple[str, ...] = ()  # handles of previewed conversations


@dataclass(frozen=True)
class PreviewedConversation:
    handle: str
    title: str
    turns: int
    new: int
    first: float | None  # seconds since the epoch
    last: float | None


@dataclass(frozen=True)
class ImportPreview:
    format: str
    conversations: tuple[PreviewedConversation, ...]
    skipped: tuple[Skipped, ...] = ()
    dates: tuple[DateQuestion, ...] = ()
    tables: tuple[ColumnQuestion, ...] = ()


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
