"""A how-to is quoted with its code, since a small model would break the code in copying it."""

import re
from collections.abc import Sequence

from amem_desktop.ask.answering import citing
from amem_desktop.ask.evidence.lines import Line
from amem_desktop.ask.records import Claim, Exchange
from amem_desktop.text.passages import mentioned
from amem_desktop.text.words import stems

# A fenced block, or a paragraph up to the next one.
_BLOCK = re.compile(
    r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1[ \t]*$|\Z)|\S.*?(?=\n[ \t]*(?:\n|```|~~~)|\Z)",
    re.DOTALL | re.MULTILINE,
)
_HAS_STEPS = re.compile(r"^\s*(?:```|~~~|1[.)] )|`[^`\n]+`", re.MULTILINE)
_CHARACTERS, _LONGEST_TURN = 2400, 100_000


def answer(exchange: Exchange, lines: Sequence[Line]) -> Exchange | None:
    """From the best piece that has code or steps. A person's code is seldom the answer when an
    assistant has replied to it."""
    whole = {line.memory.id: line for line in lines}
    pieces = [
        (each, line)
        for each in exchange.evidence
        if _HAS_STEPS.search((line := whole[each.memory.id]).memory.text) and not each.is_brief
    ]
    if not pieces:
        return None
    evidence, line = min(
        pieces, key=lambda p: (p[0].superseded, not p[1].is_by_assistant, p[0].place)
    )
    text = _excerpt(line.memory.text[:_LONGEST_TURN], stems(exchange.query.text))
    claim = Claim(text, (evidence.number,), is_outdated=evidence.superseded)
    return citing.concluded(exchange, text, [claim], {evidence.number: line.quote})


def _excerpt(text: str, asked: set[str]) -> str:
    """Whole blocks: the code that has most of the question's words, with what leads up to it and
    as much as fits of what follows."""
    if len(text) <= _CHARACTERS:
        return text.strip()
    blocks = list(_BLOCK.finditer(text))

    def worth(place: int) -> tuple[bool, int, int]:
        with_lead = text[blocks[max(place - 1, 0)].start() : blocks[place].end()]
        return bool(blocks[place][1]), len(mentioned(asked, with_lead)), -place

    best = max(range(len(blocks)), key=worth)
    start = blocks[max(best - 1, 0)].start()
    ends = [each.end() for each in blocks[best + 1 :] if each.end() - start <= _CHARACTERS]
    return text[start : max([blocks[best].end(), *ends])].strip()
