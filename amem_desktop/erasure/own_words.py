"""Separating what a person typed into a note from the erased text that got into it."""

import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher, get_close_matches

_PIECE = re.compile(r"\s*\S+")
_SHORTEST_QUOTE = 3  # shorter runs of words match by chance
_CORRECTED_SPELLING = 0.75


@dataclass(frozen=True)
class TracedText:
    """A field of a note, word by word, with whether each word may come from erased text."""

    pieces: tuple[tuple[str, bool], ...]
    stand_in: str = ""  # what those words replaced

    @classmethod
    def clean(cls, text: str) -> "TracedText":
        return cls(tuple((piece, False) for piece in _PIECE.findall(text)))

    @property
    def kept(self) -> str:
        own = "".join(piece for piece, is_erased in self.pieces if not is_erased).strip()
        has_erased = any(is_erased for _, is_erased in self.pieces)
        return f"{self.stand_in * has_erased} {own}".strip()

    def overwritten(self, text: str) -> "TracedText":
        """After a merge or the model wrote it. Any new word may be erased text."""
        before, kept, after = text.partition(self.kept) if self.kept else (text, "", "")
        parts = (before, True), (kept, False), (after, True)
        pieces = [(piece, erased) for part, erased in parts for piece in _PIECE.findall(part)]
        return TracedText(tuple(pieces), "" if kept else self.kept)

    def edited(self, text: str) -> "TracedText":
        """After a person's edit. New words are theirs, unless they move or respell erased ones."""
        new = _PIECE.findall(text)
        old_words, new_words = [p.strip() for p, _ in self.pieces], [p.strip() for p in new]
        erased = [piece.strip() for piece, is_erased in self.pieces if is_erased]
        quoted = _quoted(new_words, erased)
        marks: list[bool] = []
        for verb, i, i_stop, j, j_stop in SequenceMatcher(None, old_words, new_words).get_opcodes():
            was = self.pieces[i:i_stop]
            if verb == "equal":
                is_chance = len(was) < min(_SHORTEST_QUOTE, len(erased)) and not quoted
                marks += [is_erased and not is_chance for _, is_erased in was]
                continue
            replaced = [piece.strip() for piece, is_erased in was if is_erased] if quoted else []
            marks += [
                at in quoted
                or bool(get_close_matches(new_words[at], replaced, 1, _CORRECTED_SPELLING))
                for at in range(j, j_stop)
            ]
        return replace(self, pieces=tuple(zip(new, marks, strict=True)))


def _quoted(words: list[str], erased: list[str]) -> set[int]:
    """The positions of the words that are in a run which the erased text has too."""
    size = _SHORTEST_QUOTE
    runs = {tuple(erased[at : at + size]) for at in range(len(erased) - size + 1)}
    starts = (at for at in range(len(words)) if tuple(words[at : at + size]) in runs)
    return {at + step for at in starts for step in range(size)}
