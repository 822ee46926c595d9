"""Draft notes: what can be said about a turn without a language model."""

import math
import re
from collections import Counter
from collections.abc import Callable, Collection

from amem_desktop.domain.words import Word, noun_likeness, subject_words

KEYWORDS_A_DRAFT = 5
_CHARACTERS_READ = 6000
_SELF_STATEMENT = re.compile(r"\b(?:i['’]m|i am|my|i (?:have|hate|like|love|live|work))\b", re.I)
_SMALL_TALK_CHARACTERS = 120


def is_substantive(text: str, speakers: Collection[str]) -> bool:
    """Greetings and thanks stay searchable, but would only clutter the graph as notes."""
    if len(text) > _SMALL_TALK_CHARACTERS:
        return True
    subjects = {word.stem for word in subject_words(text, speakers)}
    return len(subjects) >= (1 if _SELF_STATEMENT.search(text) else 2)


def statistical_keywords(
    text: str, speakers: Collection[str], rarity: Callable[[str], float]
) -> tuple[str, ...]:
    """Words and two-word phrases, ranked by frequency here and `rarity` in the vault."""
    text = text[:_CHARACTERS_READ]
    words = [word for word in subject_words(text, speakers) if not word.text[0].isdigit()]
    counts = Counter(word.stem for word in words)
    weight = {
        word.stem: (1 + math.log(counts[word.stem])) * rarity(word.text) * noun_likeness(word)
        for word in words
    }
    phrases: dict[tuple[str, ...], str] = {}
    for word, following in zip(words, [*words[1:], None], strict=False):
        phrases.setdefault((word.stem,), _as_keyword(text, word, word))
        if following and text[word.stop : following.start] == " " and noun_likeness(following) == 1:
            phrases.setdefault((word.stem, following.stem), _as_keyword(text, word, following))

    def score(phrase: tuple[str, ...]) -> float:
        return sum(weight[stem] for stem in phrase) / math.sqrt(len(phrase))

    keywords: list[str] = []
    used: set[str] = set()
    # Of equals the later wins, since a phrase ends with its noun.
    for phrase in sorted(reversed(phrases), key=score, reverse=True):
        if len(keywords) < KEYWORDS_A_DRAFT and used.isdisjoint(phrase):
            keywords.append(phrases[phrase])
            used.update(phrase)
    return tuple(keywords)


def _as_keyword(text: str, first: Word, last: Word) -> str:
    """The words as written, less a capital that only marks the start of a sentence."""
    phrase = text[first.start : last.stop]
    opens_sentence = text[: first.start].rstrip(" ")[-1:] in ("", ".", "!", "?", "\n")
    return phrase.lower() if opens_sentence and phrase[1:].islower() else phrase
