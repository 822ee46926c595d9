"""Refining one note: gather what the model needs, ask it, and apply what it proposes."""

from collections.abc import Sequence
from dataclasses import replace

from amem_desktop.domain.errors import BadReplyError
from amem_desktop.domain.events import Considering, RefinementFailed
from amem_desktop.domain.history import Actor, Cause, ChangeKind
from amem_desktop.domain.notes import LinkOrigin, Note
from amem_desktop.domain.ports import LanguageModel
from amem_desktop.domain.task import Task
from amem_desktop.domain.work import JobKind, ProcessReport
from amem_desktop.engine.asker import LoggingAsker
from amem_desktop.engine.core import Core
from amem_desktop.engine.drafts import Drafts
from amem_desktop.engine.scheduler import Urgency
from amem_desktop.engine.writer import Transaction
from amem_desktop.memory.amem.construction import Setting
from amem_desktop.memory.amem.linking import Candidate
from amem_desktop.memory.amem.pipeline import Proposal, propose
from amem_desktop.store import jobs, links, notes, turns
from amem_desktop.store.session import Session

_NEIGHBOURS_SEARCHED = 64


class Refiner:
    def __init__(self, core: Core, drafts: Drafts) -> None:
        self._core = core
        self._drafts = drafts

    def refine(self, note_id: int, model: LanguageModel, task: Task) -> ProcessReport:
        """All of a note's results commit together, so a kill loses this note's work at most."""
        asker = LoggingAsker(self._core, model, Urgency.BACKGROUND, note_id, task)
        with self._core.database.read() as session:
            if (note := notes.get(session, [note_id]).get(note_id)) is None:
                return ProcessReport()
            setting = _setting(session, note)
        neighbourhood = _Neighbourhood(self._core, note_id)
        try:
            proposal = propose(note, setting, neighbourhood, asker)
        except BadReplyError as error:
            with self._core.database.write() as session:
                jobs.fail(session, JobKind.REFINE, note_id, str(error))
            self._core.hub.publish(RefinementFailed(note_id, str(error)))
            return replace(asker.spent, failed=1, last_failure=str(error))
        else:
            with self._core.writer.transaction() as transaction:
                applied = _apply(transaction, note, proposal)
            self._drafts.embed_notes([change.cause.note_id or 0 for change in transaction.changes])
            return asker.spent + applied
        finally:
            neighbourhood.considering(())


class _Neighbourhood:
    def __init__(self, core: Core, note_id: int) -> None:
        self._core = core
        self._note_id = note_id

    def nearest(self, note: Note) -> list[Candidate]:
        space = self._core.space(note.content)
        vector = space.vectors_of([note.embedded_parts])
        [matches] = space.nearest_notes(vector, _NEIGHBOURS_SEARCHED)
        with self._core.database.read() as session:
            decided = _decided_pairs(session, note.id)
            found = notes.get(session, (match.id for match in matches if match.id not in decided))
        return [Candidate(found[match.id], match.cosine) for match in matches if match.id in found]

    def considering(self, candidates: Sequence[Candidate]) -> None:
        candidate_ids = tuple(candidate.note.id for candidate in candidates)
        self._core.hub.publish(Considering(self._note_id, candidate_ids))


def _setting(session: Session, note: Note) -> Setting:
    if not note.turn_ids:
        return Setting()
    turn = turns.get(session, note.turn_ids[:1])[note.turn_ids[0]]
    speakers = turns.speakers(session, [turn.conversation_id]).get(turn.conversation_id, [])
    previous = notes.of_turns(session, turns.preceding(session, turn, 1))
    keywords = [
        word for each in notes.get(session, previous.values()).values() for word in each.keywords
    ]
    return Setting(tuple(sorted(speakers)), tuple(keywords), next(iter(previous.values()), None))


def _decided_pairs(session: Session, note_id: int) -> set[int]:
    """Notes whose link with this one the model or the user has already made or removed."""
    return {
        link.other(note_id)
        for link in links.touching(session, [note_id])
        if link.removed or link.origin is not LinkOrigin.SIMILARITY
    }


def _apply(transaction: Transaction, seen: Note, proposal: Proposal) -> ProcessReport:
    """Apply a proposal to the vault as it is now, which may differ from what the model saw."""
    session = transaction.session
    now = notes.get(session, [seen.id, *(link.other(seen.id) for link in proposal.links)])
    note = now.get(seen.id)
    if note is None or note.archived or note.content != seen.content:
        return ProcessReport()
    if note.context != seen.context and "context" not in note.locked:  # it has evolved meanwhile
        return ProcessReport()
    decided = _decided_pairs(session, note.id)
    open_ends = {i for i, other in now.items() if i not in decided and not other.archived}
    new_links = [link for link in proposal.links if link.other(note.id) in open_ends]
    cause = Cause(
        ChangeKind.REFINE, Actor.MODEL, "Refined a note", note.id, call_id=proposal.call_id
    )
    refined = transaction.apply(cause, [note.described_by_model(proposal.description)], new_links)
    evolved = 0
    for evolution in proposal.evolutions:
        neighbour = evolution.before
        if neighbour.id in open_ends and now[neighbour.id] == neighbour:
            evolved += 1
            cause = Cause(
                ChangeKind.EVOLVE,
                Actor.MODEL,
                "Evolved a note",
                neighbour.id,
                cause_note_id=note.id,
                call_id=evolution.call_id,
                group=refined.seq,
            )
            transaction.apply(cause, [neighbour.described_by_model(evolution.description)])
    jobs.finish(session, JobKind.REFINE, [note.id])
    return ProcessReport(refined=1, links=len(new_links), evolved=evolved)
