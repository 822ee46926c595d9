"""Small text helpers that every layer shares."""

import re
import unicodedata

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_PLAIN_WORD = re.compile(" ?[a-z]+")
HANGUL = re.compile("[가-힣]+")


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


def both_ends(text: str, most_bytes: int) -> str:
    """One line without its middle: a page or a room is named first, and its news often last."""
    line = " ".join(text.split())
    if len(encoded := line.encode(errors="replace")) <= most_bytes:
        return line
    head = encoded[: most_bytes // 3].decode(errors="ignore")
    tail = encoded[-most_bytes * 2 // 3 + 5 :].decode(errors="ignore")
    return f"{head.rpartition(' ')[0] or head} … {tail.partition(' ')[2] or tail}"


def most_tokens(text: str) -> int:
    """A generous count for any model: a token a byte, but for runs of small Latin letters."""
    saved = sum(len(word) - (len(word) + 2) // 3 for word in _PLAIN_WORD.findall(text))
    return len(text.encode(errors="replace")) - saved


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("ch") else "s")


def ends_in_a_vowel(word: str) -> bool:
    """Of a word that ends in Hangul. It decides the form of the particle that follows."""
    return (ord(word[-1]) - ord("가")) % 28 == 0  # syllables come in runs of 28 endings


def readable_size(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
