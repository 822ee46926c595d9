"""The preview of an import: what was found, what is new, and what to leave out."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QProgressBar, QWidget

from amem_desktop.errors import AmemError
from amem_desktop.jobs.task import Progress, Task
from amem_desktop.sources.previews import ARCHIVE_FORMAT, ImportOptions, ImportPreview
from amem_desktop.sources.records import ColumnRole, DateOrder, DateQuestion, ReadOptions
from amem_desktop.ui import wording
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.dialogs.dialog import Dialog, remark
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.setup.controls import Switch
from amem_desktop.ui.tasks import unless_cancelled, watched_task
from amem_desktop.ui.transfer.conversation_list import ConversationList, PreviewRows
from amem_desktop.ui.transfer.questions import column_mapper, date_choice
from amem_desktop.ui.transfer.receipt import format_names, show_skipped
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    frame,
    label,
    refill,
    row,
    set_button_text,
    set_progress,
)


class ImportDialog(Dialog):
    previewed = Signal()
    confirmed = Signal(object)  # the options

    def __init__(self, parent: QWidget, bridge: Bridge, paths: list[str], name: str) -> None:
        rows, bar = PreviewRows(), QProgressBar(textVisible=False)
        found, span = ElidedLabel(role="strong"), label(role="secondary")
        problem, questions = remark("error"), column()
        finder = QLineEdit(placeholderText=tr("Find a conversation"))
        finder.setAccessibleName(tr("Find a conversation"))
        ticks = (
            button(text, partial(rows.tick_shown, text == tr("All")), "link")
            for text in (tr("All"), tr("None"))
        )
        tools = frame("", row(finder, *ticks, gap=4))
        table = ConversationList(rows)
        listing = frame("inset", column(table, margins=4))
        erased, erased_count = Switch(tr("Include what was erased")), label()
        erased_row = frame("", row(erased, erased_count, STRETCH))
        skips, go = (
            button("", self._show_skipped, "link"),
            button(tr("Import"), self._confirm, "primary"),
        )
        super().__init__(
            parent,
            tr("Import {}", name),
            row(found, STRETCH, skips, span),
            bar,
            problem,
            questions,
            erased_row,
            tools,
            listing,
            actions=(go,),
            width=680,
        )
        self.rows, self.table = rows, table
        self._bridge, self._paths = bridge, paths
        self._found, self._span, self._bar, self._problem = found, span, bar, problem
        self._questions, self._tools, self._listing = questions, tools, listing
        self._skips, self._go, self._erased = skips, go, erased
        self._erased_row, self._erased_count = erased_row, erased_count
        self._reading, self._task = ReadOptions(), Task()
        self._preview: ImportPreview | None = None
        self._asked_date: DateQuestion | None = None
        for part in (tools, listing, skips, erased_row):
            part.hide()
        erased.toggled.connect(self._read)
        finder.textChanged.connect(rows.find)
        rows.ticks_changed.connect(self._show_choice)
        self.finished.connect(lambda: self._task.cancel())
        self._read()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter while looking for a conversation to leave out must not import it."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter and isinstance(self.focusWidget(), QLineEdit)):
            super().keyPressEvent(event)

    def _read(self) -> None:
        self._task.cancel()
        self._task = task = watched_task(self._bridge, self._show_progress)
        self._go.setEnabled(False)
        self._problem.hide()
        self._show_progress(Progress(tr("Reading")))
        paths, options = self._paths, self._options(())
        self._bridge.call(
            lambda engine: engine.imports.preview(paths, options, task),
            unless_cancelled(task, self._show),
            unless_cancelled(task, self._show_failure),
        )

    def _show_progress(self, progress: Progress) -> None:
        self._found.setText(f"{local(progress.stage)}…")
        set_progress(self._bar, progress.done, progress.total)
        self._bar.show()

    def _show_failure(self, error: AmemError) -> None:
        self._bar.hide()
        self._found.setText(tr("Nothing can be imported"))
        self.say(self._problem, local(error))

    def _show(self, preview: ImportPreview) -> None:
        self._preview, conversations = preview, preview.conversations
        self._bar.hide()
        turns = counted(sum(each.turns for each in conversations), "turn")
        counts = tr("{} in {}", turns, counted(len(conversations), "conversation"))
        found = wording.joined(format_names(preview.format), counts)
        self._found.setText(found if conversations or preview.format else tr("One question first"))
        times = [t for each in conversations for t in (each.first, each.last) if t is not None]
        self._span.setText(wording.span(min(times), max(times)) if times else "")
        set_button_text(self._skips, tr("{} skipped", f"{len(preview.skipped):,}"))
        self._skips.setVisible(bool(preview.skipped))
        self._erased_count.setText(
            tr("Include what was erased ({})", counted(preview.erased_turns, "turn"))
        )
        self._erased_row.setVisible(preview.erased_turns > 0)
        self.rows.can_leave_out = preview.format != ARCHIVE_FORMAT
        self.rows.replace(conversations)
        self._tools.setVisible(len(conversations) > 5 and self.rows.can_leave_out)
        self._listing.setVisible(bool(conversations))
        self._ask(preview)
        most_rows = 4 if self._questions.count() else 8.5
        self.table.setFixedHeight(
            round(self.table.rowHeight(0) * min(len(conversations), most_rows))
        )
        self._show_choice()
        self._go.setFocus()
        self.fit_height()
        self.previewed.emit()

    def _ask(self, preview: ImportPreview) -> None:
        self._asked_date = next(iter(preview.dates), self._asked_date)  # stays, to be changed
        tables = sorted(preview.tables, key=lambda table: not table.unsure)
        asked = [column_mapper(table, self._choose_columns) for table in tables[:1]]
        if self._asked_date:
            asked.append(
                date_choice(self._asked_date, self._reading.date_order, self._choose_order)
            )
        refill(self._questions, *asked)
        for widget in asked:
            widget.show()

    def _choose_order(self, order: DateOrder) -> None:
        self._reading = replace(self._reading, date_order=order)
        self._read()

    def _choose_columns(self, columns: dict[ColumnRole, str]) -> None:
        self._reading = replace(self._reading, columns=columns)
        self._read()

    def _show_choice(self) -> None:
        new = sum(each.new for each in self.rows.chosen)
        is_archive = not self.rows.can_leave_out
        text = (
            tr("Import {}", counted(new, "turn"))
            if new
            else tr("Nothing new")
            if self.rows.chosen
            else tr("Import")
        )
        set_button_text(self._go, tr("Restore the vault") if is_archive else text)
        self._go.setEnabled((is_archive or new > 0) and self._bar.isHidden())

    def _show_skipped(self) -> None:
        if self._preview:
            show_skipped(self, tr("What will be skipped"), "", self._preview.skipped)

    def _options(self, left_out: tuple[str, ...]) -> ImportOptions:
        return ImportOptions(self._reading, left_out, self._erased.isChecked())

    def _confirm(self) -> None:
        self.confirmed.emit(self._options(tuple(self.rows.left_out)))
        self.accept()
