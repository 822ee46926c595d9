"""Choosing what to erase, and seeing what goes with it."""

from collections.abc import Callable, Mapping
from dataclasses import astuple
from functools import partial
from itertools import chain
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from amem_desktop.erasure.records import Erasure, Reach, Speaker
from amem_desktop.errors import AmemError
from amem_desktop.library.records import Conversation
from amem_desktop.service import maintenance
from amem_desktop.service.api import EngineApi
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.safety.maintenance_job import MaintenanceJob
from amem_desktop.ui.setup.controls import Segments
from amem_desktop.ui.widgets.basics import STRETCH, ElidedLabel, button, column, label, refill, row

_MOST_LISTED = 500
_ON_WORDS = tr("Turns and episodes that have them go whole. Your notes lose only the words.")

Choices = Mapping[str, Callable[[EngineApi], list[tuple[str, Erasure]]]]
"""For each further tab of the dialog, how to list its rows."""


class ChoosingDialog(Dialog):
    def __init__(
        self, parent: QWidget, bridge: Bridge, more: Choices, then: Callable[[Erasure], object]
    ) -> None:
        kinds = Segments([tr("Conversations"), tr("Speakers"), *map(local, more), tr("Words")], 0)
        words = QLineEdit(placeholderText=tr("Find"))
        words.setAccessibleName(tr("Find"))
        listing, rest = QListWidget(), label(role="secondary")
        listing.setAccessibleName(tr("What to erase"))
        listing.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        listing.setFixedHeight(280)
        go = button(tr("Preview…"), self._go_on, "primary")
        body = row(kinds, STRETCH), words, listing, row(rest, STRETCH)
        super().__init__(parent, tr("Erase for good"), *body, actions=(go,), width=600)
        self._kinds, self._words, self._rest, self.listing = kinds.group, words, rest, listing
        self._then = then
        self._rows: list[list[tuple[str, Erasure]]] = [[], [], *([] for _ in more)]
        self._listed: list[Erasure] = []
        go.setEnabled(False)
        listing.itemSelectionChanged.connect(lambda: go.setEnabled(bool(listing.selectedItems())))
        kinds.group.idClicked.connect(self._narrow)
        words.textChanged.connect(self._narrow)
        words.setFocus()
        bridge.call(partial(_choices, more), self._show)

    def _show(self, rows: list[list[tuple[str, Erasure]]]) -> None:
        self._rows = rows
        self._narrow()

    def _narrow(self) -> None:
        self.listing.clear()
        typed, kind = self._words.text().strip(), self._kinds.checkedId()
        is_phrase = kind == len(self._rows)
        self._words.setPlaceholderText(
            tr("A password, a name or other words") if is_phrase else tr("Find")
        )
        if is_phrase:
            found = [(tr("All that has “{}”", typed), Erasure(phrases=(typed,)))] if typed else []
        else:
            words = typed.casefold().split()
            found = [row for row in self._rows[kind] if all(w in row[0].casefold() for w in words)]
        self._listed = [erasure for _, erasure in found[:_MOST_LISTED]]
        for text, _ in found[:_MOST_LISTED]:
            QListWidgetItem(text, self.listing)
        hidden = len(found) - len(self._listed)
        hint = (
            tr("{} more; type to find them.", f"{hidden:,}")
            if hidden
            else tr("Ctrl or Shift selects several.")
        )
        self._rest.setText(_ON_WORDS if is_phrase else hint)
        if is_phrase:
            self.listing.selectAll()

    def _go_on(self) -> None:
        chosen = [astuple(self._listed[index.row()]) for index in self.listing.selectedIndexes()]
        self.accept()
        self._then(Erasure(*(tuple(chain(*field)) for field in zip(*chosen, strict=True))))


class ErasingDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        bridge: Bridge,
        vault: Path,
        start: Callable[[MaintenanceJob], object],
        erasure: Erasure,
    ) -> None:
        body = column(label(tr("Finding what goes with it…"), "secondary"))
        erase = button(tr("Erase for good"), self.accept, "danger")
        super().__init__(parent, tr("Erase this?"), body, actions=(erase,), width=560)
        self._body, self._erase = body, erase
        erase.setEnabled(False)
        job = MaintenanceJob(
            tr("Erasing"),
            partial(maintenance.erase, vault, erasure),
            tr("It is erased, from the backups too."),
            tr("It is still in the vault, though some backups may have lost it."),
        )
        self.accepted.connect(partial(start, job))
        bridge.call(lambda engine: engine.erasure.preview(erasure), self._show, self._on_failed)

    def _show(self, reach: Reach) -> None:
        refill(
            self._body,
            *(ElidedLabel(f"“{each}”", "secondary") for each in reach.examples),
            4,
            label(
                tr("This goes, and neither Undo nor a backup brings it back:"), "strong", wrap=True
            ),
            *(label(f"•  {local(line)}", wrap=True) for line in reach.lines),
            4,
            label(local(reach.caveat), "secondary", wrap=True),
        )
        self._erase.setEnabled(bool(reach.lines))
        self.fit_height()

    def _on_failed(self, error: AmemError) -> None:
        refill(self._body, label(local(error), "error", wrap=True))


def _choices(more: Choices, engine: EngineApi) -> list[list[tuple[str, Erasure]]]:
    conversations = engine.conversations.listed(with_undone=True)
    return [
        [(_of_conversation(c), Erasure((c.id,))) for c in conversations],
        [(_of_speaker(s), Erasure(speakers=(s.name,))) for s in engine.erasure.speakers()],
        *(rows(engine) for rows in more.values()),
    ]


def _of_conversation(stored: Conversation) -> str:
    about = counted(stored.turns, "turn"), one_line(stored.source, 40), tr("undone") * stored.undone
    return wording.joined(one_line(stored.title, 60), *about)


def _of_speaker(speaker: Speaker) -> str:
    counts = counted(speaker.turns, "turn"), counted(speaker.notes, "note")
    return wording.joined(one_line(speaker.name, 60), *counts)
