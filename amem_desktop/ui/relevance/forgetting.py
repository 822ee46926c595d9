"""Asking before questions are deleted, which Undo cannot take back."""

from PySide6.QtWidgets import QWidget

from amem_desktop.ui.dialogs.saving import SavingDialog
from amem_desktop.ui.language import tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import label


class ForgettingDialog(SavingDialog):
    """For one question with the rest of its conversation, or with None for all."""

    def __init__(self, parent: QWidget, state: State, query_id: int | None) -> None:
        title = tr("Forget every question?") if query_id is None else tr("Forget this question?")
        text = tr(
            "Follow-ups, answers, scores and relevance marks go too, and cannot be "
            "brought back. Notes, turns and the workspace stay, with any example or rule "
            "that came from here."
        )
        body = label(text, wrap=True)
        super().__init__(parent.window(), state, title, body, verb=tr("Forget"), role="danger")
        self._query_id = query_id

    def save(self) -> None:
        query_id = self._query_id
        self.store(lambda engine: engine.relevance.forget(query_id))
