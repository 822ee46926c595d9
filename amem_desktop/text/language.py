"""Which languages a vault is in."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

import regex

_LETTER = r"\p{L}"
_OTHER_SCRIPT_LETTER = r"[^\P{L}\p{Latin}]"
_LEAST_OTHER_LETTERS = 0.2
_LEAST_IN_OTHER_SCRIPTS = 0.01
# Higher, since a language is guessed where a script is seen, and English models know a little.
_LEAST_IN_OTHER_LANGUAGES = 0.05
_LEAST_WORDS = 4
# Against English. Code, names and slang stay below 50, and a real sentence is above 300.
_LEAST_ODDS = 100
_NOT_ANOTHER_LANGUAGE = ("la", "pcm", "zxx")  # lorem ipsum, an English creole, and "no language"
# A word of prose stands between spaces, unlike most of what code and addresses hold.
_WORD = re.compile(r"(?<!\S)[¿¡(«“\"]?([^\W\d_]+(?:['’-][^\W\d_]+)*)[.,!?:)»”\"]*(?!\S)")
_ONLY_ENGLISH = re.compile(
    r"\b(?:the|and|you|your|that|this|with|have|what|from|they|would|about|it['’]s|I['’]m)\b",
    re.IGNORECASE,
)


def needs_multilingual_embedder(texts: Iterable[str]) -> bool:
    """True once a noticeable share of the texts is not in English."""
    texts = [text for text in texts if text]
    if not texts:
        return False
    if sum(map(is_in_other_script, texts)) >= _LEAST_IN_OTHER_SCRIPTS * len(texts):
        return True
    passages = _prose_passages(texts)
    doubtful = [passage for passage in passages if not _ONLY_ENGLISH.search(passage)]
    # A quotation or two in a small vault is not enough.
    least = max(_LEAST_IN_OTHER_LANGUAGES * len(passages), min(len(passages) / 2, 3), 1)
    return len(doubtful) >= least and sum(map(_is_other_language, doubtful)) >= least


def is_in_other_script(text: str) -> bool:
    """Whether more than a fifth of its letters are in a script other than Latin."""
    others = 0 if text.isascii() else len(regex.findall(_OTHER_SCRIPT_LETTER, text))
    return others > 0 and others > _LEAST_OTHER_LETTERS * len(regex.findall(_LETTER, text))


def is_in_other_script_sql(text: str) -> str:
    """The same test on an SQL expression. Counting is slow, so only mixed text is counted."""
    return rf"""CASE
        WHEN NOT regexp_matches({text}, '{_OTHER_SCRIPT_LETTER}') THEN false
        WHEN NOT regexp_matches({text}, '\p{{Latin}}') THEN true
        ELSE len(regexp_extract_all({text}, '{_OTHER_SCRIPT_LETTER}'))
            > {_LEAST_OTHER_LETTERS} * len(regexp_extract_all({text}, '{_LETTER}')) END"""


def _prose_passages(texts: list[str]) -> list[str]:
    """Each text's plain words. Texts that are too short to tell are read together."""
    passages, waiting = [], list[str]()
    for text in texts:
        words = _WORD.findall(text)
        if 2 * len(words) < len(text.split()):
            continue
        if sum(word.islower() for word in words) >= _LEAST_WORDS:
            passages.append(" ".join(words))
        elif any(word.islower() for word in words):  # or it is a greeting or a list of names
            waiting += words
        if len(waiting) >= 3 * _LEAST_WORDS:
            passages.append(" ".join(waiting))
            waiting = []
    return passages + [" ".join(waiting)] * (len(waiting) >= _LEAST_WORDS)


def _is_other_language(passage: str) -> bool:
    ranked = _identifier().rank(passage)
    language, chance = ranked[0]
    return language not in _NOT_ANOTHER_LANGUAGE and chance > _LEAST_ODDS * dict(ranked)["en"]


def unload_identifier() -> None:
    _identifier.cache_clear()


@cache
def _identifier() -> Any:
    """It takes a second and 120 MB, so it is loaded only for text that may not be English."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
