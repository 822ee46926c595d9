"""An answer's claims as they are read, each with numbers that open its sources."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from amem_desktop.ask.records import SUMMARISE, AnswerOutcome, Claim, Exchange, Form, Scope
from amem_desktop.ask.writing import day_of, paragraphs, title_of
from amem_desktop.ui import theme
from amem_desktop.ui.ask.evidence_card import open_source
from amem_desktop.ui.language import local, local_days, tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import Item, label, markup_label, wrappable
from amem_desktop.ui.widgets.markdown import markdown_block


def shown_title(question: str, scope: Scope, limit: int = 120) -> str:
    title = title_of(question, scope, limit)
    return local(title) if question == SUMMARISE else title


def said_answer(exchange: Exchange) -> str:
    """A refusal or a receipt is the app's own sentence. Any other is in the question's language."""
    is_own = exchange.outcome in (AnswerOutcome.NOT_FOUND, AnswerOutcome.NOTED)
    return local(exchange.answer) if is_own else exchange.answer


def claims_of(state: State, exchange: Exchange) -> list[Item]:
    if exchange.form is Form.HOW_TO and exchange.outcome is AnswerOutcome.ANSWERED:
        return [item for claim in exchange.claims for item in markdown_block(claim.text)]
    is_declined = exchange.outcome is AnswerOutcome.NOT_FOUND and bool(exchange.claims)
    items: list[Item] = [4, label(tr("THE NEAREST THING"), "section")] if is_declined else []
    for heading, claims in paragraphs(exchange):
        if heading:
            items += [8 * bool(items), label(local_days(heading).upper(), "section")]
        items.append(_paragraph(state, exchange, claims))
    return items


def _paragraph(state: State, exchange: Exchange, claims: list[Claim]) -> QWidget:
    by_number = {each.number: each for each in exchange.evidence}
    is_dated = not exchange.form.is_long
    parts = (_markup(c, local_days(day_of(by_number[c.sources[0]])) * is_dated) for c in claims)
    text = markup_label(f'<div style="font-size:15px;line-height:120%">{" ".join(parts)}</div>')
    flags = Qt.TextInteractionFlag
    text.setTextInteractionFlags(flags.TextBrowserInteraction)
    text.setAccessibleName(" ".join(claim.text for claim in claims))
    text.linkActivated.connect(lambda number: open_source(state, by_number[int(number)]))
    return text


def _markup(claim: Claim, day: str) -> str:
    colors, words = theme.colors(), escape(wrappable(claim.text))
    quiet = f"color:{colors.secondary};font-size:12px"
    if claim.is_outdated:
        words = f'<s style="color:{colors.secondary}">{words}</s>'
        day = " · ".join(filter(None, [day, tr("changed later")]))
    look = f"color:{colors.selection};font-size:12px;font-weight:600;text-decoration:none"
    links = "".join(f'&nbsp;<a href="{n}" style="{look}">[{n}]</a>' for n in claim.sources)
    return (
        words
        + links
        + f' &nbsp;<span style="{quiet}">{day.replace(" ", "&nbsp;")}</span>' * bool(day)
    )
