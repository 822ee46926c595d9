"""A reader's input: one file as lines or JSON records, and a preview to detect its format by."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from amem_desktop.sources.files.decoding import decode, split_lines
from amem_desktop.sources.files.json_lines import LINE_PADDING, are_json_lines, parse_line
from amem_desktop.sources.files.json_stream import (
    MAX_RECORD_CHARACTERS,
    check_start,
    preview_values,
    stream_values,
)
from amem_desktop.sources.files.problems import BadFileError
from amem_desktop.sources.files.source import InputFile, Meter
from amem_desktop.sources.formats.common.shapes import Shape
from amem_desktop.sources.formats.common.tally import Tally
from amem_desktop.sources.records import Skipped

CHUNK_BYTES = 1 << 20

_HEAD_CHARACTERS = 200_000
_PREVIEW_LINES = 200
_PREVIEW_LINE_CHARACTERS = 32_000_000  # the longest turn allowed, with every character escaped
# Chat logs open with brackets too, as in "[10:30] Mira: ...".
_JSON_START = re.compile(r'\{\s*(?:["}]|$)|\[\s*(?:[\[{"\]]|$|(?:null|true|false|-?\d+)\s*,)')


@dataclass(frozen=True, slots=True)
class Record:
    where: str
    value: object


class Document:
    """Can be read any number of times, but only one pass may be under way."""

    def __init__(self, source: InputFile, meter: Meter) -> None:
        self.name = source.name
        self.path = source.path
        self.unread = Tally()  # what its reader did not take
        self._source = source
        self._meter = meter
        # Kept so that recognising a format does not rewind a compressed stream.
        self._first_chunk = source.stream.read(CHUNK_BYTES)

    @cached_property
    def head(self) -> str:
        """The start of the text, from its first visible character."""
        head = ""
        for chunk in self.text():
            head = (head + chunk).lstrip().lstrip("\ufeff")
            if len(head) >= _HEAD_CHARACTERS:
                break
        return head[:_HEAD_CHARACTERS]

    @cached_property
    def head_lines(self) -> list[str]:
        """The non-blank lines of `head`."""
        return [line for line in self.head.split("\n") if line.strip()]

    @property
    def starts_like_json(self) -> bool:
        return bool(_JSON_START.match(self.head))

    @cached_property
    def preview(self) -> list[dict[str, Any]]:
        """The objects in the first records, of which the last may be incomplete."""
        values: list[object] = []
        if self._is_json_lines:
            for line in self._first_lines:
                with suppress(BadFileError):
                    values.append(parse_line(line))
        elif self.starts_like_json:
            values = preview_values(self.text(), in_list=self._is_list)
        items = (item for value in values for item in _as_items(value))
        return [item for item in items if isinstance(item, dict)]

    def has_record_with(self, *keys: str) -> bool:
        return any(all(key in record for key in keys) for record in self.preview)

    def lists_record_with(self, list_key: str, *keys: str) -> bool:
        return any(
            isinstance(item, dict) and all(key in item for key in keys)
            for record in self.preview
            if isinstance(record.get(list_key), list)
            for item in record[list_key]
        )

    def text(self) -> Iterator[str]:
        return decode(self.chunks())

    def lines(
        self, limit: int = MAX_RECORD_CHARACTERS, *, keep_crlf: bool = False
    ) -> Iterator[str]:
        return split_lines(decode(self.chunks(), keep_crlf=keep_crlf), limit)

    def records(self, shape: Shape) -> Iterator[Record | Skipped]:
        """The lines of JSON Lines, the items of a JSON list, or else the top-level values."""
        for record in self._records():
            if isinstance(record, Record):
                self.count_unread(record.where, record.value, shape)
            yield record

    def count_unread(self, where: str, value: object, shape: Shape) -> None:
        for why in shape.unread(value, ""):
            self.unread.add(where, why)

    def _records(self) -> Iterator[Record | Skipped]:
        if not self._is_json_lines:
            values = stream_values(self.text(), in_list=self._is_list)
            for number, value in enumerate(values, 1):
                yield Record(f"{self.name}, item {number}", value)
            return
        for number, line in enumerate(self.lines(), 1):
            if line.strip(LINE_PADDING):
                where = f"{self.name}, line {number}"
                try:
                    yield Record(where, parse_line(line))
                except BadFileError as error:
                    yield Skipped(where, str(error))

    def raise_if_bad_json(self) -> None:
        """Look for damage near the start, which would explain why no format fits."""
        if self.starts_like_json and not self._is_json_lines:
            check_start(self.text(), in_list=self._is_list)

    @property
    def _is_list(self) -> bool:
        return self.head.startswith("[")

    @cached_property
    def _is_json_lines(self) -> bool:
        return are_json_lines(self._first_lines)

    @cached_property
    def _first_lines(self) -> list[str]:
        # A list on one line is most likely a whole export, so its end is not waited for.
        limit = _HEAD_CHARACTERS if self._is_list else _PREVIEW_LINE_CHARACTERS
        lines: list[str] = []
        length = 0
        for line in self.lines(limit):
            if line.strip(LINE_PADDING):
                lines.append(line)
                length += len(line)
            has_enough = len(lines) > 1 and length > _HEAD_CHARACTERS
            if has_enough or len(line) == limit or len(lines) == _PREVIEW_LINES:
                break
        return lines

    def chunks(self) -> Iterator[bytes]:
        chunk, position = self._first_chunk, 0
        while chunk:
            position += len(chunk)
            self._meter.reach(self._source, position)
            yield chunk
            self._source.stream.seek(position)
            chunk = self._source.stream.read(CHUNK_BYTES)


def _as_items(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
