"""A card: a name, a few words about it, and its controls."""

from PySide6.QtWidgets import QWidget

from amem_desktop.ui.widgets.basics import STRETCH, ElidedLabel, Item, column, frame, label, row


def line_card(title: str, about: str, *controls: Item) -> QWidget:
    words = ElidedLabel(title, "strong"), label(about, "secondary")
    return frame("card", row(*words, STRETCH, *controls, gap=12, margins=(16, 10, 12, 10)))


def two_line_card(title: str, about: str, *controls: Item, problem: str = "") -> QWidget:
    """A `problem` takes the place of the second line."""
    second = ElidedLabel(problem or about, "caution" if problem else "secondary")
    words = column(ElidedLabel(title, "strong"), second, gap=2)
    line = row(words, *controls, margins=(16, 10, 12, 10))
    line.setStretch(0, 1)
    return frame("card", line)
