"""Recognises and parses JSON Lines."""

import json

from amem_desktop.sources.files.json_repair import MAX_JSON_DEPTH, JsonRepairer
from amem_desktop.sources.files.json_stream import MAX_RECORD_CHARACTERS, RECORD_TOO_LARGE
from amem_desktop.sources.files.problems import BadFileError

# Joining files leaves byte-order marks inside, and a crash leaves NULs.
LINE_PADDING = " \t\ufeff\0\x1a\xa0"

_DECODER = json.JSONDecoder(
    strict=False, parse_int=lambda digits: int(digits) if len(digits) < 100 else None
)


def parse_line(line: str) -> object:
    if len(line) >= MAX_RECORD_CHARACTERS:
        raise BadFileError(RECORD_TOO_LARGE)
    if line.count("[") + line.count("{") > MAX_JSON_DEPTH:
        JsonRepairer().feed(line)  # raises if they are nested too deep
    try:
        return _DECODER.decode(line.strip(LINE_PADDING).removesuffix(","))
    except ValueError as error:
        raise BadFileError("it is not valid JSON") from error


def are_json_lines(lines: list[str]) -> bool:
    """Judge a file by its first non-blank lines, of which some may be damaged."""
    if len(lines) < 2:
        return False
    if _is_record(lines[0]):
        return True
    if lines[0].strip() == "{" or lines[0].lstrip().startswith("["):
        return False
    # Lines that end in a comma are more likely the items of a list in one large object.
    records = sum(_is_record(line) for line in lines if line[0] == "{" and line.rstrip()[-1] == "}")
    return records >= min(2, len(lines) / 2)


def _is_record(line: str) -> bool:
    try:
        return isinstance(parse_line(line), dict | list)
    except BadFileError:
        return False
