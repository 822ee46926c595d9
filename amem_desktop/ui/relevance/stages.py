"""One query in full: each stage's scores, and the exact prompt."""

from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from amem_desktop.search.reranking.records import Mark, Ranking, RelevanceChanged
from amem_desktop.service.api import EngineApi
from amem_desktop.text.strings import one_line
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.language import tr
from amem_desktop.ui.relevance.forgetting import ForgettingDialog
from amem_desktop.ui.relevance.slopes import GUTTER, ROW, Slopes
from amem_desktop.ui.relevance.verdict import Verdict
from amem_desktop.ui.setup.controls import Segments
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import STRETCH, button, column, frame, label, row, scrolled
from amem_desktop.ui.wording import funnel
from amem_desktop.vault.events import Event

_LIT_ON_THE_MAP = 10


def show_stages(parent: QWidget, state: State, query_id: int) -> None:
    def load(engine: EngineApi) -> tuple[Ranking, str]:
        return engine.relevance.ranking(query_id), engine.ask.prompt(query_id)

    window = parent.window()
    state.bridge.call(load, lambda found: StagesDialog(window, state, *found).open())


class StagesDialog(Dialog):
    def __init__(self, parent: QWidget, state: State, ranking: Ranking, prompt: str) -> None:
        slopes, verdict, pages = Slopes(), Verdict(state), QStackedWidget()
        scroll = scrolled(column(slopes, STRETCH))
        headings = row(
            label(tr("AS SEARCH FOUND THEM"), "section"),
            label(tr("AFTER JUDGING, WITH THEIR OVERALL MATCH"), "section"),
            gap=GUTTER,
            margins=(36, 0, 0, 0),
        )
        pages.setObjectName("pages")
        pages.addWidget(frame("", column(headings, scroll, verdict)))
        pages.addWidget(text := QPlainTextEdit(prompt, readOnly=True))
        text.setAccessibleName(tr("Prompt"))
        text.setProperty("role", "listing")
        text.moveCursor(text.textCursor().MoveOperation.End)
        tabs = Segments((tr("Scores"), tr("Prompt")), 0)
        tabs.group.idClicked.connect(pages.setCurrentIndex)
        query = ranking.query
        pages.setCurrentIndex(is_unranked := bool(prompt and not query.found))
        sent, cited = (
            sum(bool(p.marks & m) for p in ranking.placings) for m in (Mark.SENT, Mark.CITED)
        )
        tools = row(
            label(funnel(query, sent, cited), "secondary"),
            STRETCH,
            button(tr("Show on the map"), self._show_on_map, "link"),
            button(tr("Forget…"), lambda: ForgettingDialog(self, state, query.id).open(), "link"),
            *([tabs] if prompt and not is_unranked else []),
        )
        super().__init__(parent, one_line(query.title, 160), tools, pages, width=900)
        self.resize(min(1040, parent.width() - 48), min(760, parent.height() - 48))
        self.slopes, self.verdict, self._state, self._query = slopes, verdict, state, query
        slopes.show_ranking(ranking)
        slopes.chosen.connect(lambda item: verdict.explain(query.id, item))
        slopes.moved_to.connect(lambda y: scroll.ensureVisible(0, y, 0, 2 * ROW))
        slopes.setFocus()
        verdict.explained.connect(state.light)
        state.bridge.event_received.connect(self._on_event)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, RelevanceChanged):
            query_id = self._query.id
            self._state.bridge.call(
                lambda e: e.relevance.ranking(query_id),
                self.slopes.show_ranking,
                self._on_forgotten,
            )

    def _on_forgotten(self, _: object) -> None:
        self.reject()

    def _show_on_map(self) -> None:
        best = self.slopes.sides[1][:_LIT_ON_THE_MAP]
        self._state.select(each.memory.note_id for each in best if each.memory.note_id)
        self._state.screen_wanted.emit("Map")
        self.accept()
