"""What an empty vault shows."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDragEnterEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QWidget

from amem_desktop.notes.refining.records import ModelStatus
from amem_desktop.text.strings import one_line
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.language import tr
from amem_desktop.ui.setup.controls import LEAVES_COMPUTER, Glyph
from amem_desktop.ui.setup.model_watch import ModelWatch
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.vaults.constellation import Constellation
from amem_desktop.ui.vaults.vault_folders import display_name
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ClickableRow,
    ElidedLabel,
    button,
    column,
    frame,
    label,
    restyle,
    row,
    set_button_text,
)

_WIDTH = 720
_RECENT_SHOWN = 3


class Welcome(QWidget):
    def __init__(
        self,
        window: QWidget,
        bridge: Bridge,
        actions: Actions,
        recent: list[Path],
        open_vault: Callable[[Path], object],
    ) -> None:
        super().__init__()
        self._drop_zone = _drop_zone(actions)
        self._model_glyph = Glyph("circle-dashed")
        self._model_text = ElidedLabel(tr("Looking for a language model…"), "secondary")
        self._model_button = button(tr("Set up a model"), actions.runner("model"), "link")
        choices = row(
            _choice(
                "compass",
                tr("Explore the sample"),
                tr("No model needed."),
                actions.runner("sample"),
            ),
            _choice(
                "pencil-simple",
                tr("Write a note"),
                tr("A thought of your own."),
                actions.runner("new"),
            ),
            _choice(
                "robot",
                tr("Connect an agent"),
                tr("Over MCP, or Python."),
                actions.runner("Connect"),
            ),
            gap=16,
        )
        model = row(STRETCH, self._model_glyph, self._model_text, self._model_button, STRETCH)
        page = column(self._drop_zone, choices, model, gap=16)
        if recent:
            links = [
                button(one_line(display_name(each), 24), partial(open_vault, each), "link")
                for each in recent[:_RECENT_SHOWN]
            ]
            page.addLayout(row(STRETCH, label(tr("Recent vaults"), "secondary"), *links, STRETCH))
        centre = frame("welcome", page)
        centre.setFixedWidth(_WIDTH)
        self.setLayout(column(STRETCH, row(STRETCH, centre, STRETCH), STRETCH, gap=0, margins=16))
        self.setMinimumSize(1, 1)  # or it would widen the other screens of its stack
        ModelWatch(self, bridge).changed.connect(self._show_model)
        window.installEventFilter(self)

    def showEvent(self, event: QShowEvent) -> None:
        if isinstance(self.window().focusWidget(), QAbstractButton) and not event.spontaneous():
            self.setFocus()  # so that Tab starts here

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The window takes the drop; the zone only shows that it will."""
        if isinstance(event, QDragEnterEvent):
            has_files = any(url.isLocalFile() for url in event.mimeData().urls())
            restyle(self._drop_zone, "aimed", has_files)
        elif event.type() in (QEvent.Type.DragLeave, QEvent.Type.Drop):
            restyle(self._drop_zone, "aimed", False)
        return False

    def _show_model(self, model: ModelStatus) -> None:
        if model.problem:
            look = "circle-dashed", "secondary"
            text = tr("No language model yet. Importing, search and the graph work without one.")
        elif model.remote:
            look, text = (
                ("cloud", "model"),
                tr("{} will write your notes. {}.", model.name, LEAVES_COMPUTER),
            )
        else:
            look = "check-circle", "selection"
            text = tr("{} is ready to write your notes, on this computer.", model.name)
        self._model_glyph.change(*look)
        self._model_text.setText(text)
        set_button_text(self._model_button, tr("Set up a model") if model.problem else tr("Change"))


def _drop_zone(actions: Actions) -> QFrame:
    title = label(tr("Bring your conversations"), "display")
    lead = label(
        tr(
            "Drop an export from ChatGPT, Claude or a messenger.\nIt becomes linked notes, "
            "kept on this computer."
        ),
        "lead",
    )
    for line in (title, lead):
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    choose = button(tr("Choose an export…"), actions.runner("import"), "primary", "download-simple")
    how = button(tr("How do I get one?"), actions.runner("export_help"))
    watch = button(tr("Watch my agents' logs…"), actions.runner("watch"))
    body = Constellation(), 12, title, lead, 12, row(STRETCH, choose, how, watch, STRETCH)
    return frame("dropZone", column(*body, margins=(24, 32, 24, 32)))


def _choice(icon: str, title: str, sentence: str, on_click: Callable[[], object]) -> ClickableRow:
    words = column(label(title, "strong"), label(sentence, "secondary"), gap=2)
    layout = row(Glyph(icon, "selection", 24), words, STRETCH, gap=12, margins=16)
    card = ClickableRow(title, layout, on_click)
    card.setObjectName("choice")
    return card
