"""Writing a note by hand."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QWidget

from amem_desktop.notes.records import Note
from amem_desktop.ui.dialogs.dialog import typed_text
from amem_desktop.ui.dialogs.saving import SavingDialog
from amem_desktop.ui.language import tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import label
from amem_desktop.ui.widgets.note_editor import NoteEditor


class NewNoteDialog(SavingDialog):
    def __init__(
        self, parent: QWidget, state: State, text: str = "", turn_ids: tuple[int, ...] = ()
    ) -> None:
        title, editor = QLineEdit(placeholderText=tr("Title (optional)")), NoteEditor(state)
        title.setAccessibleName(tr("Title"))
        editor.setPlaceholderText(tr("What do you want to remember?"))
        hint = label(tr("Markdown, [[links]] and #tags work. Ctrl+Enter saves."), "secondary")
        super().__init__(parent, state, tr("New note"), title, editor, hint, verb=tr("Save note"))
        self.editor, self._title, self._turn_ids = editor, title, turn_ids
        editor.insertPlainText(text)
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self.save_button.click)
        editor.setFocus()

    def save(self) -> None:
        text, title = typed_text(self.editor), typed_text(self._title)
        self.store(lambda engine: engine.notes.create(text, title=title, turn_ids=self._turn_ids))

    def on_stored(self, result: Note) -> None:
        self.state.select([result.id])
        self.accept()
