"""Makes the JSON that exporters write safe for ijson, and enforces the limit on nesting.

ijson alone will not do. It rejects NaN, which Python's exporters write. Its C backend crashes the
process on a number of 5,000 digits, and turns half of an emoji (a lone surrogate escape) into "?",
into an error, or with the next escape into a different character. Its Python backend is four times
slower than the C backend with this repair.
"""

import re
import string
from array import array
from itertools import accumulate

from amem_desktop.sources.files.problems import BadFileError

MAX_JSON_DEPTH = 200

_TOKEN_CHARACTERS = string.ascii_letters + string.digits + "\\.+-"
_LONE_SURROGATE = re.compile(
    rb"\\u[dD](?:[89abAB]\w\w(?!\\u[dD][c-fC-F])|(?<!\\u[dD][89abAB]\w\w\\u[dD])[c-fC-F]\w\w)"
)
_UNUSABLE_NUMBER = re.compile(
    rb"-?(?:NaN|Infinity)|[-+.\deE]{100,}|-?\d[\d.]*[eE][-+]?\d{4,}",
)
# Searching for these in a copy with all digits made 0 is far quicker than the pattern above.
_UNUSABLE_NUMBER_SIGNS = (b"NaN", b"Infinity", b"0" * 100, b"e0000")
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789.E", b"0000000000e")
_BRACKETS_TO_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b"[{]}"))


class JsonRepairer:
    """Takes one JSON text in chunks that may be cut anywhere."""

    def __init__(self) -> None:
        self._unfinished_token: list[str] = []
        self._in_string = False
        self._depth = 0

    def feed(self, chunk: str) -> bytes:
        whole_tokens = chunk.rstrip(_TOKEN_CHARACTERS)
        if not whole_tokens:
            self._unfinished_token.append(chunk)
            return b""
        text = "".join([*self._unfinished_token, whole_tokens])
        self._unfinished_token = [chunk[len(whole_tokens) :]]
        return self._repair(text)

    def finish(self) -> bytes:
        return self._repair("".join(self._unfinished_token))

    def _repair(self, text: str) -> bytes:
        # After this, every quote bounds a string and every backslash starts an escape.
        data = text.encode().replace(b"\\\\", b"\\u005c").replace(b'\\"', b"\\u0022")
        data = _LONE_SURROGATE.sub(rb"\\ufffd", data)

        pieces = data.split(b'"')
        between_strings = slice(int(self._in_string), None, 2)
        self._in_string ^= len(pieces) % 2 == 0
        structure = b'"'.join(pieces[between_strings])
        self._track_depth(structure)

        numbers = structure.translate(_DIGITS_TO_ZERO, b"+-")
        if not any(sign in numbers for sign in _UNUSABLE_NUMBER_SIGNS):
            return data
        pieces[between_strings] = _UNUSABLE_NUMBER.sub(b"null", structure).split(b'"')
        return b'"'.join(pieces)

    def _track_depth(self, structure: bytes) -> None:
        steps = array("b", structure.translate(_BRACKETS_TO_STEPS, _ALL_BUT_BRACKETS))
        if max(accumulate(steps, initial=self._depth)) > MAX_JSON_DEPTH:
            raise BadFileError(f"its JSON is nested more than {MAX_JSON_DEPTH} levels deep")
        self._depth += sum(steps)
