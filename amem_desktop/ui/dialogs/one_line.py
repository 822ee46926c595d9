"""Asking for one line of text: a tag, a name, a title or a fact."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from amem_desktop.library.records import Conversation
from amem_desktop.maps.records import FacetKind, Level
from amem_desktop.notes.facts.records import Fact
from amem_desktop.notes.records import Note, NoteEdit
from amem_desktop.service.api import EngineApi
from amem_desktop.text.strings import one_line
from amem_desktop.ui.dialogs.dialog import typed_text
from amem_desktop.ui.dialogs.saving import SavingDialog
from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import label

_MOST_COMPLETIONS = 2000


class _LineDialog(SavingDialog):
    def __init__(
        self,
        parent: QWidget,
        state: State,
        title: str,
        hint: str,
        verb: str,
        write: Callable[[EngineApi, str], object],
    ) -> None:
        editor = QLineEdit()
        editor.setAccessibleName(title)
        super().__init__(
            parent, state, title, editor, label(hint, "secondary", wrap=True), verb=verb
        )
        self.editor, self._write = editor, write
        editor.setFocus()

    def open_with(self, text: str) -> None:
        self.editor.setText(text)
        self.editor.selectAll()
        self.open()

    def save(self) -> None:
        text, write = typed_text(self.editor), self._write
        self.store(lambda engine: write(engine, text))


def tag_selection(parent: QWidget, state: State) -> None:
    note_ids = list(state.selection)
    dialog = _LineDialog(
        parent,
        state,
        tr("Tag {}", counted(len(note_ids), "note")),
        tr("Their tags are then locked, so the model leaves them alone."),
        tr("Add tag"),
        lambda engine, tag: engine.edits.tag(note_ids, tag),
    )
    if state.scene is not None:
        known = state.scene.whole.facets[FacetKind.TAG].names[:_MOST_COMPLETIONS]
        completer = QCompleter(list(known), dialog)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        dialog.editor.setCompleter(completer)
    dialog.open()


def rename_topic(parent: QWidget, state: State, level: Level, cluster: int, name: str) -> None:
    dialog = _LineDialog(
        parent,
        state,
        tr("Rename the topic"),
        tr("Leave it empty to name it by its words again."),
        tr("Rename"),
        lambda engine, given: engine.maps.rename(level, cluster, given),
    )
    dialog.open_with(name)


def rename_note(parent: QWidget, state: State, note: Note) -> None:
    dialog = _LineDialog(
        parent,
        state,
        tr("Rename the note"),
        tr("The model never changes a title that you have given."),
        tr("Rename"),
        lambda engine, title: engine.edits.edit(note.id, NoteEdit(given_title=title)),
    )
    dialog.open_with(note.title)


def rename_conversation(parent: QWidget, state: State, conversation: Conversation) -> None:
    dialog = _LineDialog(
        parent,
        state,
        tr("Rename the conversation"),
        tr("Leave it empty to bring back the title that its file gave it."),
        tr("Rename"),
        lambda engine, title: engine.conversations.rename(conversation.id, title),
    )
    dialog.open_with(conversation.title)


def correct_fact(parent: QWidget, state: State, fact: Fact) -> None:
    dialog = _LineDialog(
        parent,
        state,
        tr("Correct the fact"),
        tr("Its source says: “{}”", one_line(fact.source.quote, 300)),
        tr("Save"),
        lambda engine, text: engine.edits.edit(fact.id, NoteEdit(content=text)),
    )
    dialog.open_with(fact.text)
