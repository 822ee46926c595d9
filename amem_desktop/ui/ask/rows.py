"""A pinned or an earlier question as a row of a list."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from amem_desktop.ask.records import NOT_IN_HISTORY, Pinned, Scope, Thread
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.ask.answer_text import said_answer, shown_title
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.widgets.basics import STRETCH, ClickableRow, ElidedLabel, column, label, row


def thread_row(thread: Thread, on_click: Callable[[], object]) -> QWidget:
    follow_ups = counted(thread.exchanges - 1, "follow-up") if thread.exchanges > 1 else ""
    aside = label(wording.joined(follow_ups, wording.moment(thread.at)), "secondary")
    title = shown_title(thread.question, Scope(name=thread.scope))
    heading = row(ElidedLabel(title, "note"), STRETCH, aside)
    answer = ElidedLabel(
        one_line(local(thread.answer) if thread.answer == NOT_IN_HISTORY else thread.answer, 300)
        or tr("Not answered yet"),
        "secondary",
    )
    return ClickableRow(title, column(heading, answer, gap=2, margins=8), on_click)


def pinned_card(pinned: Pinned, on_click: Callable[[], object]) -> QWidget:
    exchange = pinned.exchange
    title = shown_title(exchange.question, exchange.scope)
    heading = row(ElidedLabel(title, "strong"), STRETCH)
    first_line = next((claim.text for claim in exchange.claims), "")
    answer = first_line if exchange.form.is_long or not exchange.answer else said_answer(exchange)
    lines = column(heading, ElidedLabel(one_line(answer, 300)), gap=4, margins=(12, 10, 12, 10))
    if pinned.news:
        heading.addWidget(label(tr("Changed {}", wording.moment(exchange.query.at)), "caution"))
        lines.addWidget(ElidedLabel(local(pinned.news.lines[0]), "secondary"))
    card = ClickableRow(title, lines, on_click)
    card.setProperty("role", "card")
    return card
