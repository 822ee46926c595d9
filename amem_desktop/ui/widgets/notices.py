"""Telling the user something: an empty state, or a passing message."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from amem_desktop.ui.widgets.basics import STRETCH, button, column, label, row

_TOAST_MILLISECONDS_A_CHARACTER = 60


class EmptyState(QWidget):
    def __init__(self, title: str, sentence: str, *actions: QPushButton) -> None:
        super().__init__()
        self.title, self.sentence = label(title, "title"), label(sentence, "lead", wrap=True)
        self.sentence.setFixedWidth(440)
        for line in (self.title, self.sentence):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        centred = (row(STRETCH, self.sentence, STRETCH), 12, row(STRETCH, *actions, STRETCH))
        self.setLayout(column(STRETCH, self.title, *centred, STRETCH, margins=24))


class Toast(QFrame):
    """A message over the bottom of `parent`, which goes by itself once there was time to read."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("floating")
        self.text = label(wrap=True)
        self.setLayout(
            row(self.text, button("Dismiss", self.hide, "icon", "x"), margins=(16, 8, 8, 8))
        )
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        parent.installEventFilter(self)
        self.hide()

    def show_message(self, text: str) -> None:
        self.text.setText(text)
        self.show()
        self.raise_()
        self._place()
        self._timer.start(4000 + _TOAST_MILLISECONDS_A_CHARACTER * len(text))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        if parent := self.parentWidget():
            wanted = self.text.fontMetrics().horizontalAdvance(self.text.text()) + 72
            width = min(wanted, 560, parent.width() - 32)
            self.resize(width, max(self.heightForWidth(width), 48))
            self.move((parent.width() - width) // 2, parent.height() - self.height() - 96)
