"""Uses the window as a person does: with mouse and key events."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFrame, QLabel, QLineEdit, QPushButton

LEFT = Qt.MouseButton.LeftButton
NO_KEY = Qt.KeyboardModifier.NoModifier


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.state = qtbot, window, window.state

    @property
    def canvas(self):
        return self.window.graph.canvas

    @property
    def reader(self):
        return self.window.conversations.reader

    @property
    def view(self):
        return self.reader.view

    def lit_in_reader(self):
        shown = (each for each in self.view.placed if each.block)
        return [each.block.text(*span) for each in shown for span in self.view.found_in(each.row)]

    def run(self, command):
        """Through the palette."""
        self.press("Ctrl+K")
        self.type(f">{command}")
        self.press("Return")

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)
        return condition()

    def settle(self):
        """Three times, since a result may start another call from a timer."""
        workers = self.state.bridge, self.state.graph_feed, self.state.map_feed
        for _ in range(3):
            self.qtbot.wait(3)
            self.wait(lambda: all(each.idle for each in workers))

    def wait_for_notes(self, count):
        self.wait(lambda: self.state.scene is not None and len(self.state.scene) == count)
        self.settle()

    def wait_for_text(self, text, within=None):
        def is_shown():
            assert any(text in shown for shown in self.texts(within)), self.texts(within)

        self.qtbot.waitUntil(is_shown, timeout=60_000)

    def texts(self, within=None):
        labels = (within or self.window).findChildren(QLabel)
        return [label.text() for label in labels if label.isVisible()]

    def buttons(self, name, within=None):
        candidates = (within or self.window).findChildren(QPushButton)
        return [b for b in candidates if b.accessibleName() == name and b.isVisible()]

    def click(self, name, within=None):
        sidebar = self.window.sidebar
        if within is None and name in sidebar.buttons and sidebar.buttons[name].isHidden():
            self.click("More", sidebar)
        QTest.mouseClick(self.wait(lambda: self.buttons(name, within))[0], LEFT)
        self.settle()

    def point_of(self, note_id):
        scene = self.canvas.shown
        x, y = self.canvas.camera.to_screen(scene.xy[scene.positions([note_id])[0]])
        return QPoint(round(x), round(y))

    def click_note(self, note_id, modifier=NO_KEY):
        QTest.mouseClick(self.canvas.viewport(), LEFT, modifier, self.point_of(note_id))
        self.settle()

    def drag(self, *points, modifier=NO_KEY):
        viewport = self.canvas.viewport()
        QTest.mousePress(viewport, LEFT, modifier, points[0])
        for point in points[1:]:
            QTest.mouseMove(viewport, point)
        QTest.mouseRelease(viewport, LEFT, modifier, points[-1])
        self.settle()

    def press(self, keys):
        self.wait(QApplication.activeWindow)
        target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
        QTest.keySequence(target, QKeySequence(keys))
        self.settle()

    def type(self, text):
        QTest.keyClicks(self.wait(QApplication.focusWidget), text)
        self.settle()

    def dialog(self):
        [dialog] = self.wait(
            lambda: [d for d in self.window.findChildren(QDialog) if d.isVisible()]
        )
        self.wait(dialog.isActiveWindow)
        return dialog

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        how = (Qt.DropAction.CopyAction, data, LEFT, NO_KEY)
        QApplication.sendEvent(self.window, QDragEnterEvent(QPointF(600, 300), *how))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(600, 300), *how))

    def choose(self, opener, *path):
        """Open a button's menu and click through its entries."""
        menu = self.wait(lambda: self.buttons(opener))[0].menu()
        menu.popup(self.window.mapToGlobal(QPoint(300, 100)))
        self.pick(*path)

    def pick(self, *path):
        for text in path:
            menu = self.wait(QApplication.activePopupWidget)
            [entry] = [each for each in menu.actions() if each.text().split("\t")[0] == text]
            QTest.mouseClick(menu, LEFT, NO_KEY, menu.actionGeometry(entry).center())
            self.wait(lambda menu=menu: QApplication.activePopupWidget() is not menu)
        self.window.activateWindow()
        self.settle()

    def click_row(self, name, within=None):
        def rows():
            found = (within or self.window).findChildren(QFrame, "row")
            return [row for row in found if row.accessibleName() == name and row.isVisible()]

        QTest.mouseClick(self.wait(rows)[0], LEFT, NO_KEY, QPoint(30, 12))
        self.settle()

    def shown_ids(self):
        return self.canvas.shown.ids.tolist()

    def answer_file_dialog(self, path):
        dialog = self.dialog()
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def import_file(self, path):
        self.drop(path)
        dialog = self.dialog()
        buttons = dialog.findChildren(QPushButton)
        [go] = self.wait(lambda: [b for b in buttons if b.isDefault() and b.isEnabled()])
        QTest.mouseClick(go, LEFT)
        self.window.activateWindow()


def next_window(host, user):
    user.wait(lambda: host.window is not user.window)
    user = Driver(user.qtbot, host.window)
    user.wait(lambda: user.state.counts)
    return user
