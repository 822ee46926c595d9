"""Refining one note: gather what the model needs, ask it, and apply what it proposes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from amem_desktop.errors import BadReplyError
from amem_desktop.jobs.in_order import Line
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.jobs.scheduler import Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.llm.language_models import LanguageModels, LoggingAsker
from amem_desktop.llm.prompting import Asker, RememberingAsker
from amem_desktop.llm.records import LanguageModel
from amem_desktop.notes import note_store
from amem_desktop.notes.drafting.operations import Drafts
from amem_desktop.notes.events import Considering, RefinementFailed
from amem_desktop.notes.facts import fact_store
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.records import Note
from amem_desktop.notes.refining.applying import apply_proposal, decided_pairs
from amem_desktop.notes.refining.construction import Material
from amem_desktop.notes.refining.linking import Candidate
from amem_desktop.notes.refining.pipeline import Proposal, propose
from amem_desktop.notes.refining.records import ProcessReport
from amem_desktop.sources import turn_store
from amem_desktop.vault import job_queue
from amem_desktop.vault.vault import Vault

_NEIGHBOURS_SEARCHED, _FACTS_SEARCHED = 64, 16


class Refiner:
    def __init__(
        self, vault: Vault, embeddings: Embeddings, models: LanguageModels, drafts: Drafts
    ) -> None:
        self._vault, self._embeddings, self._models = vault, embeddings, models
        self._drafts = drafts
        self.line = Line()  # of the notes in progress

    def refine(self, note_id: int, model: LanguageModel, task: Task) -> ProcessReport:
        """All of a note's results commit together, so a kill loses this note's work at most.

        Beside earlier notes it is first rehearsed. Once they are stored it is refined again, which
        asks only the prompts that they have changed. So the result is that of one at a time."""
        asker = self._models.asker(model, Urgency.BACKGROUND, task, note_id)
        neighbourhood = _Neighbourhood(self._vault, self._embeddings, note_id)
        proposed = partial(self._proposed, note_id, neighbourhood, RememberingAsker(asker))
        try:
            if not self.line.is_first(note_id):
                with suppress(BadReplyError):
                    proposed()
                self.line.wait_for_turn(note_id, task)
            if not (found := proposed()):
                return _spent(asker)
        except BadReplyError as error:
            with self._vault.write() as session:
                job_queue.fail(session, JobKind.REFINE, note_id, str(error))
            self._vault.events.publish(RefinementFailed(note_id, str(error)))
            return replace(_spent(asker), failed=1, last_failure=str(error))
        else:
            with self._vault.transaction() as transaction:
                applied, written = apply_proposal(transaction, *found)
            self._drafts.embed_notes(written)
            return _spent(asker) + applied
        finally:
            neighbourhood.considering(())

    def _proposed(
        self, note_id: int, neighbourhood: "_Neighbourhood", asker: Asker
    ) -> tuple[Note, Proposal] | None:
        with self._vault.read() as session:
            if (note := note_store.get(session, [note_id]).get(note_id)) is None:
                return None
            turns = turn_store.get(session, note.turn_ids)
            material = Material(note, tuple(turns[i] for i in note.turn_ids if i in turns))
            cited = fact_store.sources_among(session, turns)
        return note, propose(material, cited, neighbourhood, asker)


class _Neighbourhood:
    def __init__(self, vault: Vault, embeddings: Embeddings, note_id: int) -> None:
        self._vault, self._embeddings = vault, embeddings
        self._note_id = note_id

    def nearest(self, note: Note) -> list[Candidate]:
        space = self._embeddings.space(note.content)
        vector = space.vectors_of([note.embedded_parts])
        [matches] = space.nearest_notes(vector, _NEIGHBOURS_SEARCHED)
        with self._vault.read() as session:
            decided = decided_pairs(session, note.id)
            found = note_store.get(
                session, (match.id for match in matches if match.id not in decided)
            )
        return [Candidate(found[match.id], match.cosine) for match in matches if match.id in found]

    def similar_facts(self, fact: Note, new_facts: Sequence[Note]) -> list[Candidate]:
        space = self._embeddings.space(fact.content)
        vectors = space.vectors_of([each.embedded_parts for each in (fact, *new_facts)])
        [inside], [outside] = (
            nearest(vectors[:1], _FACTS_SEARCHED)
            for nearest in (space.nearest_facts, space.nearest_notes)
        )
        cosines = {match.id: match.cosine for match in (*inside, *outside)}
        with self._vault.read() as session:
            found = [Candidate(n, cosines[n.id]) for n in fact_store.holding(session, cosines)]
        found += map(Candidate, new_facts, (vectors[1:] @ vectors[0]).tolist())
        return sorted(found, key=lambda each: -each.cosine)

    def considering(self, candidates: Sequence[Candidate]) -> None:
        candidate_ids = tuple(candidate.note.id for candidate in candidates)
        self._vault.events.publish(Considering(self._note_id, candidate_ids))


def _spent(asker: LoggingAsker) -> ProcessReport:
    return ProcessReport(
        model_calls=len(asker.call_ids),
        prompt_tokens=asker.prompt_tokens,
        output_tokens=asker.output_tokens,
    )
