"""One note in the inspector. Its parts stay from note to note, and only what differs is rebuilt."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QMenu, QWidget

from amem_desktop.notes.records import MemoryType, NoteEdit
from amem_desktop.notes.views import NoteDetail
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.inspector import sections
from amem_desktop.ui.inspector.fields import Field
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.shell.note_commands import NOTE_MENU
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    Item,
    add_choice,
    button,
    column,
    frame,
    label,
    menu_button,
    refill,
    row,
    set_button_text,
    wrappable,
)
from amem_desktop.ui.widgets.pictures import Thumbnails

_MORE_AT_A_TIME = 20


class _List(QWidget):
    def __init__(
        self, title: str, build: Callable[[NoteDetail, int], list[Item]], first: int, gap: int
    ) -> None:
        super().__init__()
        self._title, self._build, self._first, self._most = title, build, first, first
        self._shown: tuple[NoteDetail, int] | None = None
        self._heading, self._rows = label(role="section"), column(gap=gap)
        self._more = button("", self._show_more, "link")
        self.setLayout(column(4, self._heading, self._rows, row(self._more, STRETCH), gap=6))

    def show_note(self, detail: NoteDetail, count: int) -> None:
        if self._shown and self._shown[0].note.id != detail.note.id:
            self._most = self._first
        self._shown = detail, count
        self._heading.setText(self._title.upper() + (f" · {count}" if count > 1 else ""))
        refill(self._rows, *self._build(detail, self._most))
        set_button_text(self._more, tr("Show {} more", min(count - self._most, _MORE_AT_A_TIME)))
        self._more.setVisible(count > self._most)
        self.setVisible(count > 0)

    def _show_more(self) -> None:
        self._most += _MORE_AT_A_TIME
        if self._shown:
            self.show_note(*self._shown)


class NoteView(QWidget):
    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__()
        self.detail: NoteDetail | None = None
        self._state, self._actions = state, actions
        self._title, self._about = label(role="title", wrap=True), ElidedLabel(role="secondary")
        self._type = menu_button("", self._offer_types, "key")
        self._type.setToolTip(tr("The memory type: a fact, an event or a way of doing something"))
        focus = button(
            tr("Focus on its neighbours (N)"), actions.runner("focus"), "icon", "crosshair-simple"
        )
        rename = button(tr("Rename (F2)"), actions.runner("rename"), "icon", "pencil-simple")
        more = menu_button(
            tr("More"), lambda menu: actions.fill(menu, *NOTE_MENU, only_available=True), "icon"
        )
        self.fields = {
            name: Field(state, name) for name in ("content", "context", "keywords", "tags")
        }
        self._standing = column()
        self._standing_box = frame("", self._standing)
        self._pictures = Thumbnails(state.bridge)
        self._facts = _List(tr("Facts"), partial(sections.facts, state), 8, 0)
        self._links = _List(tr("Links"), partial(sections.links, state), 6, 0)
        self._versions = _List(tr("History"), partial(sections.versions, state), 4, 6)
        self._sources = _List(tr("Source"), partial(sections.sources, state), 6, 0)
        content, context, *terms = self.fields.values()
        heading = column(
            self._title, self._about, row(self._type, STRETCH, rename, focus, more, gap=0), gap=4
        )
        said = content, self._pictures, self._standing_box, context, self._facts, *terms
        self._parts = column(heading, *said, self._links, self._sources, self._versions, gap=10)
        self.setLayout(self._parts)

    @property
    def has_unsaved_text(self) -> bool:
        return any(field.has_unsaved_text for field in self.fields.values())

    def show_note(self, detail: NoteDetail, *, restyle: bool = False) -> None:
        self.detail, note = detail, detail.note
        self._title.setText(wrappable(note.title))
        self._about.setText(_about(detail))
        self._about.setToolTip(wording.tooltip(self._about.text()))
        # Once the model has read a segment, its context and facts say more than its key sentences.
        leads = not (note.is_summary and note.context)
        if (self._parts.indexOf(self.fields["content"]) == 1) != leads:
            self._parts.removeWidget(self.fields["content"])
            self._parts.insertWidget(1 if leads else 5, self.fields["content"])
        set_button_text(self._type, local(note.memory_type.title()))
        for field in self.fields.values():
            field.show_note(note, restyle=restyle)
        standing = sections.standing(self._state, self._actions, detail)
        refill(self._standing, *standing)
        self._standing_box.setVisible(bool(standing))
        self._pictures.show_turns(note.turn_ids)
        self._facts.show_note(detail, len(detail.facts))
        self._links.show_note(detail, len(detail.neighbours))
        self._versions.show_note(detail, len(detail.versions))
        self._sources.show_note(detail, len(note.citations or detail.turns))

    def finish_editing(self, then: Callable[[], object]) -> None:
        """Store what has been typed, close the editors, and go on only if that worked."""
        for field in self.fields.values():
            if field.has_unsaved_text:
                field.save(lambda: self.finish_editing(then))
                return
            field.save()
        then()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.detail:
            self.show_note(self.detail, restyle=True)

    def _offer_types(self, menu: QMenu) -> None:
        if self.detail is None:
            return
        note = self.detail.note

        def choose(kind: MemoryType) -> None:
            self._state.bridge.call(lambda e: e.edits.edit(note.id, NoteEdit(memory_type=kind)))

        for kind in MemoryType:
            add_choice(menu, local(kind.title()), kind is note.memory_type, partial(choose, kind))


def _about(detail: NoteDetail) -> str:
    note = detail.note
    who = tr("Workspace: {}", note.section) if note.section else note.speaker or tr("You")
    where = detail.turns[0].conversation if detail.turns else ""
    people = ", ".join(dict.fromkeys(turn.speaker for turn in detail.turns))
    return wording.joined(wording.day_and_time(note.time), one_line(people, 40) or who, where)
