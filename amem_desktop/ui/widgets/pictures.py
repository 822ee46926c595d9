"""Showing a turn's pictures. The engine has scaled them, so no file of a stranger's is decoded."""

from functools import partial

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QIcon, QImageReader, QPixmap, QPixmapCache
from PySide6.QtWidgets import QLabel, QWidget

from amem_desktop.sources.attachments.records import Attachment, Shown
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.widgets.basics import STRETCH, button, refill, row

_THUMBNAIL, _MOST_THUMBNAILS = QSize(84, 64), 3
_SHARE_OF_THE_WINDOW = 0.75


def picture_size(jpeg: bytes, box: QSize) -> QSize:
    buffer = QBuffer()
    buffer.setData(jpeg)
    size = QImageReader(buffer).size()
    return size.scaled(box.boundedTo(size), Qt.AspectRatioMode.KeepAspectRatio)


def pixmap_of(shown: Shown) -> QPixmap:
    if not QPixmapCache.find(shown.attachment.file, pixmap := QPixmap()):
        pixmap.loadFromData(shown.jpeg)
        QPixmapCache.insert(shown.attachment.file, pixmap)
    return pixmap


def enlarge(parent: QWidget, bridge: Bridge, attachment: Attachment) -> None:
    bridge.call(
        lambda e: e.attachments.enlarged(attachment.file), partial(_show, parent, attachment)
    )


def _show(parent: QWidget, attachment: Attachment, jpeg: bytes) -> None:
    window, picture, pixmap = parent.window(), QLabel(), QPixmap()
    pixmap.loadFromData(jpeg)
    picture.setPixmap(pixmap)
    picture.setScaledContents(True)
    picture.setFixedSize(picture_size(jpeg, window.size() * _SHARE_OF_THE_WINDOW))
    Dialog(window, attachment.name, row(STRETCH, picture, STRETCH), width=320).open()


class Thumbnails(QWidget):
    """The first pictures of some turns. It takes no room if they have none."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self._row = bridge, row(gap=4)
        self._turn_ids: tuple[int, ...] = ()
        self.setLayout(self._row)
        self.hide()

    def show_turns(self, turn_ids: tuple[int, ...]) -> None:
        if turn_ids != self._turn_ids:
            self._turn_ids = turn_ids
            self.hide()
            self._bridge.call(
                lambda engine: engine.attachments.of_turns([*turn_ids]),
                partial(self._fill, turn_ids),
                key=f"thumbnails {id(self)}",
            )

    def _fill(self, turn_ids: tuple[int, ...], found: list[Shown]) -> None:
        pictures = [each for each in found if each.jpeg][:_MOST_THUMBNAILS]
        if turn_ids == self._turn_ids and pictures:
            refill(self._row, *map(self._thumbnail, pictures), STRETCH)
            self.show()

    def _thumbnail(self, shown: Shown) -> QWidget:
        opening = partial(enlarge, self, self._bridge, shown.attachment)
        thumbnail = button(shown.attachment.name, opening, "icon")
        thumbnail.setIcon(QIcon(pixmap_of(shown)))
        thumbnail.setIconSize(size := picture_size(shown.jpeg, _THUMBNAIL))
        thumbnail.setStyleSheet(f"min-width: {size.width()}px; min-height: {size.height()}px")
        return thumbnail
