"""Turns chunks of bytes in an unknown encoding into text with `\\n` line ends, and into lines."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

_SAMPLE_BYTES = 65_536
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_HIGH_BYTES = re.compile(rb"[\x80-\xff]+")
_HANGUL = re.compile("[가-힣ㄱ-ㅣ]")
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


def looks_korean(data: bytes) -> bool:
    """Whether `data` is CP949. Western text often decodes too, but into rare syllables."""
    text = data.decode("cp949", "replace")
    letters = sum(not char.isascii() and (char.isalpha() or char == "\ufffd") for char in text)
    hangul = _HANGUL.findall(text)
    everyday = sum(len(char.encode("euc_kr", "replace")) == 2 for char in hangul)
    return bool(hangul) and len(hangul) >= 0.8 * letters and everyday >= 0.5 * len(hangul)


def _decode_characters(chunks: Iterator[bytes]) -> Iterator[str]:
    chunk = next(chunks, b"")
    encoding = _marked_or_wide_encoding(chunk)
    if encoding is None:
        # ASCII is the same in every candidate encoding, so choose at the first other byte.
        while chunk.isascii():
            if not chunk:
                return
            yield chunk.decode("ascii")
            chunk = next(chunks, b"")
        evidence = _HIGH_BYTES.search(chunk)
        start = evidence.start() if evidence else 0
        if len(chunk) - start < _SAMPLE_BYTES:
            yield chunk[:start].decode("ascii")
            chunk, start = chunk[start:] + next(chunks, b""), 0
        encoding = _narrow_encoding(chunk[start : start + _SAMPLE_BYTES])
    yield from codecs.iterdecode(chain([chunk], chunks), encoding, "replace")


def _marked_or_wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return encoding
    # In UTF-16 every space, digit and Latin letter has a NUL on the same side.
    sample = start[:4096]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(2, len(sample) // 50, 2 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _narrow_encoding(sample: bytes) -> str:
    """charset_normalizer comes last. By itself it misreads a whole log that has one damaged byte,
    and takes a few lines of Korean for Thai and "It’s" for Japanese."""
    text = codecs.getincrementaldecoder("utf-8")("ignore").decode(sample)
    valid = text.encode()
    valid_high_bytes = len(valid) - len(text.encode("ascii", "ignore"))
    stray_bytes = len(sample) - len(valid)
    if valid_high_bytes >= 2 * stray_bytes:
        return "utf-8"
    if looks_korean(sample):
        return "cp949"
    runs = [len(run) for run in _HIGH_BYTES.findall(sample)]
    # Accents and curly quotes stand alone, and statistics often misjudge so little evidence.
    if sum(runs) < 2 * len(runs) or sum(runs) < 8:
        return "cp1252"

    import charset_normalizer

    whole_lines = sample.rpartition(b"\n")[0] or sample
    guess = charset_normalizer.from_bytes(whole_lines, cp_exclusion=_WIDE_ENCODINGS).best()
    return guess.encoding if guess else "cp1252"
