"""A fact as it is read. It is stored as a `Note` with a section and citations."""

from dataclasses import dataclass

from amem_desktop.notes.records import Citation


@dataclass(frozen=True)
class Fact:
    id: int  # of the note that stores it
    subject: str
    text: str
    source: Citation
    time: str | None  # when it was said, and so from when it held
    held_until: str | None = None
    replaced_by: int | None = None
    is_current: bool = True  # neither replaced nor retired
