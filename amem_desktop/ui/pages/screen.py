"""The Pages screen: the people, names and topics, and the page of one."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QItemSelectionModel, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QWidget

from amem_desktop.ask.records import SUMMARISE, Scope
from amem_desktop.errors import InvalidRequestError
from amem_desktop.notes.views import Brief
from amem_desktop.pages.records import Page, Subject, folded
from amem_desktop.service.api import EngineApi
from amem_desktop.text.strings import one_line
from amem_desktop.ui.dialogs.one_line import rename_topic
from amem_desktop.ui.language import tr
from amem_desktop.ui.pages import sections
from amem_desktop.ui.pages.dialogs import MergeDialog, OwnTextDialog
from amem_desktop.ui.pages.subject_list import ROW_HEIGHT, SubjectPainter, SubjectRows, about
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    Item,
    button,
    closable_chip,
    column,
    frame,
    label,
    refill,
    row,
    scrolled,
)
from amem_desktop.ui.widgets.chips import Flow
from amem_desktop.ui.widgets.long_list import LongList
from amem_desktop.ui.widgets.markdown import markdown_block

_LINES_A_STEP = 60
_NOTES_LISTED = 10
_KINDS = tr("All"), tr("Names"), tr("Topics")
_ALL, _NAMES, _TOPICS = range(len(_KINDS))


@dataclass(frozen=True)
class _Read:
    page: Page
    briefs: list[Brief]


class PagesScreen(QWidget):
    opened = Signal()
    corrected = Signal()  # another page took the place of one that is gone

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.key = ""
        self._listed: list[Subject] = []
        self._read: _Read | None = None
        self._most, self._expanded = _LINES_A_STEP, set[str]()
        self._to_light = self._syncing = False
        self.rows = SubjectRows()
        self.table = LongList(tr("Pages"), self.rows, SubjectPainter(self.rows), ROW_HEIGHT)
        self.table.setSelectionMode(LongList.SelectionMode.SingleSelection)
        self.filter = QLineEdit(placeholderText=tr("Filter"), clearButtonEnabled=True)
        self.filter.setAccessibleName(tr("Filter the pages"))
        self._kinds = QButtonGroup(self)
        for number, name in enumerate(_KINDS):
            self._kinds.addButton(choice := button(name, self._show_list, "choice"), number)
            choice.setCheckable(True)
            choice.setChecked(not number)
        self._no_match = label(tr("No page matches."), "secondary")
        self._no_match.hide()
        choices = column(self.filter, row(*self._kinds.buttons(), gap=4), self._no_match)
        choices.setContentsMargins(0, 0, 8, 0)
        side = frame("", column(choices, self.table, margins=(12, 16, 0, 0)))
        side.setFixedWidth(256)
        self._body = column(gap=16)
        sheet = frame("", column(self._body, STRETCH))
        sheet.setMaximumWidth(760)
        centred = row(STRETCH, sheet, STRETCH, gap=0, margins=(16, 16, 12, 24))
        centred.setStretch(1, 100)
        self._scroll = scrolled(centred)
        divider = frame("divider", row())
        divider.setFixedWidth(1)
        self.setLayout(row(side, divider, self._scroll, gap=0))
        self.setFocusProxy(self.table)

        self.filter.textChanged.connect(self._show_list)
        self.filter.returnPressed.connect(lambda: self.table.selectRow(0))
        self.table.selectionModel().selectionChanged.connect(self._on_row_chosen)
        state.graph_feed.changed.connect(self._refresh)  # which paces itself in a large vault

    @property
    def page(self) -> Page | None:
        return self._read.page if self._read else None

    def open(self, key: str) -> None:
        """Its notes are lit on the canvas as well."""
        if key != self.key:
            self.key, self._most, self._expanded = key, _LINES_A_STEP, set()
        self._to_light = True
        self._load_page()
        self.opened.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._read:
            self._draw()

    def _refresh(self) -> None:
        if self.isVisible():
            self._state.bridge.call(lambda e: e.pages.listed(), self._on_listed, key="pages")
        if self.key and (self.isVisible() or self._state.lit_page):
            self._load_page()

    def _on_listed(self, listed: list[Subject]) -> None:
        self._listed = listed
        self._show_list()
        if listed and not self.key:
            self.key = listed[0].key
            self._load_page()
            self.corrected.emit()
        elif not self.key:
            sentence = tr("A page appears for each speaker, each name that recurs and each topic.")
            refill(
                self._body, label(tr("No pages yet"), "title"), label(sentence, "lead", wrap=True)
            )

    def _show_list(self) -> None:
        wanted, kind = folded(self.filter.text()), self._kinds.checkedId()
        shown = [
            each
            for each in self._listed
            if kind in (_ALL, _NAMES if each.kind.level is None else _TOPICS)
            and (not wanted or wanted in " ".join((each.name, *each.aliases)).casefold())
        ]
        if wanted:  # Enter opens the first, so a person or name of just that name leads
            shown.sort(key=lambda each: (not each.is_called(wanted), each.kind.level is not None))
        self._no_match.setVisible(bool(self._listed) and not shown)
        if shown != self.rows.subjects:
            scrolled_to = self.table.verticalScrollBar().value()
            self.rows.replace(shown)
            self._mark_current()
            self.table.verticalScrollBar().setValue(scrolled_to)

    def _mark_current(self) -> None:
        at = next((i for i, each in enumerate(self.rows.subjects) if each.key == self.key), -1)
        self._syncing = True
        flag = QItemSelectionModel.SelectionFlag.ClearAndSelect
        self.table.selectionModel().setCurrentIndex(self.rows.index(at), flag)
        self._syncing = False

    def _on_row_chosen(self) -> None:
        for rows in () if self._syncing else self.table.selected_rows():
            self.open(self.rows.subjects[rows.start].key)

    def _load_page(self) -> None:
        key, most = self.key, self._most

        def read(engine: EngineApi) -> _Read | None:
            try:
                page = engine.pages.page(key, most)
            except InvalidRequestError:  # it has gone with an undo or a new layout
                return None
            latest = list(page.note_ids[:_NOTES_LISTED])
            briefs = sorted(engine.notes.briefs(latest), key=lambda each: latest.index(each.id))
            return _Read(page, briefs)

        self._state.bridge.call(read, partial(self._on_read, key), key="page")

    def _on_read(self, key: str, read: _Read | None) -> None:
        if key != self.key:
            return
        if self._to_light or self._state.lit_page:
            self._state.light_page(read.page if read else None)
        before, self._read, self._to_light = self._read, read, False
        if read is None:
            self.key = ""
            self._refresh()
            return
        if (subject := read.page.subject).key != key:
            self.key = subject.key
            self.corrected.emit()
        if before is None or before.page.subject.key != subject.key:
            self._scroll.verticalScrollBar().setValue(0)
            self._mark_current()
        if read != before:
            self._draw()

    def _draw(self) -> None:
        if (read := self._read) is None:
            return
        state, page = self._state, read.page
        earlier = (
            [row(button(tr("Show earlier"), self._read_more), STRETCH)] if page.has_more else []
        )
        refill(
            self._body,
            self._heading(page),
            *sections.themes(state, page, self._expanded, self._expand),
            *earlier,
            *sections.changes(state, page),
            *sections.notes(state, page, read.briefs),
        )

    def _heading(self, page: Page) -> Item:
        state, subject = self._state, page.subject
        choose = partial(state.scope_chosen.emit, Scope(page=subject.key, name=subject.name))
        asking = (
            (tr("Summarise"), SUMMARISE, "text-align-left"),
            (tr("Ask"), "", "chat-circle-text"),
        )
        actions = [
            button(
                tr("Edit your text") if page.own_text else tr("Add your text"),
                lambda: OwnTextDialog(self, state, page).open(),
                icon="pencil-simple",
            )
        ]
        if (level := subject.kind.level) is None:
            actions.append(
                button(tr("Merge a name"), partial(self._merge, subject), icon="git-merge")
            )
        elif subject.cluster is not None:
            rename = partial(rename_topic, self, state, level, subject.cluster, subject.name)
            actions.append(button(tr("Rename"), rename, icon="text-aa"))
        if page.note_ids:
            actions[:0] = [button(name, partial(choose, q), icon=icon) for name, q, icon in asking]
            actions.append(
                button(tr("Show on the graph"), self._show_on_graph, icon="share-network")
            )
        parts: list[Item] = [
            label(one_line(subject.name, 120), "display", wrap=True),
            label(about(subject), "secondary"),
        ]
        if subject.aliases:
            parts.append(Flow(self._alias_chip(subject.key, each) for each in subject.aliases))
        parts += [2, Flow(actions)]
        if page.own_text:
            parts += [6, *markdown_block(page.own_text)]
        return column(*parts, gap=6, margins=(14, 0, 0, 0))

    def _alias_chip(self, key: str, alias: str) -> QWidget:
        call = self._state.bridge.call
        chip = closable_chip(
            one_line(alias, 40), lambda: call(lambda e: e.pages.separate(key, alias))
        )
        chip.setToolTip(tr("Separate this name from the page"))
        return chip

    def _merge(self, subject: Subject) -> None:
        MergeDialog(self, self._state, subject, self._listed).open()

    def _show_on_graph(self) -> None:
        self._state.set_focus(None)
        self._state.light_page(self.page)
        self._state.screen_wanted.emit("Graph")

    def _expand(self, theme: str) -> None:
        self._expanded.add(theme)
        self._draw()

    def _read_more(self) -> None:
        self._most += _LINES_A_STEP
        self._load_page()
