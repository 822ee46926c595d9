"""“Why not this note?”: find the note that was expected, and see which stage dropped it."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from amem_desktop.ask.records import Exchange
from amem_desktop.notes.views import NoteDetail
from amem_desktop.search.records import AS_YOU_TYPE, Hit, SearchResult
from amem_desktop.text.prose import plain_line
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.language import tr
from amem_desktop.ui.relevance.verdict import Verdict
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ClickableRow,
    ElidedLabel,
    column,
    frame,
    label,
    refill,
)
from amem_desktop.ui.wording import day, joined

_HITS = 4


class WhyNotDialog(Dialog):
    def __init__(self, parent: QWidget, state: State, exchange: Exchange) -> None:
        box = QLineEdit(placeholderText=tr("Words from the note that you expected"))
        box.setAccessibleName(tr("The note you expected"))
        rows, verdict = column(gap=0), Verdict(state)
        found = frame("", rows)
        found.setFixedHeight(50 * _HITS)
        super().__init__(parent.window(), tr("Why not this note?"), box, found, verdict, width=640)
        self.verdict, self._state, self._box, self._rows = verdict, state, box, rows
        self._query_id = exchange.id
        box.textChanged.connect(self._search)
        verdict.explained.connect(lambda _: self.fit_height())
        box.setFocus()
        self._show_hits("", SearchResult(()))
        if len(selection := state.selection) == 1:
            state.bridge.call(lambda e: e.notes.detail(selection[0]), self._show_selected)

    def _search(self, text: str) -> None:
        self._state.bridge.call(
            lambda e: e.search.search(text, _HITS, AS_YOU_TYPE),
            partial(self._show_hits, text),
            key="why not",
        )

    def _show_selected(self, detail: NoteDetail) -> None:
        hit = Hit(detail.note.found_as, 0, detail.note, next(iter(detail.turns), None))
        if not (self._box.text() or detail.note.archived):
            self._show_hits("", SearchResult((hit,)))
            self.verdict.explain(self._query_id, hit.id)

    def _show_hits(self, text: str, result: SearchResult) -> None:
        hint = tr("Nothing was found.") if text else tr("Find it, to see which stage dropped it.")
        rows = [self._row(hit) for hit in result.hits] or [label(hint, "secondary")]
        refill(self._rows, *rows, STRETCH)

    def _row(self, hit: Hit) -> QWidget:
        said = hit.turn or hit.note
        about = (
            joined(
                said.speaker or tr("You"), day(said.time), hit.turn.conversation if hit.turn else ""
            )
            if said
            else ""
        )
        text = plain_line(hit.text, 200)
        lines = column(
            ElidedLabel(text), ElidedLabel(about, "secondary"), gap=2, margins=(8, 6, 8, 6)
        )
        return ClickableRow(text, lines, partial(self.verdict.explain, self._query_id, hit.id))
