"""The forms in which a vault is written out."""

from dataclasses import dataclass
from enum import StrEnum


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
