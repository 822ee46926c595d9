"""A card of one line: a name, a few words about it, and its controls."""

from PySide6.QtWidgets import QWidget

from amem_desktop.ui.widgets.basics import STRETCH, ElidedLabel, Item, frame, label, row


def line_card(title: str, about: str, *controls: Item) -> QWidget:
    words = ElidedLabel(title, "strong"), label(about, "secondary")
    return frame("card", row(*words, STRETCH, *controls, gap=12, margins=(16, 10, 12, 10)))
