"""Draft notes: what can be said about a turn without a language model."""

import math
import re
from collections import Counter
from collections.abc import Callable, Collection
from functools import lru_cache

from amem_desktop.text.strings import HANGUL
from amem_desktop.text.words import Word, noun_likeness, subject_words

KEYWORDS_A_DRAFT = 5
_CHARACTERS_READ = 6000
_SELF_STATEMENT = re.compile(r"\b(?:i['’]m|i am|my|i (?:have|hate|like|love|live|work))\b", re.I)
_SMALL_TALK_CHARACTERS = 120
_BEFORE_VERB = re.compile(
    r"(?:\b(?:i|we|you|they|he|she|it|who|that|can|will|would|should|to|so|really|very|just|not|"
    r"be|been|am|is|are|was|were|feel|felt|how)|['’](?:m|re|ve|ll|d|t)|\b(?:it|that)['’]s) $",
    re.IGNORECASE,
)
_BEFORE_NOUN = re.compile(r"\b(?:a|an|the|my|our|your|his|her|their|this|these|of|about) $", re.I)


def is_substantive(text: str, speakers: Collection[str]) -> bool:
    """Greetings and thanks stay searchable, but would only clutter the graph as notes."""
    if len(text) > _SMALL_TALK_CHARACTERS:
        return True
    subjects = {word.stem for word in subject_words(text, speakers)}
    # Korean verbs are not among the subjects, so a noun stands for its verb too.
    is_one_enough = _SELF_STATEMENT.search(text) or any(map(HANGUL.match, subjects))
    return len(subjects) >= (1 if is_one_enough else 2)


def statistical_keywords(
    text: str, speakers: Collection[str], rarity: Callable[[str], float]
) -> tuple[str, ...]:
    """Words and two-word phrases, ranked by frequency here and `rarity` in the vault."""
    text = text[:_CHARACTERS_READ]
    words = [word for word in subject_words(text, speakers) if not word.text[0].isdigit()]
    counts = Counter(word.stem for word in words)
    as_noun = [noun_likeness(word) * _by_context(text, word) for word in words]
    weight: dict[str, float] = {}
    for word, likeness in zip(words, as_noun, strict=True):
        here = (1 + math.log(counts[word.stem])) * rarity(word.text) * likeness
        weight[word.stem] = max(here, weight.get(word.stem, 0))
    phrases: dict[tuple[str, ...], tuple[Word, Word]] = {}
    unfinished: set[tuple[str, ...]] = set()  # "slow Bach" of "slow Bach sonata"
    pair: tuple[str, ...] = ()
    for i, word in enumerate(words):
        phrases.setdefault((word.stem,), (word, word))
        if i and text[words[i - 1].stop : word.start] == " " and min(as_noun[i - 1 : i + 1]) >= 0.9:
            unfinished.add(pair)
            pair = words[i - 1].stem, word.stem
            phrases.setdefault(pair, (words[i - 1], word))
        else:
            pair = ()

    def score(phrase: tuple[str, ...]) -> float:
        total = sum(weight[stem] for stem in phrase) / math.sqrt(len(phrase))
        return total * (0.85 if phrase in unfinished else 1)

    keywords: list[str] = []
    used: set[str] = set()
    # Of equals the later wins, since a phrase ends with its noun.
    for phrase in sorted(phrases, key=score)[::-1]:
        if len(keywords) < KEYWORDS_A_DRAFT and used.isdisjoint(phrase):
            keywords.append(_as_keyword(text, *phrases[phrase]))
            used.update(phrase)
    return tuple(keywords)


def _by_context(text: str, word: Word) -> float:
    """How like a noun its use is, by the English word before it."""
    before = text[max(0, word.start - 12) : word.start]
    if len(word.text) <= 3 and before.rstrip(" /")[-1:].isdigit():  # a unit, such as km
        return 0.3
    return _after(before[before.rfind(" ", 0, -1) + 1 :])


@lru_cache(maxsize=20_000)
def _after(before: str) -> float:
    return 0.5 if _BEFORE_VERB.search(before) else 1.15 if _BEFORE_NOUN.search(before) else 1.0


def _as_keyword(text: str, first: Word, last: Word) -> str:
    """The words as written, less a capital that only marks the start of a sentence."""
    phrase = text[first.start : last.stop]
    opens_sentence = text[: first.start].rstrip(" ")[-1:] in ("", ".", "!", "?", "\n")
    return phrase.lower() if opens_sentence and phrase[1:].islower() else phrase
