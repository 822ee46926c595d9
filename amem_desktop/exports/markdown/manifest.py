"""What the app has written into a folder. The list lies in that folder, so it moves with it."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from amem_desktop.errors import InvalidRequestError
from amem_desktop.exports.markdown import page_file
from amem_desktop.system.files import replacing
from amem_desktop.system.folders import MIRROR_FILE
from amem_desktop.text.strings import clean_text


@dataclass(frozen=True)
class Entry:
    key: str
    path: str  # inside the folder
    title: int  # this and the rest are digests, so that the list holds no text but file names
    text: int  # of the file, as it is on disk
    version: int  # which the file names too, so that it shows what it was made from
    has_properties: bool  # of the user's own
    lines: bytes
    shown: dict[str, int]  # of each editable part, in the file...
    stored: dict[str, int]  # ...and in the vault
    stamp: tuple[int, int] = (0, 0)  # the file's size and time, which spare reading it

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2].removesuffix(".md")


@dataclass
class Manifest:
    token: str  # by which its vault knows it
    entries: dict[str, Entry] = field(default_factory=dict)
    coming: list[Entry] = field(default_factory=list)  # about to be written
    files: list[str] = field(default_factory=list)  # in its folder of attachments

    def save(self, folder: Path) -> None:
        with replacing(folder / MIRROR_FILE) as file:
            file.write(msgspec.json.encode(self))


def load(folder: Path) -> Manifest | None:
    if not (path := folder / MIRROR_FILE).exists():
        return None
    try:
        manifest = msgspec.json.decode(path.read_bytes(), type=Manifest)
    except msgspec.DecodeError as error:
        raise InvalidRequestError(f"{path} is damaged; export to another folder.") from error
    entries = {key: each for key, each in manifest.entries.items() if _is_inside(folder, each)}
    for new in (each for each in manifest.coming if _is_inside(folder, each)):
        _settle(folder, entries, new)
    return replace(manifest, entries=entries, coming=[])


def text_of(path: Path) -> str | None:
    try:
        return clean_text(path.read_text("utf-8-sig", "replace"))
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
        return None


def stamp_of(path: Path) -> tuple[int, int] | None:
    try:
        return (status := path.lstat()).st_size, status.st_mtime_ns
    except (FileNotFoundError, NotADirectoryError):
        return None


def _settle(folder: Path, entries: dict[str, Entry], new: Entry) -> None:
    """An update was cut short, before or after it wrote this page."""
    found = page_file.parsed(text_of(folder / new.path) or "")
    if found.properties.get(page_file.VERSION) == new.version:
        if (old := entries.get(new.key)) and old.path != new.path:
            entries[f"former {old.path}"] = replace(old, key="")  # a file that has no page
        entries[new.key] = new


def _is_inside(folder: Path, entry: Entry) -> bool:
    """The folder may be shared with others, so its list is not trusted to name any file."""
    parts = entry.path.replace("\\", "/").split("/")
    is_plain = entry.path.endswith(".md") and not {"", ".."} & {*parts} and ":" not in parts[0]
    return is_plain and not any(
        os.path.islink(folder.joinpath(*parts[:depth]))  # noqa: PTH114 - it never raises
        for depth in range(1, len(parts) + 1)
    )
