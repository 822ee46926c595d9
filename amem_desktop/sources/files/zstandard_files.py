"""Reads a file that is compressed with Zstandard, as Codex stores its older logs."""

import io
from typing import IO, Any

import zstandard

from amem_desktop.sources.files.problems import BadFileError

ZSTANDARD_SIGNATURE = b"\x28\xb5\x2f\xfd"
ZSTANDARD_SUFFIX = ".zst"

_DAMAGED = "its Zstandard data is damaged or cut short"
_PACKED_BYTES_A_STEP = 1024  # which unpack to 32 MB at most


class ZstandardFile(io.RawIOBase):
    """Seeks backwards by decompressing again. The library's own reader does not report a truncated
    file."""

    def __init__(self, packed: IO[bytes]) -> None:
        self._packed = packed
        self._rewind()

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, position: int, whence: int = io.SEEK_SET, /) -> int:
        if whence == io.SEEK_END:
            raise io.UnsupportedOperation("its size is not known")
        position += self._position if whence == io.SEEK_CUR else 0
        if position < self._position:
            self._rewind()
        while self._position < position and self._take(position - self._position):
            pass
        return self._position

    def readinto(self, buffer: Any, /) -> int:
        data = self._take(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def _rewind(self) -> None:
        self._packed.seek(0)
        self._frame = zstandard.ZstdDecompressor().decompressobj()
        self._pending = memoryview(b"")
        self._position = 0

    def _take(self, most: int) -> memoryview:
        while not self._pending:
            packed = self._frame.unused_data or self._packed.read(_PACKED_BYTES_A_STEP)
            if self._frame.eof:
                if not packed:
                    break
                self._frame = zstandard.ZstdDecompressor().decompressobj()
            elif not packed:
                raise BadFileError(_DAMAGED)
            try:
                self._pending = memoryview(self._frame.decompress(packed))
            except zstandard.ZstdError as error:
                raise BadFileError(_DAMAGED) from error
        data, self._pending = self._pending[:most], self._pending[most:]
        self._position += len(data)
        return data
