"""Turns chunks of bytes in an unknown encoding into text with `\\n` line ends, and into lines."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

import charset_normalizer
from charset_normalizer.utils import identify_sig_or_bom

_SAMPLE_BYTES = 65_536
_CONTEXT_BYTES = 200
# Given every code page that there is, the library takes Western text for Central European, and
# a few lines of Korean for Thai.
_ENCODINGS = [
    *("utf_8", "utf_16_le", "utf_16_be", "cp949", "cp932", "euc_jp", "gb18030", "cp950"),
    *("cp1252", "cp1251", "koi8_r", "cp1253", "cp1255", "cp1256"),
]
_MAY_BE_IN_A_CHARACTER = bytes(range(0x30, 0x100))  # of a multibyte encoding
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_LONE_CR = re.compile(r"\r(?!\n)")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def decode(chunks: Iterable[bytes], *, keep_crlf: bool = False) -> Iterator[str]:
    line_ends = io.IncrementalNewlineDecoder(None, translate=not keep_crlf)
    for text in _decode_characters(iter(chunks)):
        whole_ends = line_ends.decode(text)
        yield _LONE_CR.sub("\n", whole_ends) if keep_crlf else whole_ends
    yield line_ends.decode("", final=True)


def split_lines(chunks: Iterable[str], limit: int) -> Iterator[str]:
    """Split at `\\n` only, since U+2028 and its kin are legal in JSON strings.

    A line is cut to `limit` characters, and is yielded as soon as it is that long.
    """
    pieces: list[str] = []
    length = 0
    for chunk in chunks:
        for index, piece in enumerate(chunk.split("\n")):
            if index:
                if length < limit:
                    yield "".join(pieces)
                pieces, length = [], 0
            if length < limit:
                pieces.append(piece[: limit - length])
                length += len(piece)
                if length >= limit:
                    yield "".join(pieces)
    if 0 < length < limit:
        yield "".join(pieces)


def looks_binary(text: str) -> bool:
    sample = text[:_SAMPLE_BYTES]
    if sample.startswith("%PDF-"):
        return True
    # A crash can pad a sound log with a run of NULs.
    controls = len(_CONTROL.findall(sample.rstrip("\0") or sample))
    return controls > max(2, len(sample) // 50)


def _decode_characters(chunks: Iterator[bytes]) -> Iterator[str]:
    head = next(chunks, b"")
    if b"\0" not in head[:_SAMPLE_BYTES]:
        # Outside UTF-16, ASCII reads the same in every encoding, so the choice waits for evidence.
        while head and head.isascii():
            yield head.decode()
            head = next(chunks, b"")
        if evidence := _NOT_ASCII.search(head):
            start = max(evidence.start() - _CONTEXT_BYTES, 0)
            yield head[:start].decode()
            head = head[start:]
    if len(head) < _SAMPLE_BYTES:
        head += next(chunks, b"")
    encoding = _encoding_of(head[:_SAMPLE_BYTES])
    yield from codecs.iterdecode(chain([head], chunks), encoding, "replace")


def _encoding_of(sample: bytes) -> str:
    # The library rules an encoding out at its first bad byte, so it would misread all of a Unicode
    # log that is cut short or has one stray byte.
    marked, _ = identify_sig_or_bom(sample)
    if marked in ("utf_16", "utf_32"):
        return marked
    if marked == "utf_8" or _is_mostly_utf8(sample):
        return "utf_8_sig"
    sample = _whole_characters(sample)
    matches = charset_normalizer.from_bytes(
        sample, steps=1, chunk_size=len(sample), cp_isolation=_ENCODINGS
    )
    best = matches.best()
    # Of equally clean readings it prefers a multibyte one, which turns It’s into It痴.
    if best is None or any(
        "cp1252" in match.could_be_from_charset and match.chaos <= best.chaos for match in matches
    ):
        return "cp1252"
    return best.encoding


def _whole_characters(sample: bytes) -> bytes:
    if b"\0" in sample:
        return sample[: len(sample) // 2 * 2]
    whole_words = sample.rstrip(_MAY_BE_IN_A_CHARACTER)
    return sample if whole_words.isascii() else whole_words


def _is_mostly_utf8(sample: bytes) -> bool:
    text = sample.decode(errors="ignore")
    valid, ascii_only = len(text.encode()), len(text.encode("ascii", "ignore"))
    return valid - ascii_only >= 2 * (len(sample) - valid) and not looks_binary(text)
