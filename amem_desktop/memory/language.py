"""Which languages a vault is in."""

from collections.abc import Iterable

_LEAST_SHARE = 0.01
_LAST_LATIN = "\u024f"


def needs_multilingual_embedder(texts: Iterable[str]) -> bool:
    """True once a noticeable share of the texts is largely in a script other than Latin."""
    foreign = [is_foreign(text) for text in texts if text]
    return bool(foreign) and sum(foreign) >= _LEAST_SHARE * len(foreign)


def is_foreign(text: str) -> bool:
    letters = [character for character in text if character.isalpha()]
    return sum(letter > _LAST_LATIN for letter in letters) > 0.2 * len(letters)
