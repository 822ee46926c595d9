"""The entries, section by section, each with what it rests on."""

from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QWidget

from amem_desktop.notes.records import ASSISTANTS_OWN, Citation, Note
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.setup.controls import Glyph
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    ClickableRow,
    Item,
    button,
    column,
    frame,
    label,
    row,
)
from amem_desktop.workspace.records import CitedTurn, Overview

_SOURCES_SHOWN = 3


def sections(state: State, overview: Overview, words: str, most: int) -> tuple[list[Item], int]:
    """The newest `most` entries that have these words, and how many more there are."""
    wanted = words.casefold().split()
    found = [
        e
        for e in overview.entries
        if all(w in f"{e.section} {e.content}".casefold() for w in wanted)
    ]
    shown = sorted(found[-most:], key=lambda e: (e.section in ASSISTANTS_OWN, e.section, e.order))
    items: list[Item] = []
    for name, group in groupby(shown, key=lambda entry: entry.section):
        rows = [entry_row(state, entry, overview.sources) for entry in group]
        heading = label(
            f"{local(name.replace('_', ' ').capitalize()).upper()} · {len(rows)}", "section"
        )
        items += [heading, frame("card", column(*rows, gap=0, margins=4)), 8]
    return items, len(found) - len(shown)


def entry_row(state: State, entry: Note, sources: dict[int, CitedTurn]) -> QWidget:
    text = label(
        one_line(entry.content, 600) if "\n" not in entry.content else entry.content[:600],
        "note",
        wrap=True,
    )
    cited = {each.turn_id: each for each in entry.citations if each.turn_id in sources}
    links = [_source(state, each, sources[each.turn_id]) for each in cited.values()]
    lock = [Glyph("lock-simple", size=14)] if "content" in entry.locked else []
    for glyph in lock:
        glyph.setToolTip(tr("Locked: the model leaves it alone"))
    line = row(text, *lock, *links[-_SOURCES_SHOWN:], gap=4, margins=(12, 7, 6, 7))
    line.setStretchFactor(text, 1)
    return ClickableRow(one_line(entry.content, 120), line, partial(state.select, [entry.id]))


def _source(state: State, citation: Citation, source: CitedTurn) -> QWidget:
    read = partial(state.passage_wanted.emit, citation.turn_id, citation.quote)
    link = button(wording.day(source.time) or tr("Source"), read, "key", "quotes")
    link.setToolTip(wording.tooltip(f"“{one_line(citation.quote, 300)}”\n{source.conversation}"))
    return link
