"""What a search was for, and a text with that lit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sought:
    words: tuple[str, ...] = ()  # in any form
    phrases: tuple[str, ...] = ()
    letters: str = ""  # anywhere, also inside a word

    def __bool__(self) -> bool:
        return bool(self.words or self.phrases or self.letters)


@dataclass(frozen=True)
class Lit:
    text: str
    spans: tuple[tuple[int, int], ...] = ()  # ascending and apart
