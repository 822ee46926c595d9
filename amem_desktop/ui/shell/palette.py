"""The palette under the search box: matches, completions, filters and commands."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from amem_desktop.ui.language import local, tr
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.shell.offers import QUESTION_MARKS, Entry, Offers
from amem_desktop.ui.state import COMMAND_PREFIXES, State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ClickableRow,
    ElidedLabel,
    column,
    label,
    refill,
    restyle,
    row,
)
from amem_desktop.ui.widgets.rich_text import LitLine

_LEAST_WIDTH = 560
_HINT = tr("Type to search or ask.   >  commands    #  tags    @  speakers")
_SYNTAX = tr('"a phrase"    -word    from:    in:    tag:    before:    after:    last 7 days')


class Palette(QFrame):
    """A child of the window and not a popup, so the keys and the input method stay in the box."""

    left = Signal()  # so the keys need another place

    def __init__(self, window: QWidget, box: QLineEdit, state: State, actions: Actions) -> None:
        super().__init__(window)
        self.setObjectName("floating")
        self.entries: list[Entry] = []
        self._box, self._state, self._actions = box, state, actions
        self._rows: list[ClickableRow] = []
        self._current = -1
        self._is_open = False
        self._unfinished = ""
        self._offers = Offers(state, actions, self.open)
        self.shows_matches = True  # not where the whole results are on the screen
        self.setLayout(body := column(gap=0, margins=4))
        self._body = body
        box.installEventFilter(self)
        box.textEdited.connect(self._on_typed)
        state.search_changed.connect(self._refresh)
        self._offers.arrived.connect(self._refresh)
        self.hide()

    @property
    def _typed(self) -> str:
        """With the Hangul syllable that stays in the input method until the next one begins."""
        text, cursor = self._box.text(), self._box.cursorPosition()
        return text[:cursor] + self._unfinished + text[cursor:]

    def open(self, text: str | None = None) -> None:
        self._box.setFocus()
        self._box.selectAll() if text is None else self._box.setText(text)
        self._on_typed()

    def dismiss(self) -> None:
        self._is_open = False
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.dismiss()
        elif event.type() == QEvent.Type.FocusIn:
            self._state.warm_up()
        elif isinstance(event, QInputMethodEvent):
            QTimer.singleShot(0, self, partial(self._on_composed, event.preeditString()))
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._on_key(event.key())
        return False

    def _on_key(self, key: int) -> bool:
        completion = next((e for e in self.entries[max(self._current, 0) :] if e.completes), None)
        if key == Qt.Key.Key_Down and not (self.shows_matches or self.isVisible()):
            self._actions.runner("results")()
        elif key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            if not self._is_open:
                self._on_typed()
            step = 1 if key == Qt.Key.Key_Down else -1
            self._mark((self._current + 1 + step) % (len(self.entries) + 1) - 1)
        elif key == Qt.Key.Key_Tab and completion and self.isVisible():
            self._run(completion)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            QGuiApplication.inputMethod().commit()
            text = self._box.text().strip()
            if self._is_open and self._current >= 0:
                self._run(self.entries[self._current])
            elif text.endswith(QUESTION_MARKS) and self._state.query:
                self._run(self._offers.question(text))
            elif self._state.query:
                self.dismiss()
                self._actions.runner(
                    "frame" if self._actions.commands["frame"].available() else "results"
                )()
        else:
            return False
        return True

    def _on_composed(self, unfinished: str) -> None:
        self._unfinished = unfinished
        self._state.search(self._typed)
        if unfinished:
            self._on_typed()

    def _on_typed(self) -> None:
        self._is_open = True
        self._current = 0 if self._box.text().startswith(COMMAND_PREFIXES) else -1
        self._refresh()

    def _refresh(self) -> None:
        if not self._is_open:
            return
        text, results = self._typed.lstrip(), self._state.results
        self.entries = self._offers.for_text(text, with_matches=self.shows_matches)
        self._rows = [self._row(entry) for entry in self.entries]
        is_awaited = bool(self._state.query) and (results is None or results.provisional)
        is_empty = not (self.entries or is_awaited) and (
            self.shows_matches or not self._state.query
        )
        is_completing = any(entry.completes for entry in self.entries)
        warning = (
            local(results.warning) if results and self.shows_matches and not is_completing else ""
        )
        remarks = [warning or tr("Nothing was found.") * is_empty] if text else [_HINT, _SYNTAX]
        footer = [row(ElidedLabel(each, "secondary"), margins=8) for each in remarks if each]
        self.hide()  # rows added to a visible panel are not measured until later
        refill(self._body, *self._rows, *footer)
        self._mark(min(self._current, len(self.entries) - 1))
        width = max(self._box.width(), _LEAST_WIDTH)
        corner = self._box.mapTo(self.window(), QPoint((self._box.width() - width) // 2, 0))
        self.setGeometry(
            corner.x(), corner.y() + self._box.height() + 4, width, self.sizeHint().height()
        )
        self.setVisible(bool(self._rows or footer))
        self.raise_()

    def _row(self, entry: Entry) -> ClickableRow:
        title = ElidedLabel(entry.title, "strong" if entry.gist else "")
        lines = column(
            row(title, STRETCH, label(entry.aside, "secondary")), gap=2, margins=(8, 6, 8, 6)
        )
        if entry.gist:
            lines.addWidget(LitLine(entry.gist))
        if entry.heading:
            lines.insertWidget(0, label(entry.heading.upper(), "section"))
        widget = ClickableRow(entry.title, lines, partial(self._run, entry))
        widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return widget

    def _mark(self, current: int) -> None:
        self._current = current
        for index, widget in enumerate(self._rows):
            if bool(widget.property("current")) != (index == current):
                restyle(widget, "current", index == current)
                widget.update()

    def _run(self, entry: Entry) -> None:
        if not entry.completes:
            self.dismiss()
            if entry.ends_search:
                self._box.clear()
            self._box.clearFocus()
            self.left.emit()
        entry.run()
