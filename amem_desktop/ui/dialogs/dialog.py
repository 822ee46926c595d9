"""The base class of every dialog: a title, a body and buttons."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QLabel, QLineEdit, QPlainTextEdit, QPushButton, QWidget

from amem_desktop.ui.language import tr
from amem_desktop.ui.widgets.basics import STRETCH, Item, button, column, label, row


class Dialog(QDialog):
    """Without `actions` it has one button, which closes it, and with None only Cancel."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        *body: Item,
        actions: tuple[QPushButton, ...] | None = (),
        width: int = 520,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(width)
        buttons = (
            (button(tr("Close"), self.accept, "primary"),)
            if actions == ()
            else (button(tr("Cancel"), self.reject), *(actions or ()))
        )
        # Enter never triggers an irreversible action.
        buttons[0 if buttons[-1].property("role") == "danger" else -1].setDefault(True)
        self.setLayout(
            column(
                label(title, "title", wrap=True),
                *body,
                4,
                row(STRETCH, *buttons),
                gap=12,
                margins=24,
            )
        )

    def fit_height(self) -> None:
        """Call it after showing or hiding a part."""
        if layout := self.layout():
            # Innermost first: Qt would pass their new sizes outward only on later events.
            for part in reversed(self.findChildren(QWidget)):
                if inner := part.layout():
                    inner.activate()
            layout.invalidate()
            layout.activate()
            centre = self.geometry().center()
            width = self.width() if self.isVisible() else self.minimumWidth()
            self.resize(width, max(self.heightForWidth(width), layout.minimumSize().height()))
            if self.isVisible():  # one that was moved earlier would not be centred on its parent
                self.move(self.pos() + centre - self.geometry().center())

    def say(self, line: QLabel, text: str) -> None:
        """Show a `remark` and make room for it, or with no text hide it."""
        line.setText(text)
        line.setVisible(bool(text))
        self.fit_height()


def remark(role: str) -> QLabel:
    """A line that takes no room until it has something to say."""
    line = label(role=role, wrap=True)
    line.hide()
    return line


def typed_text(editor: QLineEdit | QPlainTextEdit) -> str:
    """The editor's text, with the Hangul syllable that may still be in the input method."""
    QGuiApplication.inputMethod().commit()
    return editor.text() if isinstance(editor, QLineEdit) else editor.toPlainText()
