"""The card that previews the note under the pointer."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QFrame, QWidget

from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.briefs import Briefs
from amem_desktop.ui.language import local
from amem_desktop.ui.widgets.basics import ElidedLabel, column, label

_WIDTH = 300
_OFFSET = 16


class Preview(QFrame):
    def __init__(self, parent: QWidget, briefs: Briefs) -> None:
        super().__init__(parent)
        self.setObjectName("floating")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._area = parent
        self._briefs = briefs
        self._note_id: int | None = None
        self._point = QPointF()
        self._title, self._about = ElidedLabel(role="strong"), ElidedLabel(role="secondary")
        self._gist = label(wrap=True)
        self.setLayout(column(self._title, self._gist, self._about, gap=4, margins=12))
        briefs.arrived.connect(self._refresh)
        self.hide()

    def show_note(self, note_id: int | None, point: QPointF) -> None:
        self._note_id, self._point = note_id, point
        self._refresh()

    def _refresh(self) -> None:
        brief = self._briefs.get(self._note_id) if self._note_id else None
        self.setVisible(brief is not None)
        if brief is None:
            return
        self._title.setText(brief.title)
        self._gist.setText(one_line(brief.gist, 180))
        self._about.setText(
            wording.joined(
                one_line(brief.conversation, 28) or brief.speaker,
                wording.day(brief.time),
                local(brief.state.title()),
            )
        )
        self.resize(_WIDTH, self.heightForWidth(_WIDTH))
        x, y = round(self._point.x()), round(self._point.y())
        fits_right = x + _OFFSET + _WIDTH < self._area.width()
        fits_below = y + _OFFSET + self.height() < self._area.height()
        self.move(
            x + _OFFSET if fits_right else max(0, x - _OFFSET - _WIDTH),
            y + _OFFSET if fits_below else y - _OFFSET - self.height(),
        )
        self.raise_()
