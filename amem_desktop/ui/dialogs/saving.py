"""A dialog that stays open until its save succeeds, so that a failure loses no text."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from amem_desktop.errors import AmemError
from amem_desktop.service.api import EngineApi
from amem_desktop.ui.dialogs.dialog import Dialog, remark
from amem_desktop.ui.language import local
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import Item, button


class SavingDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        state: State,
        title: str,
        *body: Item,
        verb: str,
        role: str = "primary",
        others: tuple[QPushButton, ...] = (),
    ) -> None:
        problem, save = remark("error"), button(verb, self.save, role)
        super().__init__(parent, title, *body, problem, actions=(*others, save))
        self.state, self.save_button, self._problem = state, save, problem

    def save(self) -> None:
        raise NotImplementedError

    def store(self, work: Callable[[EngineApi], Any]) -> None:
        self._problem.hide()
        self.save_button.setEnabled(False)
        self.state.bridge.call(work, self.on_stored, self._on_failed)

    def on_stored(self, result: Any) -> None:
        self.accept()

    def _on_failed(self, error: AmemError) -> None:
        self._problem.setText(local(error))
        self._problem.show()
        self.save_button.setEnabled(True)
