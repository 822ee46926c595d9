"""Writing a note by hand."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from amem_desktop.notes.records import Note
from amem_desktop.ui.dialogs.dialog import typed_text
from amem_desktop.ui.dialogs.saving import SavingDialog
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import label


class NewNoteDialog(SavingDialog):
    def __init__(self, parent: QWidget, state: State) -> None:
        editor = QPlainTextEdit(placeholderText="What do you want to remember?")
        editor.setTabChangesFocus(True)
        hint = label("Markdown works. Ctrl+Enter saves.", "secondary")
        super().__init__(parent, state, "New note", editor, hint, verb="Save note")
        self.editor = editor
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self.save_button.click)
        editor.setFocus()

    def save(self) -> None:
        text = typed_text(self.editor)
        self.store(lambda engine: engine.notes.create(text))

    def on_stored(self, result: Note) -> None:
        self.state.select([result.id])
        self.accept()
