"""The main window: it puts the parts together and says what each command does."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from amem_desktop.ui import theme
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.dialogs.keys import keys_dialog
from amem_desktop.ui.dialogs.new_note import NewNoteDialog
from amem_desktop.ui.inspector.inspector import Inspector
from amem_desktop.ui.screens.activity import ActivityScreen
from amem_desktop.ui.screens.graph import GraphScreen
from amem_desktop.ui.screens.notes import NotesScreen
from amem_desktop.ui.shell.actions import Actions, Command
from amem_desktop.ui.shell.importing import Importing
from amem_desktop.ui.shell.setup import Setup
from amem_desktop.ui.shell.sidebar import Sidebar
from amem_desktop.ui.shell.status_line import StatusLine
from amem_desktop.ui.shell.top_bar import TopBar
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import column, frame, row
from amem_desktop.ui.widgets.notices import EmptyState, Toast

_SCREEN_ICONS = {"Graph": "share-network", "Notes": "note", "Activity": "activity"}


class Window(QMainWindow):
    def __init__(self, vault: Path, bridge: Bridge) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setMinimumSize(960, 600)
        self.state = state = State(bridge)
        self.commands = Actions(self)
        self.graph, self.notes, self.activity = (
            GraphScreen(state),
            NotesScreen(state),
            ActivityScreen(state),
        )
        self._screens: dict[str, QWidget] = {
            "Graph": self.graph,
            "Notes": self.notes,
            "Activity": self.activity,
        }
        self._current = "Graph"
        self._wants_inspector = True
        self.setup = Setup(self, state, self.commands, vault)
        self.setWindowTitle(f"{self.setup.vault_name} – A-MEM Desktop")
        self.top_bar = TopBar(state, self.commands, self.setup)
        self.sidebar = Sidebar(state, self.commands, _SCREEN_ICONS)
        self.inspector = Inspector(state)
        self.status_line = StatusLine(state, self.commands)
        self.importing = Importing(self, state, self.status_line)
        self.commands.add(self._commands())

        self._opening = EmptyState("Opening your vault…", "")
        self._preparing = EmptyState(
            "Drafting notes…", "Your turns are stored. The graph appears with the first notes."
        )
        self._welcome = self.setup.welcome
        self.pages = QStackedWidget()
        for page in (self._opening, self._preparing, self._welcome, *self._screens.values()):
            self.pages.addWidget(page)
        middle = row(self.sidebar, self.pages, self.inspector, gap=0)
        self.setCentralWidget(
            frame("screen", column(self.top_bar, middle, self.status_line, gap=0))
        )
        self.toast = Toast(self.pages)

        state.message.connect(self.toast.show_message)
        state.scene_changed.connect(self._choose_page)
        state.selection_changed.connect(self._choose_page)
        bridge.connection_failed.connect(self._show_failure)
        self.show_screen(self._current)
        bridge.open()

    def show_screen(self, name: str) -> None:
        self._current = name
        self.sidebar.mark(name)
        self._choose_page()
        self._screens[self._current].setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.importing.start([url.toLocalFile() for url in urls if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        self.state.bridge.close()

    def _commands(self) -> list[Command]:
        state, canvas = self.state, self.graph.canvas
        screens = [
            Command(name, f"Go to {name}", partial(self.show_screen, name), f"Ctrl+{number}")
            for number, name in enumerate(self._screens, 1)
        ]
        return [
            Command("search", "Search", self._focus_search, "Ctrl+K"),
            Command("import", "Import…", self.importing.choose_files, "Ctrl+O"),
            Command("new", "New note…", lambda: NewNoteDialog(self, state).open(), "Ctrl+N"),
            Command(
                "refine_selection",
                "Refine the selection",
                state.refine_selection,
                "Ctrl+R",
                lambda: bool(state.selection),
            ),
            Command("refine_all", "Refine everything", state.refine_all, "Ctrl+Shift+R"),
            Command(
                "refine_stop",
                "Empty the queue",
                lambda: state.bridge.call(lambda e: e.refinement.clear()),
            ),
            *screens,
            *self.setup.commands(),
            Command("frame", "Frame the selection", self.graph.frame_selection, "F"),
            Command("fit", "Fit all", canvas.fit, "0"),
            Command("escape", "Step back", self._step_back, "Esc"),
            Command("sidebar", "Show or hide the sidebar", self._toggle_sidebar, "Ctrl+B"),
            Command("inspector", "Show or hide the inspector", self._toggle_inspector, "Ctrl+I"),
            Command("theme", "Switch light and dark", _switch_theme),
            Command("keys", "Keys", lambda: keys_dialog(self, self.commands).open(), "?"),
            Command("quit", "Quit", self.close, "Ctrl+Q"),
        ]

    def _choose_page(self) -> None:
        scene, counts = self.state.scene, self.state.counts
        page = self._screens[self._current]
        if scene is None or counts is None:
            page = self._opening
        elif not len(scene) and page is not self.activity:
            page = self._preparing if counts.pending else self._welcome
        self.pages.setCurrentWidget(page)
        self.toast.raise_()
        self.inspector.setVisible(self._wants_inspector and bool(scene or self.state.selection))

    def _show_failure(self, reason: str) -> None:
        self._opening.title.setText("The vault could not be opened")
        self._opening.sentence.setText(reason)
        self.pages.setCurrentWidget(self._opening)

    def _focus_search(self) -> None:
        self.top_bar.search.setFocus()
        self.top_bar.search.selectAll()

    def _step_back(self) -> None:
        if self.state.selection and not self.top_bar.search.hasFocus():
            self.state.select([])
        else:
            self.top_bar.search.clear()
            self._screens[self._current].setFocus()

    def _toggle_sidebar(self) -> None:
        self.sidebar.setVisible(self.sidebar.isHidden())

    def _toggle_inspector(self) -> None:
        self._wants_inspector = not self._wants_inspector
        self._choose_page()


def _switch_theme() -> None:
    theme.apply(theme.LIGHT if theme.colors() is theme.DARK else theme.DARK)
