"""The forms in which a vault is written out."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from amem_desktop.text.strings import counted


class Secrets(StrEnum):
    """What an export does with the keys and passwords in it."""

    KEEP = "keep"
    MASK = "mask"
    ASK = "ask"  # write nothing if it has any


@dataclass(frozen=True)
class Exported:
    count: int
    secrets: int  # different ones, masked or not
    written: int = 0  # of a Markdown folder: the files that changed...
    returned: int = 0  # ...and those whose edits came back

    def update_of(self, folder: Path) -> str:
        back = f" Edits came back from {counted(self.returned, 'page')}." * bool(self.returned)
        pages, notes = counted(self.written, "page"), counted(self.count, "note")
        return f"Wrote {pages} to {folder}, which has {notes}.{back}"


@dataclass(frozen=True)
class MarkdownFolder:
    path: str
    note_ids: list[int] | None  # if it has only some
    masks: bool = True
    is_kept_current: bool = False
    problem: str = ""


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
