"""The words of a text that carry its meaning, in English and Korean."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

import tantivy

from amem_desktop.text.stop_words import SMALL_TALK_WORDS, STOP_WORDS
from amem_desktop.text.strings import HANGUL

LONGEST_WORD = 40
_URL = re.compile(r"https?://\S+")
_WORD = re.compile(r"[가-힣]+|[^\W가-힣]+(?:[-.'’][^\W가-힣]+)*[+#]*")
_CONTRACTION = re.compile(r"['’](?:s|m|d|re|ve|ll)$|^\w+['’]t$", re.IGNORECASE)
# Kiwi's tags for common and proper nouns, and for the suffixes that make a longer noun.
_NOUN_TAGS, _SUFFIX_TAG = ("NNG", "NNP"), "XSN"
_MEANINGLESS_SUFFIXES = ("들", "이")  # the plural, and what follows a name in 민준이


class Word(NamedTuple):
    text: str  # as written, less a contraction or particle
    stem: str
    start: int
    stop: int


def content_words(text: str) -> Iterator[Word]:
    for match in _WORD.finditer(_URL.sub(lambda url: " " * len(url.group()), text)):
        if word := _content_word(match.group()):
            yield Word(word[0], word[1], match.start(), match.start() + len(word[0]))


def stems(text: str) -> set[str]:
    return {word.stem for word in content_words(text)}


def without_contraction(word: str) -> str:
    """ "Mina's" leaves "Mina", and "don't" nothing."""
    return _CONTRACTION.sub("", word)


def stem_of(word: str) -> str:
    return "".join(_stemmer().analyze(word))


def subject_words(text: str, speakers: Collection[str]) -> Iterator[Word]:
    """The content words, less the speakers' names and the words of small talk."""
    is_name = speaker_name_test(tuple(speakers))
    for word in content_words(text):
        if not is_name(word.text) and word.text.casefold() not in SMALL_TALK_WORDS:
            yield word


@lru_cache(maxsize=64)
def speaker_name_test(speakers: tuple[str, ...]) -> Callable[[str], bool]:
    """It holds for a speaker's name and its short forms, such as Mel for Melanie."""
    names = {name for speaker in speakers for name in speaker.split()}
    folded = {name.casefold() for name in names}
    short = {n[:length] for n in names if n[0].isupper() for length in range(1, min(len(n), 40))}
    return lambda word: word in short or word.casefold() in folded


def noun_likeness(word: Word) -> float:
    return 0.6 if word.text.endswith(("ly", "ed", "ful", "ous")) else 1.0


@lru_cache(maxsize=100_000)
def _content_word(token: str) -> tuple[str, str] | None:
    if HANGUL.match(token):
        noun = korean_noun(token)[0]
        return (noun, noun) if noun else None
    word = without_contraction(token)
    folded = word.casefold()
    if folded in STOP_WORDS or len(word) > LONGEST_WORD or (len(word) < 2 and not word.isdigit()):
        return None
    return word, stem_of(folded)


@lru_cache(maxsize=100_000)
def korean_noun(token: str) -> tuple[str, bool]:
    """The word up to the end of its last noun, or "" if it has none: 고양이 of 고양이가, and 여행
    of 여행했어요. With it, whether it begins with a proper noun."""
    if token in STOP_WORDS or not 2 <= len(token) <= LONGEST_WORD:
        return "", False
    noun, parts = "", _korean_analyser().tokenize(token)
    for part in parts:
        is_suffix = part.tag == _SUFFIX_TAG and part.form not in _MEANINGLESS_SUFFIXES
        if part.tag in _NOUN_TAGS or (noun and is_suffix):
            noun = token[: part.end]
    return (noun, parts[0].tag == "NNP") if noun and noun not in STOP_WORDS else ("", False)


@cache
def _korean_analyser() -> Any:
    """It takes two seconds and 240 MB, so it is loaded only when a Korean word is met."""
    from kiwipiepy import Kiwi

    return Kiwi(num_workers=1, load_default_dict=False, load_typo_dict=False, load_multi_dict=False)


@cache
def _stemmer() -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.raw())
    return builder.filter(tantivy.Filter.stemmer("english")).build()
