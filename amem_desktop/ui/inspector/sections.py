"""The parts of the inspector for one note."""

from itertools import pairwise

from amem_desktop.domain.history import ChangeKind, NoteVersion
from amem_desktop.domain.notes import LinkOrigin, Note, NoteState, Turn
from amem_desktop.domain.text import one_line
from amem_desktop.domain.views import Neighbour, NoteDetail
from amem_desktop.ui import wording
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
from amem_desktop.ui.widgets.chips import chips
from amem_desktop.ui.widgets.markdown import MarkdownView
from amem_desktop.ui.widgets.note_link import note_link
from amem_desktop.ui.widgets.revision import revision

_MOST_CHARACTERS = 8000
_MOST_LINKS = 12


def of_note(state: State, detail: NoteDetail) -> list[Item]:
    note = detail.note
    content = note.content[:_MOST_CHARACTERS] + (
        "…" if len(note.content) > _MOST_CHARACTERS else ""
    )
    links = [_link(state, note, each) for each in detail.neighbours[:_MOST_LINKS]]
    versions = [_version(state, *pair) for pair in pairwise([*detail.versions, None])]
    return [
        label(note.title, "title", wrap=True),
        ElidedLabel(
            wording.joined(note.speaker or "You", wording.day_and_time(note.time)), "secondary"
        ),
        4,
        MarkdownView(content),
        *_refinement(state, detail),
        *_section("Context", *([label(note.context, wrap=True)] if note.context else [])),
        *_section("Keywords", *([chips(note.keywords, "keyword")] if note.keywords else [])),
        *_section("Tags", *([chips(note.tags, "tag")] if note.tags else [])),
        *_section(f"Links · {len(detail.neighbours)}", *([column(*links, gap=0)] if links else [])),
        *_section("History", *versions),
        *_section("Source", *map(_source, detail.turns)),
    ]


def _section(title: str, *items: Item) -> list[Item]:
    return [10, label(title.upper(), "section"), *items] if items else []


def _refinement(state: State, detail: NoteDetail) -> list[Item]:
    if detail.failure:
        reason = label(f"The model could not refine this note. {detail.failure}", wrap=True)
        retry = button("Try again", state.refine_selection)
        return [4, frame("warning", column(reason, row(retry, STRETCH), margins=12))]
    if detail.note.state is NoteState.REFINED and not detail.queued:
        return []
    refine = button("Queued" if detail.queued else "Refine", state.refine_selection, icon="sparkle")
    refine.setEnabled(not detail.queued)
    is_draft = detail.note.state is NoteState.DRAFT
    text = "A draft. No model has read it yet." if is_draft else "The model will read it again."
    return [
        4,
        frame("inset", row(label(text, "secondary", wrap=True), refine, margins=(12, 8, 8, 8))),
    ]


def _link(state: State, note: Note, neighbour: Neighbour) -> Item:
    link, other = neighbour.link, neighbour.note
    roles = {LinkOrigin.MODEL: "model", LinkOrigin.USER: "strong"}
    relation = label(wording.relation_from(note.id, link), roles.get(link.origin, "secondary"))
    lines = column(
        row(ElidedLabel(other.title, "strong"), STRETCH, relation),
        ElidedLabel(link.reason or one_line(other.context or other.content, 120), "secondary"),
        gap=2,
        margins=(7, 6, 7, 6),
    )
    widget = ClickableRow(
        f"{relation.text()} {other.title}", lines, lambda: state.select([other.id])
    )
    widget.setToolTip(wording.tooltip(one_line(other.context or other.content, 300)))
    return widget


def _version(state: State, version: NoteVersion | None, earlier: NoteVersion | None) -> Item:
    assert version is not None
    cause = version.change.cause
    names = {
        ChangeKind.DRAFT: "Drafted",
        ChangeKind.CREATE: "Written by you",
        ChangeKind.REFINE: f"Refined by {version.model}",
        ChangeKind.EVOLVE: "Evolved",
    }
    is_evolution = cause.kind is ChangeKind.EVOLVE
    name = ElidedLabel(
        names.get(cause.kind, cause.summary), "model" if is_evolution else "secondary"
    )
    heading = row(name, STRETCH, label(wording.moment(version.change.at), "secondary"))
    is_first_description = cause.kind is ChangeKind.REFINE and earlier and not earlier.note.context
    if earlier is None or is_first_description:
        return heading
    body: list[Item] = [*revision(earlier.note, version.note)]
    if version.caused_by:
        because = note_link(state, version.caused_by)
        body.append(row(label("Because of", "secondary"), because, STRETCH, gap=0))
    return frame("inset", column(heading, *body, gap=6, margins=12))


def _source(turn: Turn) -> Item:
    return ElidedLabel(turn.conversation)
