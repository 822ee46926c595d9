"""A turn's pictures and documents."""

from dataclasses import dataclass
from enum import StrEnum

from amem_desktop.vault.events import Event

MAX_FILE_BYTES = 25_000_000
MAX_PIXELS = 50_000_000


class FileKind(StrEnum):
    PICTURE = "picture"
    PDF = "pdf"
    TEXT = "text"


@dataclass(frozen=True)
class Attachment:
    turn_id: int
    file: str  # in the vault's folder of attachments: a digest of its content, and a suffix
    name: str
    kind: FileKind


@dataclass(frozen=True)
class Shown:
    attachment: Attachment
    jpeg: bytes = b""  # empty for a document, and for a picture that is missing or damaged


@dataclass(frozen=True)
class ReadingStatus:
    unread: int
    why: str = ""  # what they wait for, if it is not time


@dataclass(frozen=True)
class FilesAttached(Event):
    """To turns that were there already, so that no change tells of it."""
