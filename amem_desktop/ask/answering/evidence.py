"""Choosing what the model reads."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from amem_desktop.ask.answering.prompting import QUESTION_BYTES, as_read
from amem_desktop.ask.records import Evidence
from amem_desktop.notes.records import ItemId
from amem_desktop.search.reranking.records import SearchItem
from amem_desktop.text.passages import best_passage
from amem_desktop.text.strings import most_tokens
from amem_desktop.text.times import epoch_seconds

PIECES = 8
PASSAGE_CHARACTERS = 600
_ASKS_NOW = re.compile(
    r"(?<!from )\bnow\b|\b(?:currently|current|nowadays|these days|latest)\b|지금|요즘|현재",
    re.IGNORECASE,
)
_LOOKED_AT_FOR_NOW, _LATEST_PIECES, _STRONG_SHARE = 24, 4, 0.7
_MOST_UPDATES = 2
# The fewest pieces, and how far in final score more may trail the best before they only distract.
_BROAD, _NARROW = (4, 1.3), (3, 0.4)
_ASKS_WHEN = re.compile(
    r"^when\b|\b(?:what|which) (?:day|date|month|year)\b|언제|며칠", re.IGNORECASE
)
_MOST_TOKENS, _MOST_TOKENS_A_PIECE = (
    2300,
    420,
)  # as `most_tokens` counts; the first with the question


def leading(query: str, ranked: Sequence[tuple[ItemId, float]]) -> list[ItemId]:
    """The best items. Date questions get fewer, since a small model may copy any of their dates."""
    fewest, furthest = _NARROW if _ASKS_WHEN.search(query) else _BROAD
    return [
        item
        for place, (item, score) in enumerate(ranked[:PIECES])
        if place < fewest or ranked[0][1] - score <= furthest
    ]


def contenders_for_now(
    query: str, ranked: Sequence[tuple[ItemId, float]], judged: Mapping[ItemId, float]
) -> list[ItemId]:
    """For a question about the present, all that the judge rates nearly as high as its best."""
    if not _ASKS_NOW.search(query):
        return []
    scores = {item: judged[item] for item, _ in ranked[:_LOOKED_AT_FOR_NOW] if item in judged}
    return [item for item, score in scores.items() if score >= _STRONG_SHARE * max(scores.values())]


def latest(contenders: Sequence[SearchItem]) -> list[ItemId]:
    """An old statement often matches the question best, and a small model then repeats it. The
    best match stays only if it is among the latest. Their order is kept."""
    kept = sorted(contenders, key=_when_said)[-_LATEST_PIECES:]
    return [each.id for each in contenders if each in kept]


def with_updates(best: Sequence[ItemId], updates: Mapping[ItemId, ItemId]) -> list[ItemId]:
    """Each item, followed by what a link says has updated it."""
    added = [item for item in best if updates.get(item, item) not in best][:_MOST_UPDATES]
    chosen = (
        each for item in best for each in ((item, updates[item]) if item in added else (item,))
    )
    return list(dict.fromkeys(chosen))[:PIECES]


def in_time_order(
    query: str,
    ranked: Sequence[SearchItem],
    scores: Mapping[ItemId, float],
    updates: Mapping[ItemId, ItemId],
    replaced: Collection[ItemId],
) -> tuple[Evidence, ...]:
    """As many as fit the prompt, without the repeats that a chat imported twice would bring."""
    fitting: dict[str, SearchItem] = {}
    room = _MOST_TOKENS - 2 * min(most_tokens(query), QUESTION_BYTES)
    for memory in (_shortened(each, query, place) for place, each in enumerate(ranked)):
        line = as_read(memory)
        if line not in fitting and most_tokens(line) <= room:
            fitting[line] = memory
            room -= most_tokens(line)
    places = {memory.id: place for place, memory in enumerate(fitting.values(), 1)}
    said = sorted(fitting.values(), key=_when_said)
    return tuple(
        Evidence(
            number,
            m,
            places[m.id],
            scores.get(m.id),
            updates.get(m.id) in places or m.id in replaced,
        )
        for number, m in enumerate(said, 1)
    )


def _shortened(memory: SearchItem, query: str, place: int) -> SearchItem:
    """Korean may take several tokens a character. The best gets the most room."""
    tokens = _MOST_TOKENS_A_PIECE * (1 if place else 2)
    limit = len(memory.text) * tokens // max(most_tokens(memory.text), 1)
    return replace(memory, text=best_passage(memory.text, query, limit))


def _when_said(memory: SearchItem) -> tuple[float, int]:
    return epoch_seconds(memory.time) or 0, memory.id.number
