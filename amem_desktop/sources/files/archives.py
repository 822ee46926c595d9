"""Reads compressed files, the members of zips, and zips inside them, in place."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from amem_desktop.sources.files.decoding import looks_korean
from amem_desktop.sources.files.names import Wanted, may_be_a_log
from amem_desktop.sources.files.problems import BadFileError, FileFailure, NotALogError
from amem_desktop.sources.files.source import InputFile
from amem_desktop.sources.files.zstandard_files import (
    ZSTANDARD_SIGNATURE,
    ZSTANDARD_SUFFIX,
    ZstandardFile,
)
from amem_desktop.text.strings import clean_text

MAX_UNPACKED_BYTES = 20_000_000_000
MAX_ARCHIVE_DEPTH = 3

ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError)
DAMAGED_ZIP = "the zip archive is damaged or cut short"

# A damaged directory also surfaces as bad offsets, undecodable names and unknown versions.
_DIRECTORY_DAMAGE = (*ZIP_DAMAGE, OSError, ValueError, OverflowError, RuntimeError, struct.error)
_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_OFFICE_MARKERS = frozenset({"[Content_Types].xml", "mimetype"})
_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_MAX_INNER_ZIP_IN_MEMORY = 32_000_000


class ArchiveLimitError(BadFileError):
    """Aborts the outermost archive, even if a nested one exceeded the limit."""


def unpack(
    source: InputFile, is_wanted: Wanted = may_be_a_log
) -> Iterator[InputFile | FileFailure]:
    """Yield `source` itself, its content if it is compressed, or its members if it is a zip."""
    return _Unpacker(is_wanted).visit(source, depth=0)


class _Unpacker:
    def __init__(self, is_wanted: Wanted) -> None:
        self._is_wanted = is_wanted
        self._unpacked_bytes = 0

    def visit(self, source: InputFile, depth: int) -> Iterator[InputFile | FileFailure]:
        signature = source.stream.read(4)
        source.stream.seek(0)
        if signature not in (*_SIGNATURES, ZSTANDARD_SIGNATURE):
            yield source
            return
        if depth == MAX_ARCHIVE_DEPTH:
            raise ArchiveLimitError(f"its archives are nested more than {MAX_ARCHIVE_DEPTH} deep")
        if signature == ZSTANDARD_SIGNATURE:
            yield self._decompressed(source)
            return
        if depth and source.size <= _MAX_INNER_ZIP_IN_MEMORY:
            source = replace(source, stream=io.BytesIO(source.stream.read(source.size)))
        try:
            archive = zipfile.ZipFile(source.stream)
        except _DIRECTORY_DAMAGE:
            yield FileFailure(source.name, BadFileError(DAMAGED_ZIP))
            return
        with archive:
            if _OFFICE_MARKERS.intersection(archive.namelist()):
                why = "it is an office document, so save it as plain text first"
                yield FileFailure(source.name, NotALogError(why))
                return
            for member in self._members(archive, source.name):
                yield from self._visit_member(source, archive, member, depth)

    def _decompressed(self, source: InputFile) -> InputFile | FileFailure:
        """Decompress a file. Its header may not give its size, so that is measured first."""
        content = ZstandardFile(source.stream)
        try:
            size = content.seek(MAX_UNPACKED_BYTES - self._unpacked_bytes + 1)
        except BadFileError as error:
            return FileFailure(source.name, error)
        self._count_unpacked(size)
        content.seek(0)
        name = source.name.removesuffix(ZSTANDARD_SUFFIX)
        return replace(source, name=name, stream=io.BufferedReader(content), size=size)

    def _count_unpacked(self, size: int) -> None:
        self._unpacked_bytes += size
        if self._unpacked_bytes > MAX_UNPACKED_BYTES:
            raise ArchiveLimitError(
                f"it unpacks to more than {MAX_UNPACKED_BYTES // 10**9} GB of text"
            )

    def _members(self, archive: zipfile.ZipFile, name: str) -> list[zipfile.ZipInfo]:
        members = [
            member
            for member in archive.infolist()
            if not member.filename.endswith(("/", "\\")) and self._is_wanted(name, _path_of(member))
        ]
        # Declared sizes can be trusted, as zipfile never returns more than was declared.
        self._count_unpacked(sum(member.file_size for member in members))
        # In a zip inside a zip, each step backwards unpacks it again from the start.
        return sorted(members, key=lambda member: member.header_offset)

    def _visit_member(
        self, outer: InputFile, archive: zipfile.ZipFile, member: zipfile.ZipInfo, depth: int
    ) -> Iterator[InputFile | FileFailure]:
        name = f"{outer.name}/{_path_of(member)}"
        if why := _obstacle(member):
            yield FileFailure(
                name, BadFileError(f"{why}, so unpack the archive and import the folder")
            )
            return
        start = outer.progress_at(member.header_offset)
        span = outer.progress_at(member.header_offset + member.compress_size) - start
        try:
            with archive.open(member) as stream:
                inner = InputFile(name, stream, member.file_size, start, span)
                yield from self.visit(inner, depth + 1)
        except _DIRECTORY_DAMAGE:
            yield FileFailure(name, BadFileError(DAMAGED_ZIP))


def _obstacle(member: zipfile.ZipInfo) -> str | None:
    if member.flag_bits & _ENCRYPTED_FLAG:
        return "it is protected by a password"
    # zipfile unpacks bzip2 and LZMA with no bound on memory, and lacks Deflate64.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "its compression method is not supported"
    return None


def _path_of(member: zipfile.ZipInfo) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        name = _decode_unflagged(name)
    return PurePosixPath(clean_text(name).replace("\\", "/").lstrip("/"))


def _decode_unflagged(name: str) -> str:
    """zipfile assumes CP437, but macOS writes UTF-8 and Korean Windows writes CP949."""
    try:
        raw = name.encode("cp437")
    except UnicodeEncodeError:
        return name
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp949", "replace") if looks_korean(raw) else name
