"""The main window: it puts the parts together and says what each command does."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from amem_desktop.ask.records import Scope
from amem_desktop.library.records import Match
from amem_desktop.ui.ask.screen import AskScreen
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.connect.screen import ConnectScreen
from amem_desktop.ui.dialogs.keys import keys_dialog
from amem_desktop.ui.dialogs.new_note import NewNoteDialog
from amem_desktop.ui.episodes.erasing import erasable_episodes
from amem_desktop.ui.episodes.screen import EpisodesScreen
from amem_desktop.ui.explorer.explorer import Explorer
from amem_desktop.ui.inspector.inspector import Inspector
from amem_desktop.ui.language import local, tr, translatable
from amem_desktop.ui.library.conversations import ConversationsScreen
from amem_desktop.ui.library.home import HomeScreen
from amem_desktop.ui.library.results import ResultsScreen
from amem_desktop.ui.pages.screen import PagesScreen
from amem_desktop.ui.reader.reader import Target
from amem_desktop.ui.relevance.screen import RelevanceScreen
from amem_desktop.ui.safety.commands import Safety
from amem_desktop.ui.screens.activity import ActivityScreen
from amem_desktop.ui.screens.graph import GraphScreen
from amem_desktop.ui.screens.map import MapScreen
from amem_desktop.ui.screens.notes import NotesScreen
from amem_desktop.ui.shell.actions import MOUSE_COMMANDS, Actions, Command
from amem_desktop.ui.shell.filters import FilterBar
from amem_desktop.ui.shell.navigation import Navigation, Place
from amem_desktop.ui.shell.note_commands import NoteCommands
from amem_desktop.ui.shell.pictures import export_image
from amem_desktop.ui.shell.setup import Setup
from amem_desktop.ui.shell.sidebar import SCREEN_ICONS, SCREEN_KEYS, Sidebar
from amem_desktop.ui.shell.status_line import StatusLine
from amem_desktop.ui.shell.top_bar import TopBar
from amem_desktop.ui.shell.typing import TypingWatch
from amem_desktop.ui.shell.view_commands import view_commands
from amem_desktop.ui.state import State
from amem_desktop.ui.transfer.exporting import Exporting
from amem_desktop.ui.transfer.importing import Importing
from amem_desktop.ui.transfer.watching import WatchedFolders
from amem_desktop.ui.widgets.basics import button, column, frame, row
from amem_desktop.ui.widgets.notices import EmptyState, Toast
from amem_desktop.ui.workspace.screen import WorkspaceScreen

_HOME, _RESULTS = translatable("Home"), translatable("Results")
_NARROW = 1200  # below this width, the sidebar and the top bar keep only their icons


class Window(QMainWindow):
    def __init__(self, vault: Path, bridge: Bridge) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setMinimumSize(800, 600)
        self.state = state = State(bridge)
        self.commands = commands = Actions(self)
        self.graph, self.map = GraphScreen(state, commands), MapScreen(state, commands)
        self.notes, self.activity = NotesScreen(state, commands), ActivityScreen(state)
        self.subjects = PagesScreen(state)
        self.home, self.results = HomeScreen(state, commands), ResultsScreen(state, commands)
        self.conversations = ConversationsScreen(state, commands)
        self.ask, self.relevance = AskScreen(state, commands), RelevanceScreen(state, commands)
        self.workspace = WorkspaceScreen(state, commands)
        self.episodes = EpisodesScreen(state, commands)
        self.connecting = ConnectScreen(state, vault)
        everyday = self.home, self.conversations, self.graph, self.map, self.notes, self.subjects
        more = self.relevance, self.activity, self.workspace, self.episodes, self.connecting
        screens = *everyday, self.ask, *more, self.results
        self._screens: dict[str, QWidget] = dict(
            zip([*SCREEN_ICONS, _RESULTS], screens, strict=True)
        )
        self._current = _HOME
        self._came_from: list[str] = []  # where Esc leads from results, or from a source
        self._wants_inspector = True
        self._navigation = Navigation(self._place, self._go_to)
        self.setup = Setup(self, state, commands, vault)
        self.setWindowTitle(f"{self.setup.vault_name} – A-MEM Desktop")
        self.top_bar = TopBar(self, state, commands, self.setup, self._navigation)
        self.sidebar = Sidebar(state, commands)
        self.inspector = Inspector(state, commands)
        self.status_line = StatusLine(state, commands)
        self.importing = Importing(self, state, self.status_line)
        self.exporting = Exporting(self, state, self.status_line)
        self.safety = Safety(self, state, vault, {translatable("Episodes"): erasable_episodes})

        self._opening = EmptyState(tr("Opening your vault…"), "")
        self._failed = EmptyState(
            tr("The vault could not be opened"),
            "",
            button(tr("Try again"), bridge.open),
            button(tr("Backups…"), commands.runner("backups")),
            button(tr("Open another vault…"), commands.runner("open_vault")),
        )
        self._preparing = EmptyState(
            tr("Drafting notes…"),
            tr("Your turns are stored. The graph appears with the first notes."),
        )
        self._all_archived = EmptyState(
            tr("Every note is archived"),
            tr("The Notes screen lists them, and restores them."),
            button(tr("Go to Notes"), commands.runner("Notes")),
        )
        self.pages = QStackedWidget()
        self.pages.setMinimumWidth(1)  # or the widest screen would set the width of all
        for page in (
            self._opening,
            self._failed,
            self._preparing,
            self._all_archived,
            self.setup.welcome,
            *screens,
        ):
            self.pages.addWidget(page)
        centre = column(FilterBar(state), self.pages, gap=0)
        centre.setStretch(1, 1)
        middle = row(self.sidebar, centre, self.inspector, gap=0)
        self.setCentralWidget(
            frame("screen", column(self.top_bar, middle, self.status_line, gap=0))
        )
        self.toast = Toast(self.pages)
        self.watched = WatchedFolders(self, bridge, self.toast, self.importing.preview)
        self.note_commands = NoteCommands(self, state, self.exporting, self.toast)
        commands.add(self._commands())
        TypingWatch(self, bridge)

        state.message.connect(self.toast.show_message)
        self.safety.backup_failed.connect(
            lambda why: self.toast.show_message(why, tr("Backups…"), commands.runner("backups"))
        )
        state.graph_feed.changed.connect(self._choose_page)
        state.scene_changed.connect(self._choose_page)
        state.selection_changed.connect(self._choose_page)
        state.selection_changed.connect(self._navigation.note_move)
        state.corrected.connect(self._navigation.note_correction)
        state.focus_changed.connect(self._on_focus)
        state.turn_wanted.connect(lambda turn_id: self._read(Target(turn_id=turn_id)))
        state.passage_wanted.connect(lambda turn_id, text: self._read(Target(0, turn_id, text)))
        state.conversation_wanted.connect(lambda number: self._read(Target(number)))
        state.match_wanted.connect(self._open_match)
        state.search_wanted.connect(self._search_for)
        state.search_begun.connect(self.top_bar.finder.open)
        state.search_changed.connect(self._leave_results_if_none)
        self.top_bar.finder.left.connect(lambda: self._screens[self._current].setFocus())
        state.question_begun.connect(self._begin_question)
        self.conversations.moved.connect(self._navigation.note_move)
        self.conversations.corrected.connect(self._navigation.note_correction)
        self.conversations.erasure_wanted.connect(self.safety.preview)
        state.page_wanted.connect(self._open_page)
        self.subjects.opened.connect(self._navigation.note_move)
        self.subjects.corrected.connect(self._navigation.note_correction)
        state.question_asked.connect(partial(self._ask_of, Scope()))
        state.scope_chosen.connect(self._ask_of)
        state.exchange_wanted.connect(self._open_exchange)
        state.screen_wanted.connect(self.show_screen)
        bridge.connection_failed.connect(self._show_failure)
        self.show_screen(self._current)
        bridge.open()

    @property
    def has_task(self) -> bool:
        background = self.episodes.task_line, self.workspace.task_line
        return self.status_line.has_task or any(task_line.task for task_line in background)

    def show_screen(self, name: str, *, is_a_detour: bool = False) -> None:
        if not is_a_detour:
            self._came_from = (
                [self._came_from[0] if self._came_from else _HOME] if name == _RESULTS else []
            )
        elif name in self._came_from:
            del self._came_from[self._came_from.index(name) :]
        elif name != self._current:
            self._came_from.append(self._current)
        self._current = name
        self.top_bar.finder.shows_matches = name != _RESULTS
        self.sidebar.mark(name)
        state = self.state
        self.inspector.overview.follow(state.map_feed if name == "Map" else state.graph_feed)
        self._choose_page()
        self._screens[name].setFocus()
        self._navigation.note_move()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (self.width() < _NARROW) != (0 <= event.oldSize().width() < _NARROW):
            self.sidebar.set_narrow(self.width() < _NARROW)
            self.top_bar.set_narrow(self.width() < _NARROW)
            self._choose_page()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if self._current == "Episodes":
            self.episodes.import_files(paths)
        else:
            self.importing.preview(paths)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if command := MOUSE_COMMANDS.get(event.button()):
            self.commands.runner(command)()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.inspector.note.has_unsaved_text:
            event.ignore()
            self.inspector.note.finish_editing(self.close)
        elif event.spontaneous() and self._warns_of_work():
            event.ignore()
        else:
            self.state.bridge.close()

    def _warns_of_work(self) -> bool:
        if busy := self.has_task:
            self.toast.show_message(
                tr("Quitting cancels the work in progress."), tr("Quit"), self.close
            )
        return busy

    def _commands(self) -> list[Command]:
        state, navigation = self.state, self._navigation
        return [
            Command(
                "search",
                tr("Search, ask or run a command"),
                self.top_bar.finder.open,
                "Ctrl+K",
                listed=False,
            ),
            Command("import", tr("Import…"), self.importing.choose_files, "Ctrl+O"),
            Command("import_folder", tr("Import a folder…"), self.importing.choose_folder),
            Command("watch", tr("Watched folders…"), self.watched.open),
            Command("import_episodes", tr("Import episodes…"), self.episodes.choose_files),
            Command("export", tr("Export…"), self.exporting.choose_format, "Ctrl+Shift+E"),
            Command("new", tr("New note…"), lambda: NewNoteDialog(self, state).open(), "Ctrl+N"),
            *(
                Command(
                    name,
                    tr("Go to {}", local(name)),
                    partial(self.show_screen, name),
                    SCREEN_KEYS.get(name, ""),
                )
                for name in SCREEN_ICONS
            ),
            Command(
                "results",
                tr("Show the results"),
                self._show_results,
                available=lambda: bool(state.query),
                listed=False,
            ),
            *self.conversations.commands(),
            Command(
                "edit", tr("Edit the note"), self._edit, "E", lambda: bool(self.inspector.detail)
            ),
            *self.note_commands.commands(),
            Command("refine_all", tr("Refine everything"), state.refine_all, "Ctrl+Shift+R"),
            Command(
                "refine_stop",
                tr("Empty the queue"),
                lambda: state.bridge.call(lambda e: e.refinement.clear()),
            ),
            *view_commands(state, self._explorer, self.map),
            Command("export_image", tr("Export as an image…"), self._export_image, "Ctrl+E"),
            Command("back", tr("Back"), partial(navigation.step, -1), "Alt+Left", listed=False),
            Command(
                "forward", tr("Forward"), partial(navigation.step, 1), "Alt+Right", listed=False
            ),
            Command("escape", tr("Step back"), self._step_back, "Esc", listed=False),
            Command("sidebar", tr("Show or hide the sidebar"), self._toggle_sidebar, "Ctrl+B"),
            Command(
                "inspector", tr("Show or hide the inspector"), self._toggle_inspector, "Ctrl+I"
            ),
            *self.safety.commands(),
            *self.setup.commands(),
            Command("keys", tr("Keys"), lambda: keys_dialog(self, self.commands).open(), "?"),
            Command("quit", tr("Quit"), lambda: self._warns_of_work() or self.close(), "Ctrl+Q"),
        ]

    def _choose_page(self) -> None:
        state, page = self.state, self._screens[self._current]
        has_notes = state.scene is not None and len(state.scene.whole.ids) > 0
        if not has_notes and (state.scene is None or state.counts is None):
            page = self._failed if self._failed.sentence.text() else self._opening
        elif state.counts and not (
            has_notes
            or state.archived
            or page in (self.episodes, self.activity, self.connecting)
            or (
                state.counts.turns and page not in (self.graph, self.map, self.notes, self.subjects)
            )
        ):
            page = self._preparing if state.counts.pending else self.setup.welcome
        elif not has_notes and isinstance(page, Explorer):
            page = self._all_archived
        if page is not self.pages.currentWidget():
            self.pages.setCurrentWidget(page)
            if not self.top_bar.search.hasFocus():
                page.setFocus()
        self.toast.raise_()
        has_use = (has_notes or bool(state.selection)) and page not in (
            self.episodes,
            self.connecting,
        )
        if self.width() < _NARROW or page in (
            self.home,
            self.conversations,
            self.results,
            self.subjects,
        ):
            has_use &= bool(state.selection)  # they need the room until a note is opened
        self.inspector.setVisible(self._wants_inspector and has_use)

    def _explorer(self) -> Explorer | None:
        page = self.pages.currentWidget()
        return page if isinstance(page, Explorer) else None

    def _place(self) -> Place:
        reading = self.conversations.reader.target if self._current == "Conversations" else None
        query = self.state.query if self._current == _RESULTS else ""
        page = self.subjects.key if self._current == "Pages" else ""
        return Place(
            self._current,
            self.state.selection,
            self.state.focus,
            reading,
            query,
            page,
            tuple(self._came_from),
        )

    def _go_to(self, place: Place) -> None:
        self.state.set_focus(place.focus)
        if place.reading and place.reading not in (Target(), self.conversations.reader.target):
            self.conversations.open(place.reading)
        if place.query:
            self.top_bar.search.setText(place.query)
        if place.page:
            self.subjects.open(place.page)
        self.show_screen(place.screen)
        self._came_from = list(place.came_from)
        self.state.select(place.selection)

    def _on_focus(self) -> None:
        if self.state.focus:
            self.show_screen("Graph")
        self._navigation.note_move()

    def _read(self, target: Target) -> None:
        self.conversations.open(target)
        self.show_screen("Conversations", is_a_detour=True)

    def _open_match(self, match: Match) -> None:
        """Where notes are shown its note is selected, and elsewhere its turn is read."""
        shows_notes = self._explorer() or self._current == "Notes"
        if match.note_id and (shows_notes or not match.turn_id):
            self.state.select([match.note_id])
        elif results := self.state.results:
            self._read(Target(turn_id=match.turn_id, sought=results.sought))

    def _search_for(self, query: str) -> None:
        self.top_bar.search.setText(query)
        self._show_results()

    def _show_results(self) -> None:
        self.show_screen(_RESULTS, is_a_detour=True)

    def _leave_results_if_none(self) -> None:
        if self._current == _RESULTS and not (self.state.query or self.top_bar.search.hasFocus()):
            self._end_detour()

    def _end_detour(self) -> None:
        name = self._came_from[-1]
        self.show_screen(
            self._came_from[0] if name == _RESULTS and not self.state.query else name,
            is_a_detour=True,
        )

    def _begin_question(self, text: str) -> None:
        self._ask_of(Scope(), "")
        self.ask.box.setText(text)

    def _open_page(self, key: str) -> None:
        self.state.select([])
        self.subjects.open(key)
        self.show_screen("Pages")

    def _ask_of(self, scope: Scope, question: str) -> None:
        self.ask.start_afresh(scope)
        self.show_screen("Ask", is_a_detour=not scope.is_everything)
        if question:
            self.ask.ask(question)

    def _open_exchange(self, exchange_id: int) -> None:
        self.ask.open_thread(exchange_id)
        self.show_screen("Ask")

    def _edit(self) -> None:
        self._wants_inspector = True
        self._choose_page()
        self.inspector.note.fields["content"].edit()

    def _export_image(self) -> None:
        export_image(self.pages, self.state, self._current)

    def _show_failure(self, reason: str) -> None:
        self._failed.sentence.setText(reason)
        self.pages.setCurrentWidget(self._failed)

    def _step_back(self) -> None:
        """Undoes the innermost of: typing, reading, a focus, the selection, a lit page, a
        search, filters."""
        state, search = self.state, self.top_bar.search
        if search.hasFocus():
            search.clear()
            self.top_bar.finder.dismiss()
            search.clearFocus()
            self._leave_results_if_none()
        elif self._current == "Conversations" and self.conversations.step_back(
            may_show_list=not (self._came_from or state.selection)
        ):
            return
        elif self._came_from and not (self._current == _RESULTS and state.selection):
            self._end_detour()
        elif state.focus and self._current == "Graph":
            state.set_focus(None)
        elif state.selection:
            state.select([])
        elif state.lit_page:
            state.light_page(None)
        elif search.text():
            search.clear()
        else:
            state.set_lens(state.lens.cleared())
        self._screens[self._current].setFocus()

    def _toggle_sidebar(self) -> None:
        self.sidebar.setVisible(self.sidebar.isHidden())

    def _toggle_inspector(self) -> None:
        self._wants_inspector = not self._wants_inspector
        self._choose_page()
