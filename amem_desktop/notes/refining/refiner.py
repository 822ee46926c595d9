"""Refining one note: gather what the model needs, ask it, and apply what it proposes."""

from collections.abc import Sequence
from dataclasses import replace

from amem_desktop.errors import BadReplyError
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.jobs.scheduler import Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.llm.language_models import LanguageModels, LoggingAsker
from amem_desktop.llm.records import LanguageModel
from amem_desktop.notes import link_store, note_store
from amem_desktop.notes.drafting.operations import Drafts
from amem_desktop.notes.events import Considering, RefinementFailed
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.records import LinkOrigin, Note
from amem_desktop.notes.refining.construction import Setting
from amem_desktop.notes.refining.linking import Candidate
from amem_desktop.notes.refining.pipeline import Proposal, propose
from amem_desktop.notes.refining.records import ProcessReport
from amem_desktop.notes.saving import save_notes
from amem_desktop.sources import turn_store
from amem_desktop.vault import job_queue
from amem_desktop.vault.changes import Actor, Cause, ChangeKind
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Transaction, Vault

_NEIGHBOURS_SEARCHED = 64


class Refiner:
    def __init__(
        self, vault: Vault, embeddings: Embeddings, models: LanguageModels, drafts: Drafts
    ) -> None:
        self._vault, self._embeddings, self._models = vault, embeddings, models
        self._drafts = drafts

    def refine(self, note_id: int, model: LanguageModel, task: Task) -> ProcessReport:
        """All of a note's results commit together, so a kill loses this note's work at most."""
        asker = self._models.asker(model, Urgency.BACKGROUND, task, note_id)
        with self._vault.read() as session:
            if (note := note_store.get(session, [note_id]).get(note_id)) is None:
                return ProcessReport()
            setting = _setting(session, note)
        neighbourhood = _Neighbourhood(self._vault, self._embeddings, note_id)
        try:
            proposal = propose(note, setting, neighbourhood, asker)
        except BadReplyError as error:
            with self._vault.write() as session:
                job_queue.fail(session, JobKind.REFINE, note_id, str(error))
            self._vault.events.publish(RefinementFailed(note_id, str(error)))
            return replace(_spent(asker), failed=1, last_failure=str(error))
        else:
            with self._vault.transaction() as transaction:
                applied = _apply(transaction, note, proposal)
            self._drafts.embed_notes([change.cause.note_id or 0 for change in transaction.changes])
            return _spent(asker) + applied
        finally:
            neighbourhood.considering(())


class _Neighbourhood:
    def __init__(self, vault: Vault, embeddings: Embeddings, note_id: int) -> None:
        self._vault, self._embeddings = vault, embeddings
        self._note_id = note_id

    def nearest(self, note: Note) -> list[Candidate]:
        space = self._embeddings.space(note.content)
        vector = space.vectors_of([note.embedded_parts])
        [matches] = space.nearest_notes(vector, _NEIGHBOURS_SEARCHED)
        with self._vault.read() as session:
            decided = _decided_pairs(session, note.id)
            found = note_store.get(
                session, (match.id for match in matches if match.id not in decided)
            )
        return [Candidate(found[match.id], match.cosine) for match in matches if match.id in found]

    def considering(self, candidates: Sequence[Candidate]) -> None:
        candidate_ids = tuple(candidate.note.id for candidate in candidates)
        self._vault.events.publish(Considering(self._note_id, candidate_ids))


def _setting(session: Session, note: Note) -> Setting:
    if not note.turn_ids:
        return Setting()
    turn = turn_store.get(session, note.turn_ids[:1])[note.turn_ids[0]]
    speakers = turn_store.speakers(session, [turn.conversation_id]).get(turn.conversation_id, [])
    of_previous = note_store.of_turns(session, turn_store.preceding(session, turn, 1))
    previous = [main for main, *_ in of_previous.values()]
    keywords = [
        word for each in note_store.get(session, previous).values() for word in each.keywords
    ]
    return Setting(tuple(sorted(speakers)), tuple(keywords), next(iter(previous), None))


def _decided_pairs(session: Session, note_id: int) -> set[int]:
    """Notes whose link with this one the model or the user has already made or removed."""
    return {
        link.other(note_id)
        for link in link_store.touching(session, [note_id])
        if link.removed or link.origin is not LinkOrigin.SIMILARITY
    }


def _apply(transaction: Transaction, seen: Note, proposal: Proposal) -> ProcessReport:
    """Apply a proposal to the vault as it is now, which may differ from what the model saw."""
    session = transaction.session
    now = note_store.get(session, [seen.id, *(link.other(seen.id) for link in proposal.links)])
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
    refined = save_notes(
        transaction, cause, [note.described_by_model(proposal.description)], new_links
    )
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
            save_notes(transaction, cause, [neighbour.described_by_model(evolution.description)])
    job_queue.finish(session, JobKind.REFINE, [note.id])
    return ProcessReport(refined=1, links=len(new_links), evolved=evolved)


def _spent(asker: LoggingAsker) -> ProcessReport:
    return ProcessReport(
        model_calls=len(asker.call_ids),
        prompt_tokens=asker.prompt_tokens,
        output_tokens=asker.output_tokens,
    )
