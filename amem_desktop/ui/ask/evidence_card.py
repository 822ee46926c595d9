"""A card for one piece of evidence, which highlights the words that support the answer."""

from html import escape

from PySide6.QtWidgets import QWidget

from amem_desktop.ask.records import Evidence
from amem_desktop.search.reranking.records import Mark
from amem_desktop.text.prose import plain_text
from amem_desktop.text.strings import one_line
from amem_desktop.ui import theme
from amem_desktop.ui.language import tr
from amem_desktop.ui.relevance.legend import Swatch
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ClickableRow,
    ElidedLabel,
    Item,
    column,
    label,
    markup_label,
    row,
    wrappable,
)
from amem_desktop.ui.wording import day, joined


def evidence_card(state: State, evidence: Evidence) -> QWidget:
    memory = evidence.memory
    heading: list[Item] = [
        label(str(evidence.number), "cited" if evidence.quote else "number"),
        label(one_line(memory.speaker, 24) or tr("You"), "strong"),
        ElidedLabel(joined(day(memory.time), memory.origin), "secondary"),
        STRETCH,
    ]
    if evidence.superseded:
        heading.append(label(tr("Changed later"), "caution"))
    if evidence.score is not None:
        score = label(f"{evidence.score:.2f}", "secondary")
        score.setToolTip(tr("How relevant the judge found it, from 0 to 1"))
        heading += [Swatch(evidence.score, Mark.JUDGED), score]
    lines = column(row(*heading), markup_label(_lit(evidence)), gap=6, margins=(12, 10, 12, 12))
    name = tr("Evidence {}: {}", evidence.number, one_line(memory.text, 80))
    card = ClickableRow(name, lines, lambda: open_source(state, evidence))
    card.setProperty("role", "card")
    return card


def open_source(state: State, evidence: Evidence) -> None:
    state.light(memory := evidence.memory)
    if memory.turn_id:
        state.passage_wanted.emit(memory.turn_id, evidence.quote or memory.text)


def _lit(evidence: Evidence) -> str:
    colors = theme.colors()
    text, quoted = (" ".join(plain_text(t).split()) for t in (evidence.memory.text, evidence.quote))
    parts = text.partition(quoted) if quoted else (text, "", "")
    before, quote, after = (escape(wrappable(part)) for part in parts)
    lit = f'<span style="background:{colors.selection_wash};color:{colors.text}">{quote}</span>'
    color = colors.secondary if quote else colors.text
    return f'<span style="font-size:14px;color:{color}">{before}{lit}{after}</span>'
