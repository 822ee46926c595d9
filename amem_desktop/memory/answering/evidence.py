"""Choosing what the model reads."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from amem_desktop.domain.answers import Evidence
from amem_desktop.domain.relevance import Memory
from amem_desktop.domain.text import most_tokens
from amem_desktop.domain.times import epoch_seconds
from amem_desktop.memory.answering.prompting import QUESTION_BYTES, as_read
from amem_desktop.memory.retrieval.passages import best_passage

PIECES = 8
PASSAGE_CHARACTERS = 600
_MOST_UPDATES = 2
_FEWEST_PIECES = 4
_FURTHEST_BEHIND = 1.3  # in final score; what trails the best by more only distracts
_MOST_TOKENS, _MOST_TOKENS_A_PIECE = (
    2300,
    420,
)  # as `most_tokens` counts; the first with the question


def leading(ranked: Sequence[tuple[int, float]]) -> list[int]:
    return [
        key
        for place, (key, score) in enumerate(ranked[:PIECES])
        if place < _FEWEST_PIECES or ranked[0][1] - score <= _FURTHEST_BEHIND
    ]


def with_updates(best: Sequence[int], updates: Mapping[int, int]) -> list[int]:
    """Each key, followed by what a link says has updated it."""
    added = [key for key in best if updates.get(key, key) not in best][:_MOST_UPDATES]
    chosen = (each for key in best for each in ((key, updates[key]) if key in added else (key,)))
    return list(dict.fromkeys(chosen))[:PIECES]


def in_time_order(
    query: str, ranked: Sequence[Memory], scores: Mapping[int, float], updates: Mapping[int, int]
) -> tuple[Evidence, ...]:
    """As many as fit the prompt, without the repeats that a chat imported twice would bring."""
    fitting: dict[str, Memory] = {}
    room = _MOST_TOKENS - 2 * min(most_tokens(query), QUESTION_BYTES)
    for memory in (_shortened(each, query) for each in ranked):
        line = as_read(memory)
        if line not in fitting and most_tokens(line) <= room:
            fitting[line] = memory
            room -= most_tokens(line)
    places = {memory.key: place for place, memory in enumerate(fitting.values(), 1)}
    said = sorted(fitting.values(), key=lambda each: (epoch_seconds(each.time) or 0, abs(each.key)))
    return tuple(
        Evidence(number, m, places[m.key], scores.get(m.key), updates.get(m.key) in places)
        for number, m in enumerate(said, 1)
    )


def _shortened(memory: Memory, query: str) -> Memory:
    """Korean may take several tokens a character."""
    limit = len(memory.text) * _MOST_TOKENS_A_PIECE // max(most_tokens(memory.text), 1)
    return replace(memory, text=best_passage(memory.text, query, limit))
