"""The Connect screen: how to attach an agent, what it may read, and what it has written."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from amem_desktop.agents.records import SourceShare, Visit
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.connect.clients import FoundClients
from amem_desktop.ui.connect.conversations import ConversationsDialog
from amem_desktop.ui.connect.snippets import snippets
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.setup.controls import Segments, Switch
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    Item,
    button,
    column,
    label,
    refill,
    row,
    scrolled,
)
from amem_desktop.ui.widgets.cards import line_card
from amem_desktop.vault.events import Changed, Event

_VISITS = 20
_ON_SHARING = tr(
    "Agents read what they wrote and the notes that you typed. What you import, with all "
    "that was made from it, stays hidden until you share it here. Keys and passwords are "
    "masked."
)


class ConnectScreen(QWidget):
    def __init__(self, state: State, vault: Path) -> None:
        super().__init__()
        self._state, self._bridge = state, state.bridge
        self._snippets = snippets(vault)
        self._shown: tuple[list[SourceShare], list[Visit]] | None = None
        clients = Segments(self._snippets, 0)
        clients.group.idClicked.connect(self._show_snippet)
        self._where = label(role="secondary", wrap=True)
        self.snippet = QPlainTextEdit(readOnly=True)
        self.snippet.setAccessibleName(tr("Configuration"))
        self.snippet.setProperty("role", "code")
        self.snippet.setFixedHeight(132)
        self._sources, self._visits = column(gap=6), column(gap=6)
        self._found = FoundClients(state, vault)
        page = column(
            label(tr("ON THIS COMPUTER"), "section"),
            self._found,
            12,
            label(tr("OR BY HAND"), "section"),
            row(clients, STRETCH, button(tr("Copy"), self._copy, icon="copy")),
            self._where,
            self.snippet,
            12,
            label(tr("WHAT AGENTS MAY READ"), "section"),
            label(_ON_SHARING, "secondary", wrap=True),
            self._sources,
            12,
            label(tr("WHAT THEY WROTE"), "section"),
            self._visits,
            STRETCH,
            margins=(28, 0, 20, 24),
        )
        heading = row(label(tr("Connect an agent"), "title"), margins=(28, 0, 0, 0))
        self.setLayout(column(heading, scrolled(page), gap=12, margins=(0, 20, 4, 0)))
        self._show_snippet(0)
        state.bridge.event_received.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._found.load()
        self._load()

    def _show_snippet(self, index: int) -> None:
        where, text = list(self._snippets.values())[index]
        self._where.setText(where)
        self.snippet.setPlainText(text)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.snippet.toPlainText())
        self._state.message.emit(tr("Copied."))

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and self.isVisible():
            self._load()

    def _load(self, *_: object) -> None:
        self._bridge.call(
            lambda e: (e.sharing.sources(), e.sharing.visits(_VISITS)), self._show, key="connect"
        )

    def _show(self, loaded: tuple[list[SourceShare], list[Visit]]) -> None:
        before, self._shown = self._shown or (None, None), loaded
        sources, visits = loaded
        if sources != before[0]:
            nothing = [label(tr("Nothing has been imported."), "secondary")]
            refill(self._sources, *([self._source_card(each) for each in sources] or nothing))
        if visits != before[1]:
            nothing = [label(tr("An agent's writes appear here as they happen."), "secondary")]
            refill(self._visits, *([self._visit_card(each) for each in visits] or nothing))

    def _source_card(self, source: SourceShare) -> QWidget:
        switch = Switch(tr("Share {}", source.source))
        switch.setChecked(source.is_shared)
        switch.clicked.connect(lambda: self._share(source.source, switch.isChecked()))
        some = (
            tr("{} shared", f"{source.shared:,}")
            if 0 < source.shared < source.conversations
            else tr("Shared")
        )
        controls: list[Item] = [
            label(some, "caution") if source.is_shared else label(tr("Hidden"), "secondary"),
            switch,
        ]
        turns, episodes = source.hidden_turns - source.withheld_turns, source.hidden_episodes
        if source.is_shared and (turns or episodes):
            rest = counted(turns, "more turn") if turns else counted(episodes, "more episode")
            share = partial(self._share, source.source, True)
            controls.insert(0, button(tr("Share {}", rest), share, "link"))
        if source.conversations > 1 or source.withheld_turns:
            controls.insert(0, button(tr("Choose…"), partial(self._choose, source.source), "link"))
        counts = (source.conversations, "conversation"), (source.episodes, "episode")
        about = wording.joined(
            *(counted(count, noun) for count, noun in counts if count),
            one_line(source.latest_title, 30),
        )
        return line_card(source.source, about, *controls)

    def _choose(self, source: str) -> None:
        dialog = ConversationsDialog(self.window(), self._state, source)
        dialog.accepted.connect(self._load)
        dialog.open()

    def _share(self, source: str, shared: bool) -> None:
        self._shown = None  # so that the switch shows what was stored, whatever happens
        self._bridge.call(lambda e: e.sharing.share(source, shared), self._load, self._on_failed)

    def _on_failed(self, error: Exception) -> None:
        self._state.message.emit(local(error))
        self._load()

    def _visit_card(self, visit: Visit) -> QWidget:
        revert = partial(self._bridge.call, lambda e: e.sharing.revert_visit(visit.group))
        way_back = (
            label(tr("Reverted"), "secondary")
            if visit.reverted
            else button(tr("Revert all"), revert, "link")
        )
        about = wording.joined(counted(visit.changes, "change"), wording.moment(visit.last))
        return line_card(visit.name, about, way_back)
