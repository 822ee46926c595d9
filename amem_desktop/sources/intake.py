"""Read the files of an import and find what is new in them, without storing anything."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from amem_desktop.errors import UnreadableLogError
from amem_desktop.sources.erased_filter import ErasedFilter
from amem_desktop.sources.formats.log_format import LogItem
from amem_desktop.sources.previews import ImportOptions, ImportPreview, PreviewedConversation
from amem_desktop.sources.records import (
    ColumnQuestion,
    DateQuestion,
    ImportReceipt,
    LoggedConversation,
    Skipped,
)
from amem_desktop.sources.repeats.deduplicator import Deduplicator, IdentifiedTurn, key_of
from amem_desktop.sources.repeats.known import KnownConversation
from amem_desktop.text.strings import one_line
from amem_desktop.text.times import wall_clock_seconds


@dataclass(frozen=True)
class Arrival:
    logged: LoggedConversation
    known: KnownConversation
    new_turns: list[IdentifiedTurn]
    path: Path  # the one that was chosen, which may be a folder
    handle: str


class Intake:
    def __init__(
        self,
        logs: Sequence[tuple[Path, Iterable[LogItem]]],
        options: ImportOptions,
        deduplicator: Deduplicator,
        erased: ErasedFilter,
    ) -> None:
        self.wikilinks: set[tuple[int, int]] = set()  # between conversations
        self._logs, self._options, self._deduplicator = logs, options, deduplicator
        self._erased = erased
        self._formats: dict[str, None] = {}
        self._conversation_ids: set[int] = set()
        self._turns = self._added = 0
        self._skipped: list[Skipped] = []
        self._dates: list[DateQuestion] = []
        self._tables: list[ColumnQuestion] = []

    def arrivals(self) -> Iterator[Arrival]:
        left_out = set(self._options.left_out)
        for number, (path, items) in enumerate(self._logs):
            file: str | None = None
            ids: dict[str | None, int] = {}
            linked: list[tuple[int, str]] = []
            for logged in self._conversations(items):
                if logged.file != file:
                    file = logged.file
                    self._deduplicator.begin_file()
                if (handle := f"{number}:{file}:{key_of(logged)}") in left_out:
                    continue
                self._formats[logged.format] = None
                own_key, logged = logged.key, self._erased.cleared(logged, key_of(logged))
                if not logged.turns:
                    continue
                known, new_turns = self._deduplicator.admit(logged)
                self._conversation_ids.add(known.id)
                self._turns += len(logged.turns)
                self._added += len(new_turns)
                ids[own_key] = known.id
                linked += [(known.id, key) for key in logged.links_to]
                yield Arrival(logged, known, new_turns, path, handle)
            self.wikilinks |= {(i, ids[key]) for i, key in linked if ids.get(key, i) != i}

    def preview(self) -> ImportPreview:
        listed: dict[str, PreviewedConversation] = {}
        for arrival in self.arrivals():
            logged, handle = arrival.logged, arrival.handle
            so_far = listed.get(handle) or PreviewedConversation(
                handle, one_line(logged.title, 120), 0, 0, None, None
            )
            times = [
                so_far.first,
                so_far.last,
                *(wall_clock_seconds(turn.time) for turn in logged.turns),
            ]
            known = [time for time in times if time is not None]
            listed[handle] = replace(
                so_far,
                turns=so_far.turns + len(logged.turns),
                new=so_far.new + len(arrival.new_turns),
                first=min(known, default=None),
                last=max(known, default=None),
            )
        return ImportPreview(
            ", ".join(self._formats),
            tuple(listed.values()),
            (*self._erased.report(), *self._skipped),
            tuple(self._dates),
            tuple(self._tables),
            self._erased.turns,
        )

    def receipt(self, *, may_be_empty: bool = False) -> ImportReceipt:
        """A file with an open question is skipped, and if there is no other, that is an error."""
        unanswered = [*map(_about_dates, self._dates)]
        unanswered += [_about_columns(table) for table in self._tables if table.unsure]
        if not (self._turns or self._erased.turns or may_be_empty):
            why = f"Cannot import {unanswered[0].where}: {unanswered[0].why}." if unanswered else ""
            raise UnreadableLogError(why or "Every conversation was left out.")
        return ImportReceipt(
            format=", ".join(self._formats),
            conversations=len(self._conversation_ids),
            turns=self._turns,
            added=self._added,
            duplicates=self._turns - self._added,
            skipped=(*unanswered, *self._erased.report(), *self._skipped),
        )

    def _conversations(self, items: Iterable[LogItem]) -> Iterator[LoggedConversation]:
        for item in items:
            if isinstance(item, Skipped):
                self._skipped.append(item)
            elif isinstance(item, DateQuestion):
                self._dates.append(item)
            elif isinstance(item, ColumnQuestion):
                self._tables.append(item)
            else:
                yield item


def _about_dates(question: DateQuestion) -> Skipped:
    readings = " or ".join(
        f"{time[:10]} (--date-order {order})" for order, time in question.readings.items()
    )
    return Skipped(
        question.where, f"its dates are ambiguous, as “{question.example}” may be {readings}"
    )


def _about_columns(question: ColumnQuestion) -> Skipped:
    return Skipped(
        question.where,
        f"it is unclear what its columns hold ({one_line(', '.join(question.headings), 120)}); "
        "name them with --text-column, --speaker-column and --time-column",
    )
