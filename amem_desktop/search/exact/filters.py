"""Which items a search may return. That is settled before any is ranked."""

from dataclasses import dataclass

import numpy as np

from amem_desktop.arrays import Ints, Mask
from amem_desktop.errors import InvalidRequestError
from amem_desktop.search.exact.matching import Matcher
from amem_desktop.search.exact.syntax import Filter, Operator, Request
from amem_desktop.text.finding.search_terms import required_terms
from amem_desktop.text.strings import one_line

_MYSELF = ("me", "i", "나")
_OWN_NAMES = ("", "you", "me", "user", "human")


@dataclass(frozen=True)
class Permitted:
    """What an agent may read."""

    keys: Ints
    described: Ints  # the notes whose tags owe nothing to a hidden one


def allowed(matcher: Matcher, request: Request, permitted: Permitted | None) -> Mask:
    """An item needs one value of each operator, and all of the phrases."""
    if request.problem:
        raise InvalidRequestError(request.problem)
    corpus, kept = matcher.corpus, matcher.readable.copy()
    for operator in {each.operator for each in request.filters}:
        wanted = [each for each in request.filters if each.operator is operator]
        masks = {each: _matching(matcher, each, permitted) for each in wanted}
        if included := [mask for each, mask in masks.items() if not each.excludes]:
            kept &= np.logical_or.reduce(included)
        for each in (each for each in wanted if each.excludes):
            kept &= ~masks[each]
    if request.days:
        start, stop = request.days.seconds
        kept &= (corpus.wall_clock >= start) & (corpus.wall_clock < stop)
    for phrase in request.phrases:
        kept &= matcher.with_phrase(phrase)
    for phrase in request.excluded_phrases:
        kept &= ~matcher.with_phrase(phrase, in_notes=False)
    for word in request.excluded_words:
        kept &= ~matcher.with_word(word)
    return kept


def _matching(matcher: Matcher, wanted: Filter, permitted: Permitted | None) -> Mask:
    name = one_line(wanted.value, 40)
    if wanted.operator is Operator.FROM:
        found, why = _said_by(matcher, wanted.value), f"Nobody is called “{name}”."
    elif wanted.operator is Operator.IN:
        found, why = _said_in(matcher, wanted.value), f"No conversation is called “{name}”."
    else:
        found, why = _tagged(matcher, wanted.value, permitted), f"No note has the tag “{name}”."
    if not (wanted.excludes or (found & matcher.readable).any()):
        raise InvalidRequestError(why)
    return found


def _said_by(matcher: Matcher, name: str) -> Mask:
    corpus, speakers = matcher.corpus, matcher.corpus.speakers
    if name.casefold() in _MYSELF:
        own = [n for n, each in speakers.texts.items() if each.casefold() in _OWN_NAMES]
        return np.isin(corpus.speaker, own)
    named: Mask = speakers.called(name, corpus.speaker[matcher.readable])[corpus.speaker]
    return named | (corpus.by_assistant & (name.casefold() == "assistant"))


def _said_in(matcher: Matcher, name: str) -> Mask:
    """By number, by title, or failing that by the name of the source, which agents never see."""
    corpus = matcher.corpus
    if name.startswith("#") and name[1:].isdecimal() and len(name) < 12:
        return np.equal(corpus.conversation, int(name[1:]) or -1)
    if not matcher.takes_starts:
        whole = corpus.titles.equal_to(name) & matcher.has_readable_title
        titled = whole if whole.any() else matcher.titles_with(required_terms(name))
        return corpus.in_conversations(titled)
    titled = corpus.titles.called(name, np.flatnonzero(matcher.has_readable_title))
    if not titled.any():
        titled = corpus.sources.called(name, corpus.conversation)
    return corpus.in_conversations(titled)


def _tagged(matcher: Matcher, tag: str, permitted: Permitted | None) -> Mask:
    note_ids = matcher.session.table(
        "SELECT id FROM live_notes WHERE list_contains([lower(tag) FOR tag IN tags], lower(?))",
        tag.removeprefix("#"),
    )["id"].to_numpy()
    if permitted:
        note_ids = np.intersect1d(note_ids, permitted.described)
    return matcher.corpus.among(matcher.note_index.items_of(note_ids))
