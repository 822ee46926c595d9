"""Rules based on a file's name. Formats are detected by content instead."""

import re
from collections.abc import Callable
from pathlib import PurePath
from typing import TypeAlias

Wanted: TypeAlias = Callable[[str, PurePath], bool]
"""Is given the name of a folder or archive, and a file's path inside it."""

_MEDIA = re.compile(
    r"\.(png|jpe?g|gif|webp|heic|avif|bmp|tiff?|svg|ico|tgs|pdf|vcf"
    r"|mp[34]|m4[av]|wav|ogg|opus|aac|amr|flac|mov|webm|mkv|avi|3gp)$",
    re.IGNORECASE,
)
# ChatGPT stores uploads under their asset id. An uploaded transcript is not the user's own chat.
_UPLOAD = re.compile(r"file(-[A-Za-z0-9]{22,24}|_[0-9a-f]{32})\b")
_SYSTEM_CLUTTER = frozenset({"__macosx", "thumbs.db", "desktop.ini"})


def is_vault_file(name: str) -> bool:
    """Closing any descriptor of these files would drop this process's lock on a vault."""
    return name.lower().endswith((".duckdb", ".duckdb.wal")) or name.lower() == "engine.lock"


def natural_order(name: str) -> tuple[list[str], str]:
    """Sorts `chat.json` before `chat [part 2].json`, and that before `chat [part 10].json`."""
    return padded_numbers(PurePath(name).stem), name


def padded_numbers(text: str) -> list[str]:
    return [piece.zfill(24) if piece.isdecimal() else piece for piece in re.split(r"(\d+)", text)]


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _SYSTEM_CLUTTER


def is_never_read(relative: PurePath) -> bool:
    parts = (part for part in relative.parts if part != "..")
    return any(map(is_clutter, parts)) or is_vault_file(relative.name)


def is_passed_over(relative: PurePath) -> bool:
    name = relative.name
    return is_never_read(relative) or bool(_MEDIA.search(name) or _UPLOAD.match(name))


def may_be_a_log(folder: str, relative: PurePath) -> bool:
    return not is_passed_over(relative)
