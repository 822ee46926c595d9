"""The main window: it puts the parts together and says what each command does."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QMouseEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from amem_desktop.ui.ask.screen import AskScreen
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.connect.screen import ConnectScreen
from amem_desktop.ui.dialogs.keys import keys_dialog
from amem_desktop.ui.dialogs.new_note import NewNoteDialog
from amem_desktop.ui.episodes.erasing import erasable_episodes
from amem_desktop.ui.episodes.screen import EpisodesScreen
from amem_desktop.ui.explorer.explorer import Explorer
from amem_desktop.ui.inspector.inspector import Inspector
from amem_desktop.ui.pages.screen import PagesScreen
from amem_desktop.ui.relevance.screen import RelevanceScreen
from amem_desktop.ui.safety.commands import Safety
from amem_desktop.ui.screens.activity import ActivityScreen
from amem_desktop.ui.screens.graph import GraphScreen
from amem_desktop.ui.screens.map import MapScreen
from amem_desktop.ui.screens.notes import NotesScreen
from amem_desktop.ui.screens.transcript import TranscriptScreen
from amem_desktop.ui.shell.actions import MOUSE_COMMANDS, Actions, Command
from amem_desktop.ui.shell.filters import FilterBar
from amem_desktop.ui.shell.navigation import Navigation, Place
from amem_desktop.ui.shell.note_commands import NoteCommands
from amem_desktop.ui.shell.pictures import export_image
from amem_desktop.ui.shell.setup import Setup
from amem_desktop.ui.shell.sidebar import Sidebar
from amem_desktop.ui.shell.status_line import StatusLine
from amem_desktop.ui.shell.top_bar import TopBar
from amem_desktop.ui.shell.view_commands import view_commands
from amem_desktop.ui.state import State
from amem_desktop.ui.transfer.exporting import Exporting
from amem_desktop.ui.transfer.importing import Importing
from amem_desktop.ui.widgets.basics import button, column, frame, row
from amem_desktop.ui.widgets.notices import EmptyState, Toast
from amem_desktop.ui.workspace.screen import WorkspaceScreen

_SCREEN_ICONS = {
    "Graph": "share-network",
    "Map": "map-trifold",
    "Notes": "note",
    "Pages": "address-book",
    "Ask": "chat-circle-text",
    "Relevance": "grid-four",
    "Workspace": "notebook",
    "Episodes": "path",
    "Activity": "activity",
    "Connect": "robot",
}
_TRANSCRIPT = "Transcript"
_NUMBERED = [name for name in _SCREEN_ICONS if name != "Pages"]  # there are only nine digits
_SCREEN_KEYS = {name: f"Ctrl+{n}" for n, name in enumerate(_NUMBERED, 1)} | {"Pages": "Ctrl+P"}


class Window(QMainWindow):
    def __init__(self, vault: Path, bridge: Bridge) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setMinimumSize(1024, 600)
        self.state = state = State(bridge)
        self.commands = commands = Actions(self)
        self.graph, self.map = GraphScreen(state, commands), MapScreen(state, commands)
        self.notes, self.activity = NotesScreen(state), ActivityScreen(state)
        self.subjects = PagesScreen(state)
        self.transcript = TranscriptScreen(state)
        self.ask, self.relevance = AskScreen(state, commands), RelevanceScreen(state, commands)
        self.workspace = WorkspaceScreen(state, commands)
        self.episodes = EpisodesScreen(state, commands)
        self.connecting = ConnectScreen(state, vault)
        screens = (
            self.graph,
            self.map,
            self.notes,
            self.subjects,
            self.ask,
            self.relevance,
            self.workspace,
            self.episodes,
            self.activity,
            self.connecting,
            self.transcript,
        )
        self._screens: dict[str, QWidget] = dict(
            zip([*_SCREEN_ICONS, _TRANSCRIPT], screens, strict=True)
        )
        self._current = self._last_listed = "Graph"
        self._wants_inspector = True
        self._navigation = Navigation(self._place, self._go_to)
        self.setup = Setup(self, state, commands, vault)
        self.setWindowTitle(f"{self.setup.vault_name} – A-MEM Desktop")
        self.top_bar = TopBar(self, state, commands, self.setup, self._navigation)
        self.sidebar = Sidebar(state, commands, _SCREEN_ICONS)
        self.inspector = Inspector(state, commands)
        self.status_line = StatusLine(state, commands)
        self.importing = Importing(self, state, self.status_line)
        self.exporting = Exporting(self, state, self.status_line)
        self.safety = Safety(self, state, vault, {"Episodes": erasable_episodes})

        self._opening = EmptyState("Opening your vault…", "")
        self._failed = EmptyState(
            "The vault could not be opened",
            "",
            button("Try again", bridge.open),
            button("Backups…", commands.runner("backups")),
            button("Open another vault…", commands.runner("open_vault")),
        )
        self._preparing = EmptyState(
            "Drafting notes…", "Your turns are stored. The graph appears with the first notes."
        )
        self._all_archived = EmptyState(
            "Every note is archived",
            "The Notes screen lists them, and restores them.",
            button("Go to Notes", commands.runner("Notes")),
        )
        self.pages = QStackedWidget()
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
        self.note_commands = NoteCommands(self, state, self.exporting, self.toast)
        commands.add(self._commands())

        state.message.connect(self.toast.show_message)
        self.safety.backup_failed.connect(
            lambda why: self.toast.show_message(why, "Backups…", commands.runner("backups"))
        )
        state.graph_feed.changed.connect(self._choose_page)
        state.scene_changed.connect(self._choose_page)
        state.selection_changed.connect(self._choose_page)
        state.selection_changed.connect(self._navigation.note_move)
        state.corrected.connect(self._navigation.note_correction)
        state.focus_changed.connect(self._on_focus)
        state.turn_wanted.connect(self._read)
        state.passage_wanted.connect(self._read)
        state.page_wanted.connect(self._open_page)
        self.subjects.opened.connect(self._navigation.note_move)
        self.subjects.corrected.connect(self._navigation.note_correction)
        state.question_asked.connect(self._ask)
        state.screen_wanted.connect(self.show_screen)
        bridge.connection_failed.connect(self._show_failure)
        self.show_screen(self._current)
        bridge.open()

    @property
    def has_task(self) -> bool:
        background = self.episodes.task_line, self.workspace.task_line
        return self.status_line.has_task or any(task_line.task for task_line in background)

    def show_screen(self, name: str) -> None:
        self._current = name
        if name in _SCREEN_ICONS:
            self._last_listed = name
        self.sidebar.mark(name)
        state = self.state
        self.inspector.overview.follow(state.map_feed if name == "Map" else state.graph_feed)
        self._choose_page()
        self._screens[name].setFocus()
        self._navigation.note_move()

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
            self.toast.show_message("Quitting cancels the work in progress.", "Quit", self.close)
        return busy

    def _commands(self) -> list[Command]:
        state, navigation = self.state, self._navigation
        return [
            Command(
                "search",
                "Search, ask or run a command",
                self.top_bar.finder.open,
                "Ctrl+K",
                listed=False,
            ),
            Command("import", "Import…", self.importing.choose_files, "Ctrl+O"),
            Command("import_folder", "Import a folder…", self.importing.choose_folder),
            Command("import_episodes", "Import episodes…", self.episodes.choose_files),
            Command("export", "Export…", self.exporting.choose_format, "Ctrl+Shift+E"),
            Command("new", "New note…", lambda: NewNoteDialog(self, state).open(), "Ctrl+N"),
            *(
                Command(name, f"Go to {name}", partial(self.show_screen, name), _SCREEN_KEYS[name])
                for name in _SCREEN_ICONS
            ),
            Command("edit", "Edit the note", self._edit, "E", lambda: bool(self.inspector.detail)),
            *self.note_commands.commands(),
            Command("refine_all", "Refine everything", state.refine_all, "Ctrl+Shift+R"),
            Command(
                "refine_stop",
                "Empty the queue",
                lambda: state.bridge.call(lambda e: e.refinement.clear()),
            ),
            *view_commands(state, self._explorer, self.map),
            Command("export_image", "Export as an image…", self._export_image, "Ctrl+E"),
            Command("back", "Back", partial(navigation.step, -1), "Alt+Left", listed=False),
            Command("forward", "Forward", partial(navigation.step, 1), "Alt+Right", listed=False),
            Command("escape", "Step back", self._step_back, "Esc", listed=False),
            Command("sidebar", "Show or hide the sidebar", self._toggle_sidebar, "Ctrl+B"),
            Command("inspector", "Show or hide the inspector", self._toggle_inspector, "Ctrl+I"),
            *self.safety.commands(),
            *self.setup.commands(),
            Command("keys", "Keys", lambda: keys_dialog(self, self.commands).open(), "?"),
            Command("quit", "Quit", lambda: self._warns_of_work() or self.close(), "Ctrl+Q"),
        ]

    def _choose_page(self) -> None:
        state, page = self.state, self._screens[self._current]
        has_notes = state.scene is not None and len(state.scene.whole.ids) > 0
        if not has_notes and (state.scene is None or state.counts is None):
            page = self._failed if self._failed.sentence.text() else self._opening
        elif state.counts and not (
            has_notes
            or state.archived
            or page in (self.episodes, self.activity, self.connecting, self.transcript)
            or (page in (self.ask, self.relevance, self.workspace) and state.counts.turns)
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
        if page is self.subjects:  # it needs the room until one of its notes is opened
            has_use = bool(state.selection)
        self.inspector.setVisible(self._wants_inspector and has_use)

    def _explorer(self) -> Explorer | None:
        page = self.pages.currentWidget()
        return page if isinstance(page, Explorer) else None

    def _place(self) -> Place:
        turn_id = self.transcript.turn_id if self._current == _TRANSCRIPT else None
        page = self.subjects.key if self._current == "Pages" else ""
        return Place(self._current, self.state.selection, self.state.focus, turn_id, page)

    def _go_to(self, place: Place) -> None:
        self.state.set_focus(place.focus)
        if place.turn_id and place.turn_id != self.transcript.turn_id:
            self.transcript.open_at(place.turn_id)
        if place.page:
            self.subjects.open(place.page)
        self.show_screen(place.screen)
        self.state.select(place.selection)

    def _on_focus(self) -> None:
        if self.state.focus:
            self.show_screen("Graph")
        self._navigation.note_move()

    def _read(self, turn_id: int, passage: str = "") -> None:
        self.transcript.open_at(turn_id, passage)
        self.show_screen(_TRANSCRIPT)

    def _open_page(self, key: str) -> None:
        self.state.select([])
        self.subjects.open(key)
        self.show_screen("Pages")

    def _ask(self, question: str) -> None:
        self.ask.start_afresh()
        self.show_screen("Ask")
        self.ask.ask(question)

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
        elif self._current == _TRANSCRIPT:
            self.show_screen(self._last_listed)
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
