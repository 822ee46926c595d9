"""How a text is spelled for the keyword index, so that words are found in any script."""

import re
from functools import cache, lru_cache

import regex
import tantivy

from amem_desktop.text.strings import HANGUL

_CHINESE_OR_JAPANESE = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
_THAI_LAO_BURMESE_OR_KHMER = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff"
_WITHOUT_SPACES = f"[{_CHINESE_OR_JAPANESE}{_THAI_LAO_BURMESE_OR_KHMER}]"
UNSPACED = re.compile(f"{HANGUL.pattern}|[ㄱ-ㅣ]+|{_WITHOUT_SPACES}+")
"""A run in a script that has no spaces, or that attaches particles to its words."""
_NO_LETTER = regex.compile(r"[^\p{Alphabetic}\p{N}]")  # as a tone mark, which would end a term
_PARTICLE = re.compile(
    r"들?(?:(?:에서|에게|한테|으로|까지|부터|보다|처럼|이랑|하고|[에로와과랑])[는도만의서]?"
    r"|이[라나야다]|이?에요|예요|입니다|[은는이가을를의도만야])"
)
_LONGEST_PARTICLE = 5
_JOINED = regex.compile(r"[\p{L}\p{M}\p{N}](?:\S*[\p{L}\p{M}\p{N}])?[+#]*")


def in_pieces(text: str) -> str:
    """Unspaced runs become their pairs of letters. `여행을` is `여 여행 행을`, which `여행`
    matches, and `집에` is found by `집`. In Chinese and Japanese one character can be a word."""
    return text if text.isascii() else UNSPACED.sub(lambda run: _pieces(run.group()), text)


def in_whole_words(text: str) -> str:
    """A Korean word is there with its particle and without."""
    return text if text.isascii() else UNSPACED.sub(lambda run: _wholes(run.group()), text)


def without_particles(word: str) -> list[str]:
    """Each way to take a particle off a Korean word, the shortest rest first. Only a dictionary
    could tell that `결과는` is `결과` and not `결`."""
    ends = range(max(len(word) - _LONGEST_PARTICLE, 1), len(word)) if HANGUL.fullmatch(word) else ()
    return [word[:end] for end in ends if _PARTICLE.fullmatch(word, end)]


def korean_stem(word: str) -> str:
    """The word without its particle, if two syllables or more are left."""
    return next((stem for stem in without_particles(word) if len(stem) > 1), word)


def typed_words(text: str) -> list[str]:
    """What stands between spaces, less the punctuation around it: `user_id` is one word."""
    return [str(word) for word in _JOINED.findall(text)]


def stemmed_terms(text: str) -> list[str]:
    return analyzer(stems=True).analyze(in_pieces(text))


def required_terms(word: str) -> list[str]:
    """Those that a text has if it has the word, in whatever form and even inside a longer run."""

    def needed(run: re.Match[str]) -> str:
        letters = korean_stem(_NO_LETTER.sub("", run.group()))
        return f" {' '.join(_pairs(letters) or [letters])} "

    return analyzer(stems=True).analyze(UNSPACED.sub(needed, word))


def written_terms(text: str) -> list[str]:
    """Those that a text has if it has these very words. Unspaced scripts have none."""
    spaced = UNSPACED.sub(lambda run: f" {run.group() * bool(HANGUL.match(run.group()))} ", text)
    return analyzer(stems=False).analyze(spaced)


def phrase_terms(phrase: str) -> list[str]:
    """Those that a text has if it has the phrase. That may begin or end inside an unspaced run."""
    pairs = UNSPACED.sub(lambda run: f" {' '.join(_pairs(_NO_LETTER.sub('', run[0])))} ", phrase)
    return analyzer(stems=True).analyze(pairs)


@cache
def analyzer(*, stems: bool) -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    builder = builder.filter(tantivy.Filter.lowercase()).filter(tantivy.Filter.ascii_fold())
    return (builder.filter(tantivy.Filter.stemmer("english")) if stems else builder).build()


@lru_cache(maxsize=50_000)
def _pieces(run: str) -> str:
    if HANGUL.match(run):
        return " ".join(["", run[0], *_pairs(run), ""])
    letters = _NO_LETTER.sub("", run)
    singles = re.findall(f"[{_CHINESE_OR_JAPANESE}]", letters) or letters[:1]
    return " ".join(["", *singles, *_pairs(letters), ""])


@lru_cache(maxsize=50_000)
def _wholes(run: str) -> str:
    return " ".join(["", run, *without_particles(run), ""]) if HANGUL.match(run) else " "


def _pairs(letters: str) -> list[str]:
    return [letters[i : i + 2] for i in range(len(letters) - 1)]
