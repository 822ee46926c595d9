"""Making the chosen lines into numbered evidence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from amem_desktop.ask.evidence.lines import Line
from amem_desktop.ask.records import Evidence
from amem_desktop.notes.records import ItemId
from amem_desktop.text.passages import best_passage
from amem_desktop.text.strings import most_tokens

PASSAGE_CHARACTERS = 600
_MOST_TOKENS_A_PASSAGE = 420  # as `most_tokens` counts


@dataclass(frozen=True)
class Choice:
    line: Line
    passage: str = ""  # if the model is to read more than the line
    outdated: str = ""
    heading: str = ""


def passage_of(line: Line, query: str) -> str:
    """Korean may take several tokens a character, so it is cut shorter."""
    text = line.memory.text
    fitting = len(text) * _MOST_TOKENS_A_PASSAGE // max(most_tokens(text), 1)
    limit = max(min(fitting, PASSAGE_CHARACTERS), len(line.quote))
    start = max(text.find(line.quote), 0)
    passage = best_passage(text, query, limit, start)
    return (
        passage
        if line.quote in passage
        else best_passage(text[start : start + 2 * limit], line.quote, limit)
    )


def numbered(ranked: Sequence[Choice], scores: Mapping[ItemId, float]) -> tuple[Evidence, ...]:
    """In the order said, without the repeats that a chat imported twice would bring."""
    distinct: dict[tuple[str, str | None], Choice] = {}
    for choice in ranked:
        distinct.setdefault((choice.passage or choice.line.gist, choice.line.memory.time), choice)
    said = sorted(enumerate(distinct.values(), 1), key=lambda each: each[1].line.order)
    return tuple(
        Evidence(
            number,
            replace(choice.line.memory, text=choice.passage or choice.line.quote),
            place,
            scores.get(choice.line.memory.id),
            choice.outdated or choice.line.quote * choice.line.is_outdated,
            gist=choice.line.gist,
            is_brief=not choice.passage,
            heading=choice.heading,
        )
        for number, (place, choice) in enumerate(said, 1)
    )
