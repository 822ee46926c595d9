"""The Conversations screen: the list, the reader and its margin, as far as there is room."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from amem_desktop.ask.records import SUMMARISE, Scope
from amem_desktop.erasure.records import Erasure
from amem_desktop.library.records import Conversation
from amem_desktop.search.exact.syntax import Operator
from amem_desktop.text.strings import one_line
from amem_desktop.ui.dialogs.one_line import rename_conversation
from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.library.conversation_list import ConversationList
from amem_desktop.ui.library.margin import Margin
from amem_desktop.ui.reader.reader import Reader, Target
from amem_desktop.ui.shell.actions import Actions, Command, takes_from_window
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import button, menu_button, row
from amem_desktop.ui.widgets.notices import EmptyState
from amem_desktop.ui.widgets.refresher import Refresher

_MENU = (
    *("summarise_conversation", "ask_conversation", ""),
    *("pin", "unpin", "rename_conversation", "search_conversation", ""),
    *("share_conversations", "hide_conversations", "", "erase_conversations"),
)
_LIST_WIDTH, _MARGIN_WIDTH, _LEAST_READER_WIDTH = 300, 264, 520
_LEAST_WIDTH_BESIDE_MARGIN = 440


class ConversationsScreen(QWidget):
    moved = Signal()
    corrected = Signal()
    erasure_wanted = Signal(object)

    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__()
        self._state, self._actions = state, actions
        self._wants_list = True  # where there is room for only one of the two beside the reader
        self._shows_list_alone = False
        self.list = ConversationList(state)
        self._to_list = button(tr("Show the conversations"), self._show_list, "icon", "arrow-left")
        self._to_margin = button(tr("Show the outline"), self._show_margin, "icon", "list-bullets")
        more = menu_button(tr("More"), self._fill_menu, "icon")
        summarise = button(
            tr("Summarise"), actions.runner("summarise_conversation"), "icon", "text-align-left"
        )
        self.reader = Reader(state, actions, self._to_list, summarise, self._to_margin, more)
        self.margin = Margin(state, self.reader)
        self.margin.setFixedWidth(_MARGIN_WIDTH)
        self._nothing = EmptyState(
            tr("No conversation to read"), tr("Import an export, or change the filter.")
        )
        self._middle = QStackedWidget()
        self._middle.addWidget(self._nothing)
        self._middle.addWidget(self.reader)
        self.setLayout(line := row(self.list, self._middle, self.margin, gap=0))
        line.setStretchFactor(self._middle, 1)
        self.setMinimumWidth(1)
        self.list.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.table.customContextMenuRequested.connect(self._open_menu)
        self.list.table.installEventFilter(self)
        self.list.table.opened.connect(self._enter)
        self.list.table.clicked.connect(self._on_clicked)
        self.list.chosen.connect(self._on_chosen)
        self.list.loaded.connect(self._on_listed)
        self.reader.opened.connect(self._on_opened)
        self.reader.lost.connect(self._on_lost)
        state.filter_changed.connect(lambda: self.list.load() if self.isVisible() else None)
        Refresher(self, state.bridge, self._load)
        self.setFocusProxy(self.list)

    def commands(self) -> list[Command]:
        def command(
            name: str,
            title: str,
            run: Callable[[], object],
            applies: Callable[[Conversation], object],
        ) -> Command:
            return Command(name, title, run, available=lambda: any(map(applies, self._chosen())))

        def is_alone(_: Conversation) -> bool:
            return len(self._chosen()) == 1

        return [
            *self.reader.commands(),
            command("pin", tr("Pin"), partial(self._pin, True), lambda each: not each.pinned),
            command("unpin", tr("Unpin"), partial(self._pin, False), lambda each: each.pinned),
            command(
                "summarise_conversation",
                tr("Summarise the conversation"),
                partial(self._ask, SUMMARISE),
                is_alone,
            ),
            command(
                "ask_conversation", tr("Ask the conversation…"), partial(self._ask, ""), is_alone
            ),
            command("rename_conversation", tr("Rename the conversation…"), self._rename, is_alone),
            command(
                "search_conversation", tr("Search in the conversation"), self._search, is_alone
            ),
            command(
                "share_conversations",
                tr("Share with agents"),
                partial(self._share, True),
                lambda each: each.shared_turns < each.turns,
            ),
            command(
                "hide_conversations",
                tr("Hide from agents"),
                partial(self._share, False),
                lambda each: each.shared_turns,
            ),
            command(
                "erase_conversations", tr("Erase the conversation for good…"), self._erase, bool
            ),
        ]

    def open(self, target: Target) -> None:
        """From elsewhere, so that the keys then go to the text."""
        self._shows_list_alone = False
        self.list.table.clearSelection()
        self.reader.open(target)
        self._middle.setCurrentWidget(self.reader)
        self._arrange()
        self.setFocusProxy(self.reader)

    def step_back(self, *, may_show_list: bool) -> bool:
        """Out of finding, a selection or a reader that hides the list, if there is any."""
        if self.reader.step_back():
            return True
        if hides_list := may_show_list and self.list.isHidden():
            self._show_list()
        return hides_list

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (
            isinstance(event, QKeyEvent)
            and event.key() != Qt.Key.Key_A
            and takes_from_window(event)
        ):
            return False
        if event.type() == QEvent.Type.KeyPress:
            is_renaming = event.key() == Qt.Key.Key_F2
            self._actions.runner("rename_conversation" if is_renaming else "erase_conversations")()
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _load(self) -> None:
        self.list.load()
        self.reader.refresh()

    def _chosen(self) -> list[Conversation]:
        """What the user can see to be chosen: in the list, or else the one that is being read."""
        if self.list.isVisible() and self.list.selected:
            return self.list.selected
        shown = self.reader.transcript if self.reader.isVisible() else None
        return list(filter(None, [self.list.every.get(shown.conversation_id)])) if shown else []

    def _arrange(self) -> None:
        spare, is_reading = (
            self.width() - _LEAST_READER_WIDTH,
            self._middle.currentWidget() is self.reader,
        )
        has_both = spare >= _LIST_WIDTH + _MARGIN_WIDTH
        is_alone = spare < _LIST_WIDTH and (self._shows_list_alone or not is_reading)
        has_list = (
            is_alone or has_both or not is_reading or (self._wants_list and spare >= _LIST_WIDTH)
        )
        fits_margin = self.width() - _MARGIN_WIDTH >= _LEAST_WIDTH_BESIDE_MARGIN
        has_margin = is_reading and fits_margin and (has_both or not (has_list or self._wants_list))
        self.list.setFixedWidth(self.width() if is_alone else _LIST_WIDTH)
        appears = has_margin and self.margin.isHidden()
        for part, is_shown in (
            (self.list, has_list),
            (self._middle, not is_alone),
            (self.margin, has_margin),
            (self._to_list, not has_list),
            (self._to_margin, fits_margin and not has_margin),
        ):
            part.setVisible(is_shown)
        if not has_list or is_alone:
            self.setFocusProxy(self.list if is_alone else self.reader)
        if appears:
            self.margin.load()

    def _show_list(self) -> None:
        self._wants_list = self._shows_list_alone = True
        self._arrange()
        self.list.setFocus()

    def _show_margin(self) -> None:
        self._wants_list = False
        self._arrange()
        self.margin.outline.setFocus()

    def _on_chosen(self, conversation_id: int) -> None:
        self.reader.open(Target(conversation_id))
        self.setFocusProxy(self.list)
        self.moved.emit()

    def _on_clicked(self) -> None:
        if self._middle.isHidden() and len(self.list.selected) == 1:
            self._enter()

    def _enter(self) -> None:
        self._shows_list_alone = False
        self._middle.setCurrentWidget(self.reader)
        self._arrange()
        self.reader.setFocus()

    def _on_listed(self) -> None:
        if self.reader.target == Target() and self.list.table.items:
            self._shows_list_alone = True
            self.reader.open(Target(self.list.table.items[0].id))
            self.corrected.emit()

    def _on_opened(self) -> None:
        self._middle.setCurrentWidget(self.reader)
        self._arrange()
        if shown := self.reader.transcript:
            self.list.mark(shown.conversation_id)

    def _on_lost(self) -> None:
        self._middle.setCurrentWidget(self._nothing)
        self._arrange()
        self.corrected.emit()
        self.list.load()

    def _fill_menu(self, menu: QMenu) -> None:
        if len(chosen := self._chosen()) > 1:
            menu.addAction(counted(len(chosen), "conversation")).setEnabled(False)
        self._actions.fill(menu, *_MENU, only_available=True)

    def _open_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill_menu(menu)
        menu.popup(self.list.table.viewport().mapToGlobal(point))

    def _pin(self, pinned: bool) -> None:
        ids = [each.id for each in self._chosen()]
        self._state.bridge.call(lambda engine: engine.conversations.pin(ids, pinned))

    def _ask(self, question: str) -> None:
        [chosen] = self._chosen()
        self._state.scope_chosen.emit(Scope(chosen.id, name=one_line(chosen.title, 60)), question)

    def _rename(self) -> None:
        rename_conversation(self, self._state, self._chosen()[0])

    def _search(self) -> None:
        self._state.search_begun.emit(f"{Operator.IN}:#{self._chosen()[0].id} ")

    def _share(self, shared: bool) -> None:
        ids = [each.id for each in self._chosen()]

        def tell(_: None) -> None:
            self.list.load()
            verb = tr("can now read") if shared else tr("can no longer read")
            self._state.message.emit(tr("Agents {} {}.", verb, counted(len(ids), "conversation")))

        self._state.bridge.call(
            lambda engine: engine.sharing.share_conversations(ids, shared), tell
        )

    def _erase(self) -> None:
        self.erasure_wanted.emit(Erasure(conversation_ids=tuple(c.id for c in self._chosen())))
