"""Some ranges of a file's bytes, read as one file."""

import io
from pathlib import Path
from typing import Any, TypeAlias

Parts: TypeAlias = tuple[range, ...]


class FileParts(io.RawIOBase):
    _file: io.FileIO | None = None

    def __init__(self, path: Path, parts: Parts) -> None:
        self._file, self._parts, self._position = io.FileIO(path), parts, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, sum(map(len, self._parts)))[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        skipped = self._position
        for part in self._parts:
            if self._file and skipped < len(part):
                self._file.seek(part[skipped])
                count = self._file.readinto(memoryview(buffer)[: len(part) - skipped]) or 0
                self._position += count
                return count
            skipped -= len(part)
        return 0

    def close(self) -> None:
        if self._file:
            self._file.close()
        super().close()
