"""Cutting text into the tokens of the app's own models."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol


class Vocabulary(Protocol):
    def ids(self, text: str) -> list[int]: ...

    def offsets(self, text: str) -> list[tuple[int, int]]: ...

    def marked(self, parts: Sequence[list[int]]) -> list[list[int]]:
        """One text or a pair, each with the tokens that open and close it."""


def vocabulary_in(folder: Path) -> Vocabulary:
    pieces = folder / "sentencepiece.bpe.model"
    return _SentencePieces(pieces) if pieces.exists() else _WordPieces(folder / "tokenizer.json")


class _WordPieces:
    """BERT's."""

    def __init__(self, file: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(file))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._opens, self._closes = self._tokenizer.encode("").ids

    def ids(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def offsets(self, text: str) -> list[tuple[int, int]]:
        return self._tokenizer.encode(text, add_special_tokens=False).offsets

    def marked(self, parts: Sequence[list[int]]) -> list[list[int]]:
        first, *others = ([*part, self._closes] for part in parts)
        return [[self._opens, *first], *others]


class _SentencePieces:
    """XLM-RoBERTa's, by its makers' library. As a `Tokenizer` it takes a second and 250 MB."""

    _OPENS, _CLOSES, _UNKNOWN = 0, 2, 3

    def __init__(self, file: Path) -> None:
        from sentencepiece import SentencePieceProcessor

        self._processor = SentencePieceProcessor(model_proto=file.read_bytes())

    def ids(self, text: str) -> list[int]:
        """The model's table has a row for padding, which this file lacks."""
        return [each + 1 if each else self._UNKNOWN for each in self._processor.encode(text)]

    def offsets(self, text: str) -> list[tuple[int, int]]:
        return self._processor.encode(text, out_type="offset_mapping")["offsets"]

    def marked(self, parts: Sequence[list[int]]) -> list[list[int]]:
        first, *others = ([*part, self._CLOSES] for part in parts)
        return [[self._OPENS, *first], *([self._CLOSES, *part] for part in others)]
