"""Small text helpers that every layer shares."""

import re
import unicodedata

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def clean_text(text: str) -> str:
    """Return text that can be stored and compared: valid Unicode, NFC, `\\n` line ends."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _LONE_SURROGATE.sub("\ufffd", text))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def one_line(text: str, limit: int) -> str:
    """Collapse white space and cut to `limit` characters, at a word boundary if one is near."""
    line = " ".join(text[: limit * 4].split())
    if len(line) <= limit and len(text) <= limit * 4:
        return line
    cut = line[: limit - 1]
    boundary = cut.rfind(" ")
    return (cut[:boundary] if boundary > limit * 0.6 else cut).rstrip(" ,.;:") + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")
