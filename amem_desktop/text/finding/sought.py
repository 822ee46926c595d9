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

    def from_first_match(self, lead_in: int) -> "Lit":
        first = self.spans[0][0] if self.spans else 0
        if first <= 2 * lead_in:
            return self
        cut = self.text.find(" ", first - lead_in, first) + 1 or first - lead_in
        return Lit(f"… {self.text[cut:]}", tuple((a - cut + 2, b - cut + 2) for a, b in self.spans))
