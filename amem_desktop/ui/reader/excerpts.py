"""The text that the user has chosen in the reader, with where it is from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from amem_desktop.service.api import EngineApi
from amem_desktop.ui import wording
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.reader.rows import Rows
from amem_desktop.ui.reader.view import ReaderView


@dataclass(frozen=True)
class Excerpt:
    text: str
    turn_ids: tuple[int, ...]
    origin: str  # who said it, where and when


def with_excerpt(bridge: Bridge, view: ReaderView, use: Callable[[Excerpt], object]) -> None:
    """The selected text, or else the whole of the current turn as it is stored."""
    if (text := view.text) and view.selection:
        (first, start), (last, stop) = sorted(view.selection)
        shown = {
            row: block.text(start * (row == first), stop if row == last else None)
            for row in (first, last)
            if (block := text.block(row))
        }
        bridge.call(partial(_of_rows, text.rows, range(first, last + 1), shown), use)
    elif text and view.current is not None:
        bridge.call(partial(_of_turn, text.rows, view.current), use)


def _of_turn(rows: Rows, row: int, engine: EngineApi) -> Excerpt:
    turns = engine.conversations.turns([rows.turn_id(row)])
    return _excerpt(rows, range(row, row + 1), "".join(turn.text for turn in turns))


def _of_rows(rows: Rows, chosen: range, shown: dict[int, str], engine: EngineApi) -> Excerpt:
    """The rows between its two ends may never have been in view."""
    texts = shown if len(shown) == len(chosen) else rows.stored_texts(engine, chosen) | shown
    is_dialogue = rows.turn[chosen[0]] != rows.turn[chosen[-1]]
    named = {row for row in chosen if is_dialogue and (row == chosen[0] or rows.names_speaker[row])}
    lines = (f"{rows.speaker(row)}: " * (row in named) + texts[row].strip("\n") for row in chosen)
    return _excerpt(rows, chosen, "\n".join(lines))


def _excerpt(rows: Rows, chosen: range, text: str) -> Excerpt:
    turn_ids, time = tuple(dict.fromkeys(map(rows.turn_id, chosen))), rows.times[chosen[0]]
    speaker = rows.speaker(chosen[0]) if len(turn_ids) == 1 else ""
    origin = speaker, rows.transcript.title, "" if np.isnan(time) else wording.day_at(time)
    return Excerpt(text, turn_ids, ", ".join(filter(None, origin)))
