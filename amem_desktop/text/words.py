"""The words of a text that carry its meaning, in English and Korean."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import tantivy

from amem_desktop.text.stop_words import SMALL_TALK_WORDS, STOP_WORDS
from amem_desktop.text.strings import HANGUL

LONGEST_WORD = 40
_URL = re.compile(r"https?://\S+")
_WORD = re.compile(r"[가-힣]+|[^\W가-힣]+(?:[-.'’][^\W가-힣]+)*[+#]*")
_CONTRACTION = re.compile(r"['’](?:s|m|d|re|ve|ll)$|^\w+['’]t$", re.IGNORECASE)
_PARTICLE = re.compile(
    "(?<=..)(?:들)?(?:에서는|에서도|으로는|이라는|에게는|입니다|이에요|이라고|에서|에게|한테|으로|부터|까지|처럼"
    "|보다|이랑|하고|에는|에도|이나|이야|예요|라는|은|는|이|가|을|를|에|의|와|과|도|만|로|랑)$"
    "|(?<=.)(?:에서|으로|을|를|은|에)$"
)
_VERB_OF_NOUN = re.compile(
    "(?<=..)(?:하[는고면기며려세시지게여다]|했|합니|해[요서야도줘]|[해할한]$|됐|되[는고었]).*"
)
_PREDICATE = re.compile(
    ".(?:니다|니까|[어아세네해지까데게래나고워려가와봐줘여라군]요|죠|[었았겠했였렸웠는있없좋같]."
    "|[는은]데|지만|[으려다하]면|[어아해면]서|려고|[을할될]까|[할을]게|거야|잖아|구나|[한된하이]다|[해어아]줘)$"
)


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
        noun = _korean_noun(token)
        return (noun, noun) if noun else None
    word = _CONTRACTION.sub("", token)
    folded = word.casefold()
    if folded in STOP_WORDS or len(word) > LONGEST_WORD or (len(word) < 2 and not word.isdigit()):
        return None
    return word, stem_of(folded)


def _korean_noun(token: str) -> str | None:
    """Strip a particle or the verb 하다, and drop other predicates. A rule of thumb."""
    if token in STOP_WORDS or len(token) < 2:
        return None
    noun = _VERB_OF_NOUN.sub("", token)
    if noun == token:
        noun = _PARTICLE.sub("", token)
    if noun == token and _PREDICATE.search(f" {token}"):
        return None
    return None if noun in STOP_WORDS else noun


@cache
def _stemmer() -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.raw())
    return builder.filter(tantivy.Filter.stemmer("english")).build()
