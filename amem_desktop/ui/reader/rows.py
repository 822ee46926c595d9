"""A transcript as rows, and their text as it is needed. None of this runs on the GUI thread."""

from collections.abc import Callable

import numpy as np

from amem_desktop.arrays import Floats, Ints
from amem_desktop.library.transcript import Transcript
from amem_desktop.service.api import EngineApi
from amem_desktop.sources.formats.common.insertions import is_heading
from amem_desktop.text.wall_clock import DAY
from amem_desktop.ui.reader.markup import Markup, in_parts, marked_up, with_attachments

_CHARACTERS_A_ROW = 6000  # more could not be laid out within a frame
_PAUSE_SECONDS = 600
_LONG_TURNS_KEPT = 4


class Rows:
    """A row is a turn, or a part of a long one."""

    def __init__(self, transcript: Transcript) -> None:
        self.transcript = transcript
        self.parts: Ints = np.maximum(-(-transcript.lengths // _CHARACTERS_A_ROW), 1)  # by turn
        self.first_row: Ints = np.cumsum(self.parts) - self.parts
        self.turn: Ints = np.repeat(np.arange(len(self.parts)), self.parts)  # by row, as all below
        self.lengths: Ints = (transcript.lengths // self.parts)[self.turn]
        self.begins_turn = np.diff(self.turn, prepend=-1) != 0
        self.times: Floats = transcript.wall_clock[self.turn]
        dated = np.flatnonzero(~np.isnan(self.times))
        self.begins_day = np.zeros(len(self), bool)
        self.begins_day[dated] = np.diff(self.times[dated] // DAY, prepend=np.nan) != 0
        changes_speaker = np.diff(transcript.speaker[self.turn], prepend=-1) != 0
        follows_pause = np.diff(self.times, prepend=np.nan) > _PAUSE_SECONDS
        self.names_speaker = changes_speaker | follows_pause | self.begins_day
        # As in an assistant's own app, what it was asked stands out.
        has_assistant = bool(transcript.by_assistant.any())
        self.in_bubble = (~transcript.by_assistant & (self.parts == 1))[self.turn] & has_assistant
        self._long_turns: dict[int, list[str]] = {}

    def __len__(self) -> int:
        return len(self.turn)

    def turn_id(self, row: int) -> int:
        return int(self.transcript.turn_ids[self.turn[row]])

    def speaker(self, row: int) -> str:
        return self.transcript.speakers[self.transcript.speaker[self.turn[row]]]

    def row_of(self, turn_id: int) -> int | None:
        [position] = self.transcript.positions(np.array([turn_id]))
        return int(self.first_row[position]) if position >= 0 else None

    def first_row_from(self, wall_clock: float) -> int | None:
        later = np.flatnonzero(self.times >= wall_clock)
        return int(later[0]) if len(later) else None

    def markups(self, engine: EngineApi, rows: list[int]) -> dict[int, Markup]:
        texts = self._texts(engine, sorted({int(self.turn[row]) for row in rows}))
        found = ((row, int(self.turn[row])) for row in rows)
        is_markdown = self.transcript.by_assistant | self.transcript.is_markdown
        markups = {
            row: marked_up(texts[turn][row - self.first_row[turn]], is_markdown=is_markdown[turn])
            for row, turn in found
        }
        carriers = {
            self.turn_id(row): row
            for row in rows
            if self.begins_turn[row] and self.transcript.has_files[self.turn[row]]
        }
        shown = engine.attachments.of_turns([*carriers]) if carriers else []
        for turn_id, row in carriers.items():
            attached = [each for each in shown if each.attachment.turn_id == turn_id]
            is_bare = all(map(is_heading, texts[self.turn[row]][0].split("\n")))
            markups[row] = with_attachments(Markup("") if is_bare else markups[row], attached)
        return markups

    def stored_texts(self, engine: EngineApi, rows: range) -> dict[int, str]:
        texts = self._texts(engine, sorted(set(self.turn[rows].tolist())))
        return {row: texts[self.turn[row]][row - self.first_row[self.turn[row]]] for row in rows}

    def having(self, engine: EngineApi, turn_ids: Ints, test: Callable[[str], object]) -> list[int]:
        """The rows of these turns, ascending. Of a long turn, the parts that pass the test."""
        turns = self.transcript.positions(turn_ids)
        turns = turns[turns >= 0]
        rows: list[int] = self.first_row[turns[self.parts[turns] == 1]].tolist()
        for turn, parts in self._texts(engine, turns[self.parts[turns] > 1].tolist()).items():
            passing = [index for index, part in enumerate(parts) if test(part)]
            rows += [int(self.first_row[turn]) + index for index in passing or [0]]
        return sorted(rows)

    def _texts(self, engine: EngineApi, turns: list[int]) -> dict[int, list[str]]:
        kept = self._long_turns
        texts = {turn: kept[turn] for turn in turns if turn in kept}
        missing = {int(self.transcript.turn_ids[t]): t for t in turns if t not in texts}
        said = (
            {each.id: each.text for each in engine.conversations.turns([*missing])}
            if missing
            else {}
        )
        for turn_id, turn in missing.items():
            texts[turn] = in_parts(said.get(turn_id, ""), int(self.parts[turn]))
        long = [*kept.items(), *((turn, parts) for turn, parts in texts.items() if len(parts) > 1)]
        self._long_turns = dict(long[-_LONG_TURNS_KEPT:])
        return texts
