"""Choosing what to erase, and seeing what goes with it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from amem_desktop.domain.erasure import Erasure, Reach, Speaker, StoredConversation
from amem_desktop.domain.errors import AmemError
from amem_desktop.domain.text import counted, one_line
from amem_desktop.service import upkeep
from amem_desktop.ui import wording
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.safety.upkeep import Upkeep
from amem_desktop.ui.setup.controls import Segments
from amem_desktop.ui.widgets.basics import STRETCH, ElidedLabel, button, column, label, refill, row

_MOST_LISTED = 500


class ChoosingDialog(Dialog):
    def __init__(self, parent: QWidget, bridge: Bridge, then: Callable[[Erasure], object]) -> None:
        kinds, words = Segments(["Conversations", "Speakers"], 0), QLineEdit(placeholderText="Find")
        words.setAccessibleName("Find")
        listing, rest = QListWidget(), label(role="secondary")
        listing.setAccessibleName("What to erase")
        listing.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        listing.setFixedHeight(280)
        go = button("Preview…", self._go_on, "primary")
        body = row(kinds, words), listing, row(rest, STRETCH)
        super().__init__(parent, "Erase for good", *body, actions=(go,), width=600)
        self._kinds, self._words, self._rest, self.listing = kinds.group, words, rest, listing
        self._then = then
        self._rows: list[list[tuple[str, int | str]]] = [[], []]
        self._listed: list[int | str] = []
        go.setEnabled(False)
        listing.itemSelectionChanged.connect(lambda: go.setEnabled(bool(listing.selectedItems())))
        kinds.group.idClicked.connect(self._narrow)
        words.textChanged.connect(self._narrow)
        words.setFocus()
        bridge.call(lambda e: (e.erasure.conversations(), e.erasure.speakers()), self._show)

    def _show(self, loaded: tuple[list[StoredConversation], list[Speaker]]) -> None:
        conversations, speakers = loaded
        self._rows = [
            [(_of_conversation(each), each.id) for each in conversations],
            [(_of_speaker(each), each.name) for each in speakers],
        ]
        self._narrow()

    def _narrow(self) -> None:
        words, rows = self._words.text().casefold().split(), self._rows[self._kinds.checkedId()]
        found = [each for each in rows if all(word in each[0].casefold() for word in words)]
        self.listing.clear()
        self._listed = [key for _, key in found[:_MOST_LISTED]]
        for text, _ in found[:_MOST_LISTED]:
            QListWidgetItem(text, self.listing)
        hidden = len(found) - len(self._listed)
        self._rest.setText(
            f"{hidden:,} more; type to find them." if hidden else "Ctrl or Shift selects several."
        )

    def _go_on(self) -> None:
        keys = [self._listed[index.row()] for index in self.listing.selectedIndexes()]
        self.accept()
        self._then(
            Erasure(
                tuple(key for key in keys if isinstance(key, int)),
                tuple(key for key in keys if isinstance(key, str)),
            )
        )


class ErasingDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        bridge: Bridge,
        vault: Path,
        start: Callable[[Upkeep], object],
        erasure: Erasure,
    ) -> None:
        body = column(label("Finding what goes with it…", "secondary"))
        erase = button("Erase for good", self.accept, "danger")
        super().__init__(parent, "Erase this?", body, actions=(erase,), width=560)
        self._body, self._erase = body, erase
        erase.setEnabled(False)
        job = Upkeep(
            "Erasing",
            partial(upkeep.erase, vault, erasure),
            "It is erased, from the backups too.",
            "It is still in the vault, though some backups may have lost it.",
        )
        self.accepted.connect(partial(start, job))
        bridge.call(lambda engine: engine.erasure.preview(erasure), self._show, self._on_failed)

    def _show(self, reach: Reach) -> None:
        refill(
            self._body,
            *(ElidedLabel(f"“{each}”", "secondary") for each in reach.examples),
            4,
            label("This goes, and neither Undo nor a backup brings it back:", "strong", wrap=True),
            *(label(f"•  {line}", wrap=True) for line in reach.lines),
            4,
            label(reach.caveat, "secondary", wrap=True),
        )
        self._erase.setEnabled(True)
        self.fit_height()

    def _on_failed(self, error: AmemError) -> None:
        refill(self._body, label(str(error), "error", wrap=True))


def _of_conversation(stored: StoredConversation) -> str:
    about = counted(stored.turns, "turn"), one_line(stored.source, 40), "undone" * stored.undone
    return wording.joined(one_line(stored.title, 60), *about)


def _of_speaker(speaker: Speaker) -> str:
    counts = counted(speaker.turns, "turn"), counted(speaker.notes, "note")
    return wording.joined(one_line(speaker.name, 60), *counts)
