"""The Results screen: what a search found, or what was discussed in a period."""

from dataclasses import replace

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from amem_desktop.library.records import Results
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.library import result_rows
from amem_desktop.ui.library.result_rows import Kind, ResultRow
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    button,
    centred,
    column,
    label,
    menu_button,
    row,
    set_button_text,
)
from amem_desktop.ui.widgets.long_list import ItemList

_WIDEST = 860
_MORE_GROUPS, _MORE_MATCHES = 25, 50
_ADVICE = tr("Try fewer words, or leave out the quotes and filters.")


class ResultsScreen(QWidget):
    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__()
        self._state = state
        self._query = ""
        self.table = ItemList[ResultRow](
            tr("Results"), result_rows.spoken, result_rows.paint, lambda each: each.height
        )
        self.table.setSelectionMode(ItemList.SelectionMode.SingleSelection)
        self.table.on_select_all = actions.runner("select_all")
        self._title, self._about = ElidedLabel(role="title"), label(role="secondary", wrap=True)
        self._suggestion = button("", self._take_suggestion, "link")
        self._select = menu_button(
            tr("Select"), lambda menu: actions.fill(menu, "select_all", "select_related")
        )
        heading = column(
            row(self._title, STRETCH, self._select),
            self._about,
            row(self._suggestion, STRETCH),
            gap=2,
            margins=(12, 0, 16, 0),
        )
        self.setLayout(centred(column(heading, self.table, gap=0, margins=(16, 16, 4, 0)), _WIDEST))
        self.setFocusProxy(self.table)
        self.table.clicked.connect(lambda index: self._open(self.table.items[index.row()]))
        self.table.opened.connect(self._open)
        state.search_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        results, is_searched = self._state.results or Results(), self._state.results is not None
        self._title.setText(_headline(results) if is_searched else tr("Search"))
        about = local(results.warning) or _ADVICE * (
            is_searched and not (results.count or results.related)
        )
        self._about.setText(wording.joined(results.days[:1].upper() + results.days[1:], about))
        self._about.setVisible(bool(self._about.text()))
        set_button_text(self._suggestion, tr("Did you mean {}?", one_line(results.suggestion, 60)))
        self._suggestion.setVisible(bool(results.suggestion))
        self._select.setVisible(bool(results.note_ids or results.related_note_ids))
        rows, is_same = list(result_rows.rows_of(results)), self._query == self._state.query
        self._query = self._state.query
        if rows != self.table.items:
            current = self.table.currentIndex().row()
            self.table.replace(rows)
            if not is_same:
                self.table.scrollToTop()
            elif current >= 0:
                self.table.selectRow(min(current, len(rows) - 1))

    def _take_suggestion(self) -> None:
        if self._state.results:
            self._state.search_wanted.emit(self._state.results.suggestion)

    def _open(self, row: ResultRow) -> None:
        state, extent, group = self._state, self._state.extent, row.group
        if row.kind is Kind.MORE_GROUPS:
            state.extend_results(replace(extent, groups=extent.groups + _MORE_GROUPS))
        elif row.kind is Kind.MORE_MATCHES and group:
            wanted = group.conversation_id, len(group.matches) + _MORE_MATCHES
            state.extend_results(replace(extent, matches=(*extent.matches, wanted)))
        elif match := row.match or (group and next(iter(group.matches), None)):
            state.match_wanted.emit(match)


def _headline(results: Results) -> str:
    if not results.count:
        return (
            tr("No exact match")
            if results.related or results.provisional
            else tr("Nothing was found")
        )
    found = counted(results.count, "note" if results.is_listing else "match")
    chats = results.group_count - any(not group.conversation_id for group in results.groups)
    return tr("{} in {}", found, counted(chats, "conversation")) if chats else found
