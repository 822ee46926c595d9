"""Telling the user something: an empty state, or a passing message."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from amem_desktop.ui.language import tr
from amem_desktop.ui.widgets.basics import STRETCH, button, column, label, row, set_button_text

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
    """A message over the bottom of `parent`, which disappears after time enough to read it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("floating")
        self.text = label(wrap=True)
        self._on_action: Callable[[], object] = self.hide
        self._action = button("", self._act, "link")
        dismiss = button(tr("Dismiss"), self.hide, "icon", "x")
        line = row(self.text, self._action, dismiss, gap=4, margins=(16, 8, 8, 8))
        line.setStretchFactor(self.text, 1)
        self.setLayout(line)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        parent.installEventFilter(self)
        self.hide()

    def show_message(
        self, text: str, action: str = "", on_action: Callable[[], object] | None = None
    ) -> None:
        self.text.setText(text)
        set_button_text(self._action, action)
        self._action.setVisible(bool(action))
        self._on_action = on_action or self.hide
        self.show()
        self.raise_()
        self._place()
        self._timer.start(4000 + _TOAST_MILLISECONDS_A_CHARACTER * len(text))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def offers(self, *actions: Callable[[], object]) -> bool:
        return self._on_action in actions

    def _act(self) -> None:
        self.hide()
        self._on_action()

    def _place(self) -> None:
        if parent := self.parentWidget():
            wanted = self.text.fontMetrics().horizontalAdvance(self.text.text()) + 72
            wanted += self._action.sizeHint().width() if self._action.isVisible() else 0
            width = min(wanted, 560, parent.width() - 32)
            self.resize(width, max(self.heightForWidth(width), 48))
            self.move((parent.width() - width) // 2, parent.height() - self.height() - 136)
