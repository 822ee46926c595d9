"""The palette under the search box: notes as they are found, filters and commands."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from amem_desktop.maps.records import FacetKind
from amem_desktop.search.records import Hit
from amem_desktop.text.prose import plain_line
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.shell.actions import Actions, native_keys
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

_MOST_ROWS = 12
_HITS = 4
_OTHERS_BESIDE_HITS = 2
_LEAST_WIDTH = 460
_QUESTION_MARKS = ("?", "？")
_HINT = "Type to search or ask.   >  commands    #  tags    @  speakers"


@dataclass(frozen=True)
class Entry:
    title: str
    aside: str
    run: Callable[[], object]
    gist: str = ""
    ends_search: bool = True


class Palette(QFrame):
    """A child of the window and not a popup, so the keys and the input method stay in the box."""

    def __init__(self, window: QWidget, box: QLineEdit, state: State, actions: Actions) -> None:
        super().__init__(window)
        self.setObjectName("floating")
        self.entries: list[Entry] = []
        self._box, self._state, self._actions = box, state, actions
        self._rows: list[ClickableRow] = []
        self._current = -1
        self._is_open = False
        self.setLayout(body := column(gap=0, margins=4))
        self._body = body
        box.installEventFilter(self)
        box.textEdited.connect(self._on_typed)
        state.search_changed.connect(self._refresh)
        self.hide()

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
        if key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            if not self._is_open:
                self._on_typed()
            step = 1 if key == Qt.Key.Key_Down else -1
            self._mark((self._current + 1 + step) % (len(self.entries) + 1) - 1)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            QGuiApplication.inputMethod().commit()
            if self._is_open and self._current >= 0:
                self._run(self.entries[self._current])
            elif self._state.query.endswith(_QUESTION_MARKS):
                self._run(self._question(self._state.query))
            elif self._state.query:
                self.dismiss()
                self._actions.runner("frame")()
        else:
            return False
        return True

    def _on_composed(self, unfinished: str) -> None:
        """A Hangul syllable stays in the input method until the next one begins."""
        text, cursor = self._box.text(), self._box.cursorPosition()
        self._state.search(text[:cursor] + unfinished + text[cursor:])
        if unfinished:
            self._on_typed()

    def _on_typed(self) -> None:
        self._is_open = True
        self._current = 0 if self._box.text().startswith(COMMAND_PREFIXES) else -1
        self._refresh()

    def _refresh(self) -> None:
        if not self._is_open:
            return
        text = self._state.query or self._box.text()
        self.entries = self._entries(text)[:_MOST_ROWS]
        self._rows = [self._row(entry) for entry in self.entries]
        results = self._state.results
        is_awaited = bool(self._state.query) and results is None
        remark = (results and results.warning) or (
            "" if self.entries or is_awaited else "Nothing was found."
        )
        remark = remark if text else _HINT
        footer = [row(ElidedLabel(remark, "secondary"), margins=8)] if remark else []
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

    def _entries(self, text: str) -> list[Entry]:
        if not text or text[0] == ">":
            return self._commands(text[1:])
        if text[0] == "@":
            return self._filters(text[1:], FacetKind.SPEAKER)
        if text[0] == "#":
            return self._filters(text[1:], FacetKind.TAG, FacetKind.SOURCE)
        others = [*self._commands(text), *self._filters(text, *FacetKind)]
        shown = set(self._state.matches or ())
        hits = (
            hit
            for hit in (self._state.results.hits if self._state.results else ())
            if (hit.note.id in shown if hit.note else not self._state.lens.hides_notes)
        )
        found = [*others[:_OTHERS_BESIDE_HITS], *map(self._hit, islice(hits, _HITS))]
        if text.endswith(_QUESTION_MARKS):
            return [self._question(text), *found]
        return [*found, self._question(text)] if " " in text else found

    def _question(self, text: str) -> Entry:
        keys = "Enter" if text.endswith(_QUESTION_MARKS) else ""
        return Entry(
            f"Ask “{one_line(text, 60)}”", keys, partial(self._state.question_asked.emit, text)
        )

    def _commands(self, text: str) -> list[Entry]:
        return [
            Entry(
                wording.joined(command.title, command.about() or ""),
                native_keys(command),
                self._actions.runner(command.name),
            )
            for command in self._actions.commands.values()
            if command.listed and _matches(text, command.title) and command.available()
        ]

    def _filters(self, text: str, *kinds: FacetKind) -> list[Entry]:
        state = self._state
        facets = state.scene.whole.facets if state.scene is not None else {}
        terms = (
            (kind, name)
            for kind in kinds
            if kind in facets
            for name in facets[kind].names
            if _matches(text, name) and (kind, name) not in state.lens.terms
        )
        return [
            Entry(
                one_line(name, 60),
                f"Filter by {kind}",
                partial(state.set_lens, state.lens.toggled((kind, name))),
            )
            for kind, name in islice(terms, _MOST_ROWS)
        ]

    def _hit(self, hit: Hit) -> Entry:
        state, gist = self._state, plain_line(hit.text, 140)
        if note := hit.note:
            aside = wording.joined(one_line(note.speaker, 20), wording.day(note.time))
            return Entry(note.title, aside, partial(state.select, [note.id]), gist, False)
        assert hit.turn is not None
        read = partial(state.turn_wanted.emit, hit.turn.id)
        return Entry(one_line(hit.turn.conversation, 48), "Transcript", read, gist, False)

    def _row(self, entry: Entry) -> ClickableRow:
        title = ElidedLabel(entry.title, "strong" if entry.gist else "")
        lines = column(
            row(title, STRETCH, label(entry.aside, "secondary")), gap=2, margins=(8, 6, 8, 6)
        )
        if entry.gist:
            lines.addWidget(ElidedLabel(entry.gist, "secondary"))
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
        self.dismiss()
        if entry.ends_search:
            self._box.clear()
        self._box.clearFocus()
        entry.run()


def _matches(typed: str, title: str) -> bool:
    """Whether each typed word begins some word of the title."""
    spaced = f" {title.casefold()}"
    return all(f" {word}" in spaced for word in typed.casefold().split())
