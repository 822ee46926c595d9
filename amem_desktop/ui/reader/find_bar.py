"""Finding words, or a date, in the conversation that is being read."""

from bisect import bisect_left
from datetime import date
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QWidget

from amem_desktop.service.api import EngineApi
from amem_desktop.text.date_ranges import DateReader
from amem_desktop.text.finding.sought import Sought
from amem_desktop.ui import wording
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.dialogs.dialog import typed_text
from amem_desktop.ui.language import tr
from amem_desktop.ui.reader.rows import Rows
from amem_desktop.ui.reader.view import ReaderView
from amem_desktop.ui.widgets.basics import ElidedLabel, button, row


class FindBar(QWidget):
    def __init__(self, bridge: Bridge, view: ReaderView) -> None:
        super().__init__()
        self._bridge, self._view = bridge, view
        self._finds_dates = False
        self._rows: list[int] = []
        self._index = 0
        self.box, self.status = QLineEdit(), ElidedLabel(role="secondary")
        self._steps = (
            button(tr("Previous (Shift+Enter)"), partial(self.step, -1), "icon", "caret-up"),
            button(tr("Next (Enter)"), partial(self.step, 1), "icon", "caret-down"),
        )
        close = button(tr("Close (Esc)"), self.dismiss, "icon", "x")
        self.setLayout(
            line := row(
                self.box, 4, self.status, *self._steps, close, gap=4, margins=(28, 0, 16, 8)
            )
        )
        line.setStretchFactor(self.box, 1)
        self.box.textChanged.connect(self._on_typed)
        self.box.returnPressed.connect(self._on_enter)
        self.hide()

    def open(self, *, for_dates: bool) -> None:
        if for_dates != self._finds_dates:
            self.box.clear()
        self._finds_dates = for_dates
        name = (
            tr("Go to a date, such as 14 March or 2024-06")
            if for_dates
            else tr("Find in this conversation")
        )
        self.box.setPlaceholderText(name)
        self.box.setAccessibleName(name)
        for step in self._steps:
            step.setVisible(not for_dates)
        self.show()
        self.box.setFocus()
        self.box.selectAll()
        self._on_typed(self.box.text())

    def dismiss(self) -> None:
        if self.isVisible():
            self.hide()
            self._view.sought = Sought()
            self._view.arrange()
            self._view.setFocus()

    def step(self, step: int) -> None:
        if self._rows and not self._view.step_within_row(step):
            self._go((self._index + step) % len(self._rows), 0 if step > 0 else -1)

    def _on_enter(self) -> None:
        if self._finds_dates:
            self._go_to_date(typed_text(self.box))
        else:
            self.step(
                -1 if QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            )

    def _on_typed(self, letters: str) -> None:
        self._rows = []
        self.status.clear()
        self._view.sought = Sought(letters="" if self._finds_dates else letters)
        self._view.arrange()
        if self._view.text and self._view.sought:
            rows = self._view.text.rows
            show = partial(self._on_found, rows, letters)
            self._bridge.call(
                partial(_rows_with, rows, letters), show, key="find in a conversation"
            )

    def _on_found(self, rows: Rows, letters: str, found: list[int]) -> None:
        view = self._view
        if view.text and view.text.rows is rows and letters == view.sought.letters:
            self._rows = found
            if found:
                start = view.current if view.current in [p.row for p in view.placed] else None
                self._go(
                    bisect_left(found, view.text.row if start is None else start) % len(found), 0
                )
            else:
                self.status.setText(tr("Not found"))

    def _go(self, index: int, match: int) -> None:
        self._index = index
        self._view.go_to(self._rows[index], match=match)
        self.status.setText(tr("{} of {}", f"{index + 1:,}", f"{len(self._rows):,}"))

    def _go_to_date(self, typed: str) -> None:
        rows = self._view.text.rows if self._view.text else None
        if rows is None or np.isnan(rows.times).all():
            self.status.setText(tr("It has no dates"))
            return
        last = wording.date_at(float(np.nanmax(rows.times))).date()
        if (days := DateReader(date.today(), last).whole(typed)) is None:
            self.status.setText(tr("That is not a date"))
            return
        found = rows.first_row_from(days.seconds[0])
        self.dismiss()
        self._view.go_to_end() if found is None else self._view.go_to(found, marks=False)


def _rows_with(rows: Rows, letters: str, engine: EngineApi) -> list[int]:
    turn_ids = engine.conversations.turns_with(rows.transcript.conversation_id, letters)
    return rows.having(
        engine, np.array(turn_ids, np.int64), lambda part: letters.lower() in part.lower()
    )
