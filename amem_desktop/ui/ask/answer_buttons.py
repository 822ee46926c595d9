"""What can be done with an answer: copy it, keep it, and teach with it."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton, QWidget

from amem_desktop.ask.records import AnswerOutcome, Exchange
from amem_desktop.ask.writing import as_markdown
from amem_desktop.ui.ask.correcting import CorrectionDialog
from amem_desktop.ui.language import tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import button


def answer_buttons(parent: QWidget, state: State, exchange: Exchange) -> list[QPushButton]:
    call, buttons = state.bridge.call, list[QPushButton]()
    if exchange.can_be_saved:
        save = partial(call, lambda e: e.keeping.save(exchange.id), lambda i: state.select([i]))
        name = tr("Open its note") if exchange.saved_as else tr("Save as a note")
        buttons += [
            button(tr("Copy with its sources"), partial(_copy, state, exchange), "icon", "copy"),
            _switch(button(name, save, "icon", "note"), is_on=bool(exchange.saved_as)),
        ]
    pin = partial(call, lambda e: e.keeping.pin(exchange.id, not exchange.is_pinned))
    name = tr("Unpin") if exchange.is_pinned else tr("Pin: answer again when my history changes")
    buttons.append(_switch(button(name, pin, "icon", "push-pin"), is_on=exchange.is_pinned))
    if not exchange.model:
        return buttons
    if not exchange.form.is_long:
        is_good = exchange.example_id is not None
        mark = partial(call, lambda e: e.teaching.mark_good(exchange.id, not is_good))
        good = button(tr("A good answer: keep it as an example"), mark, "icon", "thumbs-up")
        good.setEnabled(exchange.outcome is not AnswerOutcome.NOT_FOUND)
        buttons.append(_switch(good, is_on=is_good))
    correct = button(
        tr("Correct how it answers"),
        lambda: CorrectionDialog(parent, state, exchange.id).open(),
        "icon",
        "pencil-simple",
    )
    return [*buttons, correct]


def _switch(widget: QPushButton, *, is_on: bool) -> QPushButton:
    widget.setCheckable(True)
    widget.setChecked(is_on)
    widget.clicked.connect(lambda: widget.setChecked(is_on))  # until the engine has said so
    return widget


def _copy(state: State, exchange: Exchange) -> None:
    QGuiApplication.clipboard().setText(as_markdown(exchange))
    state.message.emit(tr("Copied the answer and its sources."))
