"""The system's file dialog, without a nested event loop."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget


def ask_for_path(
    parent: QWidget,
    title: str,
    mode: QFileDialog.FileMode,
    then: Callable[[list[str]], object],
    *,
    filters: str = "",
) -> None:
    _open(QFileDialog(parent, title, "", filters), mode, then)


def ask_for_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    _open(dialog, QFileDialog.FileMode.Directory, lambda paths: then(Path(paths[0])))


def ask_where_to_save(
    parent: QWidget, title: str, name: str, then: Callable[[str], object]
) -> None:
    dialog = QFileDialog(parent, title, name, f"*{Path(name).suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    _open(dialog, QFileDialog.FileMode.AnyFile, lambda paths: then(paths[0]))


def _open(
    dialog: QFileDialog, mode: QFileDialog.FileMode, then: Callable[[list[str]], object]
) -> None:
    dialog.setFileMode(mode)
    dialog.accepted.connect(lambda: then(dialog.selectedFiles()))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
