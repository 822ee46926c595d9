"""The parts of a page: its lines by theme, what changed, and its notes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from amem_desktop.notes.views import Brief
from amem_desktop.pages.records import Line, Page, Replacement, Theme
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.inspector.facts import fact_row
from amem_desktop.ui.language import tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ClickableRow,
    ElidedLabel,
    Item,
    button,
    column,
    frame,
    label,
    row,
)

_LINES_A_THEME = 5


def themes(
    state: State, page: Page, expanded: set[str], expand: Callable[[str], None]
) -> list[Item]:
    """Where there are several, each shows its latest lines until it is expanded."""
    is_alone, sections = len(page.themes) == 1, list[Item]()
    for theme in page.themes:
        is_whole = is_alone or theme.key in expanded or len(theme.lines) <= _LINES_A_THEME + 1
        shown = theme.lines if is_whole else theme.lines[:_LINES_A_THEME]
        rows: list[Item] = [_line_row(state, line) for line in shown]
        if rest := len(theme.lines) - len(shown):
            rows.append(
                row(button(tr("Show {} more", rest), partial(expand, theme.key), "link"), STRETCH)
            )
        sections.append(_section(_theme_heading(state, theme, is_alone), rows))
    return sections


def changes(state: State, page: Page) -> list[Item]:
    rows: list[Item] = [_change_row(state, each) for each in page.changes]
    return [_section(_heading(tr("What changed")), rows)] if rows else []


def notes(state: State, page: Page, briefs: list[Brief]) -> list[Item]:
    rows: list[Item] = [
        ClickableRow(
            brief.title,
            row(
                ElidedLabel(brief.title),
                STRETCH,
                label(wording.day(brief.time), "secondary"),
                margins=(7, 6, 7, 6),
            ),
            partial(state.select, [brief.id]),
        )
        for brief in briefs
    ]
    if len(page.note_ids) > len(briefs):
        every = tr("Select all {}", f"{len(page.note_ids):,}")
        rows.append(row(button(every, partial(state.select, page.note_ids), "link"), STRETCH))
    return [_section(_heading(tr("Notes")), rows)] if rows else []


def _section(heading: Item, rows: list[Item]) -> Item:
    return column(heading, frame("card", column(*rows, gap=0, margins=6)), gap=6)


def _heading(text: str, *after: Item) -> Item:
    title = ElidedLabel(text, "strong")
    title.setMinimumHeight(24)
    return row(title, *after, STRETCH, gap=4, margins=(14, 0, 0, 0))


def _theme_heading(state: State, theme: Theme, is_alone: bool) -> Item:
    if not theme.key:
        return _heading(tr("Latest") if is_alone else tr("Other"))
    opener = partial(state.page_wanted.emit, theme.key)
    return _heading(theme.name, button(tr("Open its page"), opener, "small", "arrow-up-right"))


def _line_row(state: State, line: Line) -> QWidget:
    """A key sentence is in quotation marks, so that it does not pose as a fact."""
    origin = one_line(line.conversation, 48)
    if line.fact:
        return fact_row(state, line.fact, origin)
    sentence = one_line(line.text, 400)
    about = wording.joined(one_line(line.speaker, 24) or tr("You"), wording.day(line.time), origin)
    text = label(f"“{sentence}”", wrap=True), ElidedLabel(about, "secondary")
    read = (
        partial(state.passage_wanted.emit, line.source.turn_id, line.source.quote)
        if line.source
        else partial(state.select, [line.note_id] if line.note_id else [])
    )
    return ClickableRow(sentence, column(*text, gap=3, margins=(7, 6, 7, 6)), read)


def _change_row(state: State, change: Replacement) -> Item:
    old, new = (
        column(fact_row(state, line.fact), STRETCH, gap=0) if line and line.fact else STRETCH
        for line in (change.old, change.new)
    )
    arrow = column(label("→" if change.new else "", "secondary"), STRETCH, margins=(0, 7, 0, 0))
    both = row(old, arrow, new, gap=4)
    both.setStretch(0, 1)
    both.setStretch(2, 1)
    return both
