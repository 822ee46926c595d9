"""The parts of the inspector that are lists: a note's links, versions and sources."""

from functools import partial

from PySide6.QtWidgets import QWidget

from amem_desktop.notes.records import Citation, LinkOrigin, Note, NoteState
from amem_desktop.notes.views import Brief, Neighbour, NoteDetail, NoteVersion
from amem_desktop.sources.records import Turn
from amem_desktop.text.prose import plain_line
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.dialogs.link import edit_link
from amem_desktop.ui.inspector.facts import fact_row
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.shell.actions import Actions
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
from amem_desktop.ui.widgets.note_link import because_of
from amem_desktop.ui.widgets.revision import revision
from amem_desktop.vault.changes import AGENT_PREFIX, ChangeKind

_VERSION_NAMES = {
    ChangeKind.DRAFT: tr("Drafted"),
    ChangeKind.REGROUP: tr("Drafted"),
    ChangeKind.CREATE: tr("Written by you"),
    ChangeKind.EVOLVE: tr("Evolved"),
}


def standing(state: State, actions: Actions, detail: NoteDetail) -> list[Item]:
    """What there is to say about a note that is archived, failed, queued or a draft."""
    if detail.note.archived:
        return [
            _banner(
                tr("Archived: hidden from the graph."),
                button(tr("Restore"), actions.runner("restore")),
            )
        ]
    if detail.failure:
        reason = label(
            tr("The model could not refine this note. {}", local(detail.failure)), wrap=True
        )
        retry = button(tr("Try again"), state.refine_selection)
        return [frame("warning", column(reason, row(retry, STRETCH), margins=12))]
    if detail.note.state is NoteState.REFINED and not detail.queued:
        return []
    refine = button(
        tr("Queued") if detail.queued else tr("Refine"), state.refine_selection, icon="sparkle"
    )
    refine.setEnabled(not detail.queued)
    is_draft = detail.note.state is NoteState.DRAFT
    text = (
        tr("A draft. No model has read it yet.")
        if is_draft
        else tr("The model will read it again.")
    )
    return [_banner(text, refine)]


def facts(state: State, detail: NoteDetail, most: int) -> list[Item]:
    return [fact_row(state, fact) for fact in detail.facts[:most]]


def links(state: State, detail: NoteDetail, most: int) -> list[Item]:
    return [_link(state, detail.note, each) for each in detail.neighbours[:most]]


def versions(state: State, detail: NoteDetail, most: int) -> list[Item]:
    earlier = [*detail.versions[1:], None]
    pairs = list(zip(detail.versions, earlier, strict=True))[:most]
    return [_version(state, detail.note, *pair) for pair in pairs]


def sources(state: State, detail: NoteDetail, most: int) -> list[Item]:
    if detail.note.citations:
        return [_quote(state, each) for each in detail.note.citations[:most]]
    return [_turn(state, detail.note, turn) for turn in detail.turns[:most]]


def _turn(state: State, note: Note, turn: Turn) -> Item:
    read = partial(state.turn_wanted.emit, turn.id)
    if len(note.turn_ids) == 1:
        line = row(
            ElidedLabel(turn.conversation),
            STRETCH,
            label(tr("Read"), "action"),
            margins=(7, 6, 7, 6),
        )
        return ClickableRow(tr("Read in {}", turn.conversation), line, read)
    said = plain_line(turn.text, 200)
    line = row(label(one_line(turn.speaker, 20), "strong"), ElidedLabel(said, "secondary"), STRETCH)
    line.setContentsMargins(7, 4, 3, 4)
    if (before := note.turn_ids.index(turn.id)) and not note.archived:
        split = partial(state.bridge.call, lambda engine: engine.edits.split(note.id, before))
        line.addWidget(button(tr("Start a new note here"), split, "small", "scissors"))
    return ClickableRow(tr("Read {}", said), line, read)


def _quote(state: State, citation: Citation) -> Item:
    quote = label(f"“{one_line(citation.quote, 300)}”", "secondary", wrap=True)
    line = row(quote, label(tr("Read"), "action"), margins=(7, 6, 7, 6))
    line.setStretchFactor(quote, 1)
    read = partial(state.passage_wanted.emit, citation.turn_id, citation.quote)
    return ClickableRow(tr("Read {}", quote.text()), line, read)


def _banner(text: str, action: QWidget) -> Item:
    sentence = label(text, "secondary", wrap=True)
    line = row(sentence, action, margins=(12, 8, 8, 8))
    line.setStretchFactor(sentence, 1)
    return frame("inset", line)


def _link(state: State, note: Note, neighbour: Neighbour) -> Item:
    link, other = neighbour.link, neighbour.note
    roles = {LinkOrigin.MODEL: "model", LinkOrigin.USER: "action", LinkOrigin.AGENT: "action"}
    relation = label(wording.relation_from(note.id, link), roles.get(link.origin, "secondary"))
    change = button(tr("Change or remove the link"), None, "small", "pencil-simple")
    change.clicked.connect(lambda: edit_link(change, state, note.id, other.id))
    lines = column(
        row(ElidedLabel(other.title, "strong"), STRETCH, relation, change, gap=4),
        ElidedLabel(link.reason or Brief.of(other).gist, "secondary"),
        gap=0,
        margins=(7, 3, 3, 6),
    )
    widget = ClickableRow(
        f"{relation.text()} {other.title}", lines, lambda: state.select([other.id])
    )
    widget.setToolTip(wording.tooltip(Brief.of(other).gist))
    return widget


def _version(state: State, note: Note, version: NoteVersion, earlier: NoteVersion | None) -> Item:
    change, kind = version.change, version.change.cause.kind
    name = (
        tr("Refined by {}", version.model)
        if kind is ChangeKind.REFINE
        else _VERSION_NAMES.get(kind)
    )
    title = ElidedLabel(
        name or local(change.cause.summary), "model" if kind is ChangeKind.EVOLVE else "secondary"
    )
    caller = (
        wording.actor(change.cause.actor) if change.cause.actor.startswith(AGENT_PREFIX) else ""
    )
    when = wording.joined(caller, wording.moment(change.at))
    heading = row(title, STRETCH, label(when, "secondary"))
    if earlier is None:
        return row(heading, margins=(13, 4, 13, 0))
    is_first_description = kind is ChangeKind.REFINE and not earlier.note.context
    body: list[Item] = [] if is_first_description else [*revision(earlier.note, version.note)]
    if version.caused_by:
        body.append(because_of(state, version.caused_by))
    call = state.bridge.call
    ways: list[QWidget] = [
        button(tr("Revert"), lambda: call(lambda e: e.history.revert(change.seq, note.id)), "link")
    ]
    if version.reverted:
        ways = [label(tr("Reverted"), "secondary")]
    elif kind is ChangeKind.EVOLVE and "context" not in note.locked:
        ways.append(
            button(
                tr("Lock"),
                lambda: call(lambda e: e.edits.set_locked(note.id, "context", True)),
                "link",
            )
        )
        ways[-1].setToolTip(tr("Keep the model from changing the context again"))
    for way in ways:
        heading.insertWidget(heading.count() - 1, way)
    return frame("inset", column(heading, *body, gap=6, margins=(12, 8, 12, 10 if body else 8)))
