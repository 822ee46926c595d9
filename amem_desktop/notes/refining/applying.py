"""Applying a proposal to the vault as it is now, which may differ from what the model saw."""

from dataclasses import replace

from amem_desktop.jobs.kinds import JobKind
from amem_desktop.notes import link_store, note_store
from amem_desktop.notes.facts import fact_store
from amem_desktop.notes.records import Link, LinkOrigin, Note, Relation
from amem_desktop.notes.refining import evolution
from amem_desktop.notes.refining.fact_finding import NewFacts
from amem_desktop.notes.refining.pipeline import Proposal
from amem_desktop.notes.refining.records import ProcessReport
from amem_desktop.notes.saving import save_notes
from amem_desktop.text.strings import one_line
from amem_desktop.vault import job_queue
from amem_desktop.vault.changes import Actor, Cause, ChangeKind
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Transaction


def decided_pairs(session: Session, note_id: int) -> set[int]:
    """Notes whose link with this one the model or the user has already made or removed."""
    return {
        link.other(note_id)
        for link in link_store.touching(session, [note_id])
        if link.removed or link.origin is not LinkOrigin.SIMILARITY
    }


def apply_proposal(
    transaction: Transaction, seen: Note, proposal: Proposal
) -> tuple[ProcessReport, list[int]]:
    """Also returns the ids of all that it wrote."""
    session = transaction.session
    now = note_store.get(session, [seen.id, *(link.other(seen.id) for link in proposal.links)])
    note = now.get(seen.id)
    if note is None or note.archived or _has_changed(seen, note):
        return ProcessReport(), []
    facts, replacements = _numbered(session, proposal.facts)
    changes = _between_notes(session, note, replacements)
    decided = decided_pairs(session, note.id)
    open_ends = {i for i, other in now.items() if i not in decided and not other.archived}
    links = [link for link in proposal.links if link.other(note.id) in open_ends]
    links += {
        link.other(note.id): link for link, _ in changes if link.other(note.id) not in decided
    }.values()
    cause = Cause(
        ChangeKind.REFINE, Actor.MODEL, "Refined a note", note.id, call_id=proposal.call_id
    )
    described = note.described_by_model(proposal.description)
    group = save_notes(transaction, cause, [described, *facts], links).seq
    evolved = []

    def evolve(changed: Note, because_of: int, call_id: int | None) -> None:
        summary = "Evolved a note"
        cause = Cause(
            ChangeKind.EVOLVE, Actor.MODEL, summary, changed.id, because_of, call_id, group
        )
        save_notes(transaction, cause, [changed])
        evolved.append(changed.id)

    for each in proposal.evolutions:
        if each.before.id in open_ends and now[each.before.id] == each.before:
            evolve(each.before.described_by_model(each.description), note.id, each.call_id)
    for link, later_fact in changes:
        older = note_store.get(session, [link.target])[link.target]
        if changed := evolution.with_change(older, later_fact):
            evolve(changed, link.source, proposal.call_id)
    job_queue.add(session, JobKind.EMBED, [fact.id for fact in facts])
    job_queue.finish(session, JobKind.REFINE, [note.id])
    report = ProcessReport(
        refined=1,
        links=len(links),
        evolved=len(evolved),
        turns=len(note.turn_ids),
        facts=len(proposal.facts.facts),
    )
    return report, [note.id, *evolved, *(fact.id for fact in facts)]


def _has_changed(seen: Note, note: Note) -> bool:
    has_evolved = note.context != seen.context and "context" not in note.locked
    return has_evolved or (note.content, note.turn_ids) != (seen.content, seen.turn_ids)


def _numbered(session: Session, new: NewFacts) -> tuple[list[Note], list[tuple[Note, Note]]]:
    """The facts to write, and the replacements among those that are still as the model saw them.
    A stored fact is written again if it replaces a new one, which was said before it."""
    first_id = note_store.next_id(session)
    written = {fact.id: replace(fact, id=first_id + at) for at, fact in enumerate(new.facts)}
    stored_ids = [fact.id for pair in new.replacements for fact in pair if fact.id > 0]
    stored = {fact.id: fact for fact in fact_store.holding(session, stored_ids)}
    replacements = []
    for pair in new.replacements:
        if all(fact.id < 0 or stored.get(fact.id) == fact for fact in pair):
            earlier, later = (written.get(fact.id, fact) for fact in pair)
            replaces = tuple(sorted({*later.replaces, *earlier.replaces, earlier.id}))
            written[pair[1].id] = replace(later, replaces=replaces)
            replacements.append((earlier, later))
    return list(written.values()), replacements


def _between_notes(
    session: Session, note: Note, replacements: list[tuple[Note, Note]]
) -> list[tuple[Link, Note]]:
    """For each replacement that spans this note and another, their link and the later fact. A fact
    that rests on further turns is left out, since the link would repeat their words."""
    found = []
    for earlier, later in replacements:
        sources = [fact.citations[-1].turn_id for fact in (earlier, later)]
        main = note_store.of_turns(session, sources)
        ends = [note.id if i in note.turn_ids else main.get(i, (0,))[0] for i in sources]
        notes = note_store.get(session, ends)
        if len(notes) == 2 and all(
            {each.turn_id for each in fact.citations} <= set(notes[end].turn_ids)
            for fact, end in zip((earlier, later), ends, strict=True)
        ):
            reason = f"Was: {one_line(earlier.content, 160)} Now: {one_line(later.content, 160)}"
            found.append(
                (Link(ends[1], ends[0], Relation.UPDATES, LinkOrigin.MODEL, reason), later)
            )
    return found
