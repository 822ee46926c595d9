"""Regrouping an older vault's notes, after a look at what it would make."""

from PySide6.QtWidgets import QWidget

from amem_desktop.errors import AmemError
from amem_desktop.jobs.task import Progress
from amem_desktop.notes.views import RegroupPreview
from amem_desktop.ui.dialogs.dialog import remark
from amem_desktop.ui.dialogs.saving import SavingDialog
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import STRETCH, ElidedLabel, column, label, refill, row


class RegroupDialog(SavingDialog):
    def __init__(self, parent: QWidget, state: State) -> None:
        summary, examples, progress = label(wrap=True), column(gap=4), remark("secondary")
        super().__init__(
            parent,
            state,
            tr("Regroup notes by subject"),
            summary,
            examples,
            progress,
            verb=tr("Regroup"),
        )
        self._summary, self._examples, self._progress = summary, examples, progress
        self.save_button.setEnabled(False)
        self._task = task = state.bridge.task(self._show_progress)
        self.rejected.connect(lambda: task.cancel())
        state.bridge.call(
            lambda e: e.regrouping.preview(task), self._show_preview, self._show_error
        )

    def save(self) -> None:
        task = self._task
        self.store(lambda engine: engine.regrouping.regroup(task))

    def _show_preview(self, preview: RegroupPreview) -> None:
        self._summary.setText(local(preview.sentences))
        rows = (
            row(ElidedLabel(title, "strong"), STRETCH, label(counted(turns, "turn"), "secondary"))
            for title, turns in preview.examples
        )
        refill(
            self._examples, *[label(tr("FOR EXAMPLE"), "section")] * bool(preview.examples), *rows
        )
        self.save_button.setEnabled(preview.new_notes > 0)
        self.say(self._progress, "")

    def _show_progress(self, progress: Progress) -> None:
        share = (
            tr(" {} of {}", f"{progress.done:,}", f"{progress.total:,}") if progress.total else ""
        )
        self.say(self._progress, f"{local(progress.stage)}{share}…")

    def _show_error(self, error: AmemError) -> None:
        self.say(self._progress, local(error))
