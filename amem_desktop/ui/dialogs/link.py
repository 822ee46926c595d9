"""Making, changing or removing the link between two notes."""

from functools import partial

from PySide6.QtWidgets import QButtonGroup, QLineEdit, QWidget

from amem_desktop.notes.records import Link, Note, Relation
from amem_desktop.service.api import EngineApi
from amem_desktop.text.prose import plain_line
from amem_desktop.ui.dialogs.dialog import typed_text
from amem_desktop.ui.dialogs.saving import SavingDialog
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import STRETCH, ElidedLabel, button, column, frame, row

_OFFERED = [relation for relation in Relation if relation is not Relation.SIMILAR]


def edit_link(parent: QWidget, state: State, source_id: int, target_id: int) -> None:
    def load(engine: EngineApi) -> tuple[Note, Note, Link | None]:
        source, target = engine.notes.detail(source_id), engine.notes.detail(target_id)
        link = next((each.link for each in source.neighbours if each.note.id == target_id), None)
        if link and link.source != source_id and link.relation is not Relation.SIMILAR:
            source, target = target, source
        return source.note, target.note, link

    window = parent.window()
    state.bridge.call(load, lambda found: LinkDialog(window, state, *found).open())


class LinkDialog(SavingDialog):
    """Reads from top to bottom: this note, its relation, that note."""

    def __init__(
        self, parent: QWidget, state: State, source: Note, target: Note, link: Link | None
    ) -> None:
        lines = [(ElidedLabel(role="strong"), ElidedLabel(role="secondary")) for _ in range(2)]
        first, second = (frame("inset", column(*each, gap=2, margins=12)) for each in lines)
        choices = [button(local(relation), None, "choice") for relation in _OFFERED]
        swap = button(tr("Swap the notes"), self._swap, "icon", "arrows-down-up")
        reason = QLineEdit(link.reason if link else "", placeholderText=tr("Why? (optional)"))
        reason.setAccessibleName(tr("Reason"))
        super().__init__(
            parent,
            state,
            tr("Change the link") if link else tr("Link two notes"),
            first,
            row(*choices, STRETCH, swap, gap=4),
            second,
            reason,
            verb=tr("Save link"),
            others=(button(tr("Remove link"), self._remove),) if link else (),
        )
        self.setFixedWidth(560)
        self._notes, self._lines, self._reason = [source, target], lines, reason
        self._relations = QButtonGroup(self)
        current = link.relation if link and link.relation in _OFFERED else Relation.SAME_TOPIC
        for index, choice in enumerate(choices):
            choice.setCheckable(True)
            choice.setChecked(_OFFERED[index] is current)
            self._relations.addButton(choice, index)
        self._show_notes()
        reason.setFocus()

    def save(self) -> None:
        source, target = (note.id for note in self._notes)
        relation, reason = _OFFERED[self._relations.checkedId()], typed_text(self._reason)
        self.store(lambda engine: engine.edits.link(source, target, relation, reason))

    def _remove(self) -> None:
        self.store(partial(_unlink, self._notes))

    def _swap(self) -> None:
        self._notes.reverse()
        self._show_notes()

    def _show_notes(self) -> None:
        for note, (title, gist) in zip(self._notes, self._lines, strict=True):
            title.setText(note.title)
            gist.setText(plain_line(note.context or note.content, 160))


def _unlink(notes: list[Note], engine: EngineApi) -> None:
    engine.edits.unlink(notes[0].id, notes[1].id)
