"""How to get or start Ollama, for when none answers."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame

from amem_desktop.ui.language import tr
from amem_desktop.ui.widgets.basics import STRETCH, Item, button, column, frame, label, row

_DOWNLOAD_PAGE = "https://ollama.com/download"


def ollama_help(open_settings: Callable[[], object]) -> QFrame:
    get = button(tr("Open ollama.com"), lambda: QDesktopServices.openUrl(QUrl(_DOWNLOAD_PAGE)))
    command = label("ollama serve", "command")
    command.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    steps = (
        (
            tr("Install Ollama"),
            tr("It is a free app that runs language models on this computer."),
            get,
        ),
        (tr("Start it"), tr("Open the Ollama app, or run this in a terminal."), command),
        (
            tr("Come back here"),
            tr("It is found by itself, unless it runs at another address."),
            button(tr("Change the address"), open_settings),
        ),
    )
    rows = [_step(number, *step) for number, step in enumerate(steps, 1)]
    return frame("inset", column(STRETCH, *rows, STRETCH, gap=28, margins=(40, 0, 40, 0)))


def _step(number: int, title: str, sentence: str, action: Item) -> Item:
    badge = label(str(number), "step")
    badge.setAlignment(Qt.AlignmentFlag.AlignCenter)
    words = column(label(title, "strong"), label(sentence, "secondary"), gap=2)
    return row(badge, words, STRETCH, action, gap=16)
