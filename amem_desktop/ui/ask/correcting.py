"""A correction to an answer, which becomes a change to the assistant's instructions."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from amem_desktop.jobs.task import Task
from amem_desktop.ui.dialogs.dialog import typed_text
from amem_desktop.ui.dialogs.saving import SavingDialog
from amem_desktop.ui.language import tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import column, frame, label, markup_label, set_button_text
from amem_desktop.ui.wording import line_diff_markup
from amem_desktop.workspace.records import Amendment

_HINT = tr("This changes how questions are answered. To fix a fact, edit its note.")


class CorrectionDialog(SavingDialog):
    def __init__(self, parent: QWidget, state: State, exchange_id: int) -> None:
        box = QLineEdit(placeholderText=tr("Answer in full sentences"))
        box.setAccessibleName(tr("Correction"))
        hint, diff, editor = (
            label(_HINT, "secondary", wrap=True),
            markup_label(""),
            QPlainTextEdit(),
        )
        editor.setAccessibleName(tr("Instructions"))
        editor.setProperty("role", "listing")
        editor.setFixedHeight(96)
        proposal = frame("", column(frame("inset", column(diff, margins=12)), editor))
        super().__init__(
            parent.window(),
            state,
            tr("What should be different?"),
            box,
            hint,
            proposal,
            verb=tr("Propose"),
        )
        self._box, self._hint, self._diff, self._editor, self._proposal = (
            box,
            hint,
            diff,
            editor,
            proposal,
        )
        self._exchange_id, self._task, self._asked = exchange_id, Task(), ""
        self._amendment: Amendment | None = None
        proposal.hide()
        box.setFocus()
        box.textEdited.connect(self._start_again)
        editor.textChanged.connect(self._show_diff)
        self.finished.connect(lambda _: self._task.cancel())

    def save(self) -> None:
        if self._amendment:
            accepted = replace(self._amendment, after=typed_text(self._editor))
            self.store(lambda engine: engine.teaching.accept(accepted))
        else:
            asked = self._exchange_id, typed_text(self._box), self.state.bridge.choice, self._task
            self._hint.setText(tr("Writing a rule…"))
            self._asked = typed_text(self._box)
            self.store(lambda engine: engine.teaching.propose(*asked))

    def on_stored(self, result: Amendment | None) -> None:
        if result is None:
            self.accept()
            return
        self._amendment = result
        by = (
            tr("as {} would change them", result.model)
            if result.model
            else tr("with your own words added")
        )
        self._hint.setText(tr("The assistant's instructions, {}. You can edit them below.", by))
        self._editor.setPlainText(result.after)
        self._proposal.show()
        set_button_text(self.save_button, tr("Accept"))
        self.save_button.setEnabled(True)
        self.fit_height()
        if typed_text(self._box) != self._asked:  # it was edited while the model wrote
            self._start_again()

    def _show_diff(self) -> None:
        if self._amendment:
            self._diff.setText(line_diff_markup(self._amendment.before, self._editor.toPlainText()))

    def _start_again(self) -> None:
        if self._amendment:
            self._amendment = None
            self._hint.setText(_HINT)
            self._proposal.hide()
            set_button_text(self.save_button, tr("Propose"))
            self.fit_height()
