"""A text editor that completes [[links]] and #tags."""

import re
from functools import partial

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit

from amem_desktop.maps.records import FacetKind
from amem_desktop.ui.state import State

_OPEN = re.compile(r"\[\[([^\[\]|]{0,80})$|(?<!\S)#([\w/-]{1,40})$")
_OFFERED, _POPUP_WIDTH = 8, 320
_POPUP_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Escape


class NoteEditor(QPlainTextEdit):
    def __init__(self, state: State, *, completes: bool = True) -> None:
        super().__init__()
        self._state = state
        self._offers = QStringListModel(self)
        self._completer: QCompleter | None = None  # built when first needed, as it is a window
        self.setTabChangesFocus(True)
        if completes:
            self.textChanged.connect(self._look_up)

    @property
    def is_offering(self) -> bool:
        popup = self._completer.popup() if self._completer else None
        return bool(popup and popup.isVisible())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.is_offering and event.key() in _POPUP_KEYS:
            event.ignore()  # which leaves it to the completer
        else:
            super().keyPressEvent(event)

    def _before_cursor(self) -> QTextCursor:
        cursor = self.textCursor()
        cursor.clearSelection()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _begun(self) -> re.Match[str] | None:
        return _OPEN.search(self._before_cursor().selectedText())

    def _look_up(self) -> None:
        if not (self.hasFocus() or self.is_offering) or not (begun := self._begun()):
            self._offer("", [])
        elif (words := begun[1]) is not None:
            show = partial(self._offer, begun.group())
            self._state.bridge.call(
                lambda e: e.notes.link_names(words, _OFFERED), show, key="names"
            )
        elif self._state.scene is not None:
            known = (
                tag.replace(" ", "-") for tag in self._state.scene.whole.facets[FacetKind.TAG].names
            )
            typed = begun[2].casefold()
            longer = [tag for tag in known if tag.casefold().startswith(typed) and tag != begun[2]]
            self._offer(begun.group(), longer[:_OFFERED])

    def _offer(self, typed: str, names: list[str]) -> None:
        begun = self._begun()
        if names and not (begun and begun.group() == typed):
            return  # the answer to something typed earlier
        if self._completer is None and names:
            self._completer = QCompleter(self._offers, self)
            self._completer.setWidget(self)
            self._completer.activated.connect(self._complete)
        if self._completer and (popup := self._completer.popup()):
            self._offers.setStringList(names)
            if names:
                place = self.cursorRect()
                place.setWidth(_POPUP_WIDTH)
                self._completer.complete(place)
                popup.setCurrentIndex(self._completer.completionModel().index(0, 0))
            else:
                popup.hide()

    def _complete(self, name: str) -> None:
        if begun := self._begun():
            whole = f"#{name} " if begun[1] is None else f"[[{name}]]"
            self._before_cursor().insertText(begun.string[: begun.start()] + whole)
