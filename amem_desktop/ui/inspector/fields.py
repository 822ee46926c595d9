"""A note's fields, each shown, edited and locked in place."""

import csv
import io
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from amem_desktop.errors import AmemError
from amem_desktop.maps.records import FacetKind
from amem_desktop.notes.records import Note, NoteEdit
from amem_desktop.text.strings import one_line
from amem_desktop.ui import theme
from amem_desktop.ui.dialogs.dialog import typed_text
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    Item,
    button,
    column,
    frame,
    label,
    refill,
    row,
    set_button_text,
)
from amem_desktop.ui.widgets.chips import Flow, chips
from amem_desktop.ui.widgets.markdown import markdown_block
from amem_desktop.ui.widgets.note_editor import NoteEditor


class _Editor(NoteEditor):
    saved = Signal()
    cancelled = Signal()

    def __init__(self, state: State, *, multiline: bool) -> None:
        super().__init__(state, completes=multiline)
        self._multiline = multiline
        self.setFixedHeight(220 if multiline else 96)

    def event(self, event: QEvent) -> bool:
        is_shortcut = event.type() == QEvent.Type.ShortcutOverride
        if is_shortcut and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # it leaves the editor, and not yet the note
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        has_control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if self.is_offering:
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and (
            has_control or not self._multiline
        ):
            self.saved.emit()
        else:
            super().keyPressEvent(event)


class Field(QWidget):
    """`name` is the field of the note, one of content, context, keywords and tags."""

    def __init__(self, state: State, name: str) -> None:
        super().__init__()
        self.name = name
        self._state = state
        self._note: Note | None = None
        self._opened_with: str | None = None  # the editor's first text, while it is open
        self._lock = button("", self._toggle_lock, "small", "lock-simple-open")
        self._edit = button(tr("Edit the {}", local(name)), self.edit, "small", "pencil-simple")
        self._heading = label(local(name).upper(), "section")
        heading = row(self._heading, STRETCH, self._lock, self._edit, gap=0)
        self._shown = column(gap=4)
        self._view = frame("", self._shown)
        self.editor = _Editor(state, multiline=name == "content")
        self.editor.setAccessibleName(local(name.title()))
        self.editor.saved.connect(self.save)
        self.editor.cancelled.connect(self._close)
        self._problem = label(role="error", wrap=True)
        hint = {"content": tr("Ctrl+Enter saves"), "context": tr("Enter saves")}.get(
            name, tr("Commas separate them")
        )
        buttons = button(tr("Cancel"), self._close), button(tr("Save"), self.save, "primary")
        self._form = frame(
            "", column(self.editor, self._problem, row(label(hint, "secondary"), STRETCH, *buttons))
        )
        self._form.hide()
        self.setLayout(column(heading, self._view, self._form, gap=2))

    @property
    def has_unsaved_text(self) -> bool:
        return self._opened_with is not None and self._opened_with != typed_text(self.editor)

    def show_note(self, note: Note, *, restyle: bool = False) -> None:
        before, self._note = self._note, note
        if restyle or before is None or getattr(before, self.name) != getattr(note, self.name):
            refill(self._shown, *self._displayed(note))
        is_summary = self.name == "content" and note.is_summary
        self._heading.setText(tr("KEY SENTENCES") if is_summary else local(self.name).upper())
        is_locked = self.name in note.locked
        theme.set_icon(
            self._lock,
            *(("lock-simple-fill", "selection") if is_locked else ("lock-simple-open", "faint")),
        )
        set_button_text(
            self._lock,
            tr("Let the model change the {}", local(self.name))
            if is_locked
            else tr("Lock the {}", local(self.name)),
        )
        self._lock.setVisible(self.name != "content")  # which the model never writes

    def edit(self) -> None:
        if self._note is None or self._state.selection != (self._note.id,):
            return  # another note is on its way, and would be given this one's text
        if self._opened_with is None:
            value = getattr(self._note, self.name)
            self.editor.setPlainText(value if isinstance(value, str) else _listed(value))
            self.editor.moveCursor(self.editor.textCursor().MoveOperation.End)
            self._opened_with = self.editor.toPlainText()
            self._problem.hide()
            self._view.hide()
            self._form.show()
        self.editor.setFocus()

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        """The editor stays until the text is stored, so that a failure loses none."""
        if self._note is None or not self.has_unsaved_text:
            self._close()
            then()
            return
        text, note_id = typed_text(self.editor), self._note.id
        is_text = isinstance(getattr(self._note, self.name), str)
        edit = NoteEdit(**{self.name: text if is_text else _terms(text)})  # type: ignore[arg-type]

        def on_saved(_: None) -> None:
            self._close()
            then()

        self._state.bridge.call(
            lambda e: e.edits.edit(note_id, edit), on_saved, partial(self._on_failed, note_id)
        )

    def _on_failed(self, note_id: int, error: AmemError) -> None:
        self._problem.setText(local(error))
        self._problem.show()
        self._state.select([note_id])

    def _close(self) -> None:
        if self._opened_with is None:
            return
        self._opened_with = None
        if self.editor.hasFocus():
            self._edit.setFocus()
        self._form.hide()
        self._view.show()

    def _toggle_lock(self) -> None:
        if note := self._note:
            name, locked = self.name, self.name not in note.locked
            self._state.bridge.call(lambda engine: engine.edits.set_locked(note.id, name, locked))

    def _displayed(self, note: Note) -> Iterable[Item]:
        if self.name == "content":
            return markdown_block(note.content, on_link=self._follow)
        if not getattr(note, self.name):
            return []
        if self.name == "context":
            return [label(note.context, wrap=True)]
        return [
            chips(note.keywords, "keyword")
            if self.name == "keywords"
            else Flow(map(self._tag, note.tags))
        ]

    def _follow(self, name: str) -> None:
        state = self._state
        state.bridge.call(lambda e: e.notes.named(name), lambda note_id: state.select([note_id]))

    def _tag(self, tag: str) -> QWidget:
        state = self._state
        chip = button(
            one_line(tag, 40),
            lambda: state.set_lens(state.lens.toggled((FacetKind.TAG, tag))),
            "tag",
        )
        chip.setToolTip(tr("Filter by this tag"))
        return chip


def _listed(terms: tuple[str, ...]) -> str:
    """A term with a comma in it is quoted, as in CSV."""
    quoted = (
        '"' + t.replace('"', '""') + '"' if "," in t or t.startswith('"') else t for t in terms
    )
    return ", ".join(quoted)


def _terms(text: str) -> tuple[str, ...]:
    rows = csv.reader(io.StringIO(text[: csv.field_size_limit()]), skipinitialspace=True)
    return tuple(term for line in rows for term in line)
