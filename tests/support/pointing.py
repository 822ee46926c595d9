"""Finding and clicking any named control, without waiting for the engine to fall idle."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget


def control(user, name, within=None):
    def shown():
        candidates = (within or user.window).findChildren(QWidget)
        return [c for c in candidates if c.accessibleName() == name and c.isVisible()]

    found = user.wait(shown)[0]
    user.wait(found.isEnabled)
    return found


def tap(user, name, within=None):
    QTest.mouseClick(control(user, name, within), Qt.MouseButton.LeftButton)


def retype(user, name, text):
    field = control(user, name)
    QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(field, Qt.Key.Key_Backspace)
    QTest.keyClicks(field, text)
    return field


def pick(user, *titles):
    """Click through the vault menu and its submenus."""
    opener = control(user, user.window.setup.vault_name)
    menu = opener.menu()
    menu.popup(opener.mapToGlobal(opener.rect().bottomLeft()))
    for title in titles:
        user.wait(menu.isVisible)
        [entry] = [each for each in menu.actions() if each.text().split("\t")[0] == title]
        submenu = entry.menu()
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(entry).center())
        menu = submenu
