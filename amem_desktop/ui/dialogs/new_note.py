"""Writing a note by hand."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from amem_desktop.domain.errors import AmemError
from amem_desktop.domain.notes import Note
from amem_desktop.ui.dialogs.dialog import Dialog, typed_text
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import button, label


class NewNoteDialog(Dialog):
    def __init__(self, parent: QWidget, state: State) -> None:
        editor = QPlainTextEdit(placeholderText="What do you want to remember?")
        editor.setTabChangesFocus(True)
        hint = label("Markdown works. Ctrl+Enter saves.", "secondary", wrap=True)
        save = button("Save note", self._save, "primary")
        super().__init__(parent, "New note", editor, hint, actions=(save,))
        self.editor, self._hint, self._save_button, self._state = editor, hint, save, state
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(save.click)
        editor.setFocus()

    def _save(self) -> None:
        """The dialog stays until the note is stored, so that a failure loses no text."""
        text = typed_text(self.editor)
        self._save_button.setEnabled(False)
        self._state.bridge.call(lambda e: e.notes.create(text), self._on_saved, self._on_failed)

    def _on_saved(self, note: Note) -> None:
        self._state.select([note.id])
        self.accept()

    def _on_failed(self, error: AmemError) -> None:
        self._hint.setText(str(error))
        self._save_button.setEnabled(True)
