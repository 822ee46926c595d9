"""Giving a page another name, or text of the user's own."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCompleter, QLineEdit, QPlainTextEdit, QWidget

from amem_desktop.pages.records import Page, Subject
from amem_desktop.text.strings import one_line
from amem_desktop.ui.dialogs.dialog import typed_text
from amem_desktop.ui.dialogs.saving import SavingDialog
from amem_desktop.ui.language import tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import label

_MOST_COMPLETIONS = 5000


class MergeDialog(SavingDialog):
    def __init__(self, parent: QWidget, state: State, into: Subject, listed: list[Subject]) -> None:
        editor = QLineEdit()
        editor.setAccessibleName(tr("The other name"))
        hint = tr(
            "Its lines join this page, and so does its own page if it has one. Undo parts them."
        )
        title = tr("Another name for {}", one_line(into.name, 30))
        super().__init__(
            parent, state, title, editor, label(hint, "secondary", wrap=True), verb=tr("Merge")
        )
        self._editor, self._key = editor, into.key
        others = [s.name for s in listed[:_MOST_COMPLETIONS] if s.kind.level is None and s != into]
        completer = QCompleter(others, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        editor.setCompleter(completer)
        editor.setFocus()

    def save(self) -> None:
        key, name = self._key, typed_text(self._editor)
        self.store(lambda engine: engine.pages.merge(key, name))


class OwnTextDialog(SavingDialog):
    def __init__(self, parent: QWidget, state: State, page: Page) -> None:
        editor = QPlainTextEdit(page.own_text)
        editor.setAccessibleName(tr("Your text"))
        editor.setTabChangesFocus(True)
        editor.setMinimumHeight(200)
        editor.moveCursor(editor.textCursor().MoveOperation.End)
        hint = label(tr("Markdown. Agents do not see it. Ctrl+Enter saves."), "secondary")
        title = tr("Your text on {}", one_line(page.subject.name, 30))
        super().__init__(parent, state, title, editor, hint, verb=tr("Save"))
        self._editor, self._key = editor, page.subject.key
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self.save_button.click)
        editor.setFocus()

    def save(self) -> None:
        key, text = self._key, typed_text(self._editor)
        self.store(lambda engine: engine.pages.write(key, text))
