"""How exactly each item matches a request, and what to suggest when none does."""

import re

import numpy as np

from amem_desktop.arrays import Ints
from amem_desktop.search.exact.matching import Exactness, Matcher
from amem_desktop.search.exact.syntax import Request, without
from amem_desktop.search.query import ParsedQuery
from amem_desktop.search.records import SearchOptions, Signal
from amem_desktop.search.timing import nearness_to_periods
from amem_desktop.text.finding.search_terms import typed_words

_SHORTEST_TYPO = 4


def exactness_of(
    matcher: Matcher, request: Request, query: ParsedQuery, options: SearchOptions
) -> tuple[Ints, list[str], bool]:
    """With it the words to light, and whether the query only names a period."""
    corpus = matcher.corpus
    if not options.has_syntax or Signal.KEYWORDS not in options.signals:
        return np.zeros(len(corpus), np.int64), [], False
    if request.is_prose:
        levels = matcher.with_sentence(request.text.strip(" ?？.")) * np.int64(Exactness.AS_WRITTEN)
        levels[matcher.with_title(request.text)] = Exactness.TITLE
        return levels, list(query.words), False
    words = matcher.completed(request.loose, is_being_typed=options.is_being_typed)
    wordless = Exactness.AS_WRITTEN * bool(request.phrases)
    levels = matcher.exactness(words) if words else np.full(len(corpus), wordless, np.int64)
    if not (words or request.phrases):  # such as an emoji
        levels[matcher.with_phrase(request.text)] = Exactness.AS_WRITTEN
    levels[matcher.with_title(request.text)] = Exactness.TITLE
    undated = words
    if query.periods and words:
        rest = without(request.loose, (period.at for period in query.periods))
        undated = {word: forms for word, forms in words.items() if word in typed_words(rest)}
        in_period = nearness_to_periods(corpus, query.periods) == 1
        fits = in_period & (matcher.exactness(undated) > 0 if undated else True)
        levels = np.maximum(levels, fits * Exactness.AROUND)
    lit = [form for forms in words.values() for form in forms]
    return levels, lit, bool(words and not (undated or request.phrases))


def without_typos(text: str, request: Request, matcher: Matcher) -> str:
    respelled = text
    for word in typed_words(request.loose):
        could_be_a_typo = word.isalpha() and len(word) >= (_SHORTEST_TYPO if word.isascii() else 2)
        is_unknown = could_be_a_typo and not matcher.with_word(word).any()
        if is_unknown and (better := matcher.lookup.respelled(word.lower())):
            respelled = re.sub(rf"(?<![\w:]){word}\b", better, respelled)
    return respelled if respelled != text else ""
