"""Dialogs that only show text: a long text in full, and what the model was asked."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from amem_desktop.llm.records import ModelCall
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.wording import joined


def show_text(parent: QWidget, title: str, text: str) -> None:
    view = QPlainTextEdit(text, readOnly=True)
    view.setAccessibleName(title)
    view.setMinimumHeight(420)
    Dialog(parent.window(), title, view, width=720).open()


def show_model_calls(parent: QWidget, calls: list[ModelCall]) -> None:
    text = "\n\n\n".join(map(_described, calls)) or tr("No model has been asked about this note.")
    show_text(parent, tr("What the model was asked"), text)


def _described(call: ModelCall) -> str:
    tokens = tr("{} + {} tokens", call.prompt_tokens, call.output_tokens)
    lines = [
        joined(call.purpose.upper(), call.model, tokens, f"{call.seconds:.1f} s"),
        call.prompt,
        tr("Reply: {}", " ".join(call.reply.split())),
    ]
    return "\n".join([*lines, tr("Refused: {}", local(call.error))] if call.error else lines)
