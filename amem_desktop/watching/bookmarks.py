"""How far each file has been read. It is a cache: a file without a bookmark is read again."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from amem_desktop.system.files import replacing

_SEAL_BYTES = 4096


class Bookmark(msgspec.Struct, array_like=True):
    stamp: int = 0  # of the file when all of it had been dealt with
    offset: int = 0  # the end of the last whole line that was read
    seal: str = ""  # of the bytes up to there
    format: str = ""
    awaits: bool = False  # its episodes are still to be read, or its import is on offer


class Bookmarks:
    def __init__(self, file: Path) -> None:
        self._file, self._by_key = file, dict[str, Bookmark]()
        with suppress(OSError, msgspec.DecodeError):
            self._by_key = msgspec.json.decode(file.read_bytes(), type=dict[str, Bookmark])

    def __getitem__(self, path: Path) -> Bookmark:
        return self._by_key.get(_key(path)) or Bookmark()

    def __setitem__(self, path: Path, bookmark: Bookmark) -> None:
        self._by_key[_key(path)] = bookmark

    def save(self) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with replacing(self._file) as file:
            file.write(msgspec.json.encode(self._by_key))


def seal(path: Path, offset: int) -> str:
    """It changes if the file was replaced or cut, and not if it has only grown."""
    with path.open("rb") as file:
        start = file.read(min(offset, _SEAL_BYTES))
        file.seek(max(offset - _SEAL_BYTES, 0))
        return hashlib.sha256(start + file.read(min(offset, _SEAL_BYTES))).hexdigest()[:16]


def _key(path: Path) -> str:
    """A file's name may be somebody's, and is not worth keeping."""
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:20]
