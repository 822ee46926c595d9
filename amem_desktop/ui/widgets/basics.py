"""Labels, buttons and boxes in the app's style. Text given to them is always shown as text."""

import re
from collections.abc import Callable
from typing import TypeAlias

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from amem_desktop.ui import theme
from amem_desktop.ui.wording import tooltip

STRETCH = None
Item: TypeAlias = QWidget | QLayout | int | None  # an int is a gap, and None stretches
Margins: TypeAlias = int | tuple[int, int, int, int]

_LONG_RUN = re.compile(r"\S{32}(?=\S)")


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(wrappable(text) if wrap else text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    if wrap:
        widget.setMinimumWidth(1)
    return widget


def wrappable(text: str) -> str:
    """Lets a URL wrap."""
    return _LONG_RUN.sub("\\g<0>\u200b", text)


def markup_label(markup: str) -> QLabel:
    """For markup that the app built, with the user's text already escaped."""
    widget = label(wrap=True)
    widget.setTextFormat(Qt.TextFormat.RichText)
    widget.setText(markup)
    return widget


def button(
    text: str, on_click: Callable[[], object] | None, role: str = "", icon: str = ""
) -> QPushButton:
    """With the role "icon" or "small", the text becomes the tooltip and the accessible name."""
    widget = QPushButton()
    widget.setProperty("role", role)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setAutoDefault(False)
    if icon:
        colors = {"primary": "on_selection", "chip": "selection", "link": "selection"}
        theme.set_icon(widget, icon, colors.get(role, "secondary"))
        widget.setIconSize(QSize(12, 12) if role == "chip" else QSize(16, 16))
    set_button_text(widget, text)
    if on_click:
        widget.clicked.connect(lambda: on_click())
    return widget


def menu_button(text: str, fill: Callable[[QMenu], object], role: str = "quiet") -> QPushButton:
    """A button with a caret, whose menu is filled each time it opens."""
    widget = button(text, None, role, "dots-three" if role == "icon" else "caret-down")
    if role != "icon":
        widget.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        widget.setIconSize(QSize(12, 12))
        set_button_text(widget, text)
    widget.setMenu(live_menu(widget, fill))
    return widget


def live_menu(parent: QWidget, fill: Callable[[QMenu], object]) -> QMenu:
    menu = QMenu(parent)
    menu.setLayoutDirection(Qt.LayoutDirection.LeftToRight)

    def refresh() -> None:
        menu.clear()
        for submenu in menu.findChildren(QMenu):  # which `clear` leaves
            submenu.deleteLater()
        fill(menu)

    menu.aboutToShow.connect(refresh)
    return menu


def add_choice(menu: QMenu, text: str, chosen: bool, on_click: Callable[[], object]) -> None:
    entry = menu.addAction(text, on_click)
    entry.setCheckable(True)
    entry.setChecked(chosen)


def closable_chip(text: str, on_close: Callable[[], object]) -> QPushButton:
    chip = button(text, on_close, "chip", "x")
    chip.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
    set_button_text(chip, text)
    return chip


def set_button_text(widget: QPushButton, text: str) -> None:
    widget.setAccessibleName(text)
    if widget.property("role") in ("icon", "small"):
        widget.setToolTip(tooltip(text))
    else:
        gap = "" if widget.icon().isNull() else "  " if widget.property("role") == "nav" else " "
        shown = text.replace("&", "&&")
        # With its icon on the right a button runs right to left, which the text must not.
        widget.setText(f"\u202a{shown}{gap}\u202c" if widget.isRightToLeft() else gap + shown)


def set_progress(bar: QProgressBar, done: int, total: int) -> None:
    """In thousandths, since a count of bytes may not fit Qt's int. With no total it is busy."""
    bar.setRange(0, 1000 if total else 0)
    bar.setValue(1000 * done // total if total else 0)


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet selects on."""
    widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)


def row(*items: Item, gap: int = 8, margins: Margins = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margins)


def column(*items: Item, gap: int = 8, margins: Margins = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margins)


def frame(name: str, layout: QLayout) -> QFrame:
    widget = QFrame()
    widget.setObjectName(name)
    widget.setLayout(layout)
    return widget


def centred(layout: QLayout, widest: int) -> QBoxLayout:
    """As wide as there is room for, up to a limit."""
    middle = frame("", layout)
    middle.setMaximumWidth(widest)
    line = row(STRETCH, middle, STRETCH, gap=0)
    line.setStretchFactor(middle, 1000)
    return line


def scrolled(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(frame("scrolled", layout))
    return area


def refill(layout: QBoxLayout, *items: Item) -> None:
    _empty(layout)
    _append(layout, items)


def _empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            _empty(inner)
            inner.deleteLater()


def _filled(layout: QBoxLayout, items: tuple[Item, ...], gap: int, margins: Margins) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    _append(layout, items)
    return layout


def _append(layout: QBoxLayout, items: tuple[Item, ...]) -> None:
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


class ElidedLabel(QLabel):
    """A one-line label that is elided instead of widening its panel."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        line = " ".join(self.text().split())
        shown = self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, shown)


class ClickableRow(QFrame):
    def __init__(self, name: str, layout: QLayout, on_click: Callable[[], object]) -> None:
        super().__init__()
        self._on_click = on_click
        self.setObjectName("row")
        self.setAccessibleName(name)
        self.setLayout(layout)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(
            event.position().toPoint()
        ):
            self._on_click()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Space):
            self._on_click()
        else:
            super().keyPressEvent(event)
