"""Saving the current screen as an image."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QFrame, QWidget

from amem_desktop.errors import InvalidRequestError
from amem_desktop.system.files import replacing
from amem_desktop.ui import theme
from amem_desktop.ui.dialogs.files import ask_where_to_save
from amem_desktop.ui.language import tr
from amem_desktop.ui.state import State

_RATIO = 2


def export_image(screen: QWidget, state: State, name: str) -> None:
    save = partial(_save_later, state, picture_of(screen))
    ask_where_to_save(screen.window(), tr("Export as an image"), f"{name}.png", save)


def picture_of(screen: QWidget) -> QImage:
    """The screen at twice its resolution, without the controls that float over it."""
    controls = [each for each in screen.findChildren(QFrame, "floating") if each.isVisible()]
    image = QImage(screen.size() * _RATIO, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_RATIO)
    image.fill(QColor(theme.colors().canvas))
    for control in controls:
        control.hide()
    with QPainter(image) as painter:
        screen.render(painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)
    for control in controls:
        control.show()
    return image


def _save_later(state: State, image: QImage, path: str) -> None:
    state.bridge.call(lambda _: _save(image, Path(path)), state.message.emit)


def _save(image: QImage, path: Path) -> str:
    encoded = QBuffer()
    if not image.save(encoded, "PNG"):  # type: ignore[call-overload]
        raise InvalidRequestError(tr("The image could not be encoded as PNG."))
    with replacing(path) as file:
        file.write(encoded.data().data())
    return tr("Saved {}.", path)
