"""Regrouping an older vault's notes of one message each into notes of one subject each."""

from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.notes import note_store
from amem_desktop.notes.drafting import run_store
from amem_desktop.notes.drafting.links import LINKS_A_DRAFT, batch_links, still_live
from amem_desktop.notes.drafting.operations import Drafts
from amem_desktop.notes.drafting.segment_drafts import plan_drafts
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.indexes.keyword_index import KeywordIndex
from amem_desktop.notes.records import Note
from amem_desktop.notes.saving import save_notes
from amem_desktop.notes.undo import reversal
from amem_desktop.notes.views import RegroupPreview
from amem_desktop.operations import Effect, operation
from amem_desktop.sources import turn_store
from amem_desktop.text.strings import counted
from amem_desktop.vault import history, job_queue
from amem_desktop.vault.changes import OWNER, Actor, Caller, Cause, ChangeKind
from amem_desktop.vault.storage.session import Session, id_list
from amem_desktop.vault.vault import Vault

_TITLES_SHOWN, _EMBEDDED_AT_ONCE = 12, 32
# Drafts have had a title since they have been cut by subject.
_OF_ONE_MESSAGE = """(
    SELECT n.*, conversation_id FROM live_notes n JOIN turns t ON t.id = turn_ids[1]
    WHERE len(turn_ids) = 1
        AND n.id IN (
            SELECT id FROM note_versions GROUP BY id HAVING arg_min(given_title, valid_from) = '')
        AND conversation_id IN (SELECT id FROM conversations WHERE format != 'markdown'))"""
_UNTOUCHED = """len(locked) = 0
    AND id NOT IN (
        SELECT id FROM note_versions JOIN changes ON seq = valid_from WHERE kind = 'edit')
    AND id NOT IN (SELECT unnest([source, target]) FROM link_versions
        WHERE valid_to IS NULL AND NOT removed AND origin IN ('user', 'agent'))"""


@dataclass(frozen=True)
class _Plan:
    old_ids: list[int]
    drafts: list[Note]
    preview: RegroupPreview


class Regrouping:
    """A note that a person or an agent has edited or linked stays as it is."""

    def __init__(
        self, vault: Vault, embeddings: Embeddings, keywords: KeywordIndex, drafts: Drafts
    ) -> None:
        self._vault, self._embeddings, self._keywords = vault, embeddings, keywords
        self._drafts = drafts

    @operation(Effect.READS)
    def preview(self, task: Task) -> RegroupPreview:
        return self._plan(task).preview

    @operation(Effect.DESTROYS)
    def regroup(self, task: Task, caller: Caller = OWNER) -> RegroupPreview:
        """As one change, which Undo takes back."""
        plan, space = self._plan(task), self._embeddings.space()
        if not plan.drafts:
            raise InvalidRequestError("There are no notes of one message to regroup.")
        parts, embedded = [draft.embedded_parts for draft in plan.drafts], []
        for start in range(0, len(parts), _EMBEDDED_AT_ONCE):
            task.raise_if_cancelled()
            task.report("Embedding", start, len(parts))
            embedded.append(space.vectors_of(parts[start : start + _EMBEDDED_AT_ONCE]))
        vectors = np.concatenate(embedded)
        similar = space.nearest_notes(vectors, 4 * LINKS_A_DRAFT)
        with self._vault.transaction(caller) as transaction:
            session = transaction.session
            if _old_ids(session) != plan.old_ids:
                raise InvalidRequestError("Some of these notes changed meanwhile; try again.")
            new_ids = count(note_store.next_id(session))
            drafts = [replace(draft, id=next(new_ids)) for draft in plan.drafts]
            old = set(plan.old_ids)
            others = [[m for m in each if m.id not in old] for each in still_live(session, similar)]
            summary = f"Regrouped {counted(len(old), 'note')} into {len(drafts):,}"
            cause = Cause(ChangeKind.REGROUP, Actor.USER, summary)
            now = save_notes(transaction, cause, drafts, batch_links(drafts, vectors, others)).seq
            history.close(session, "note_versions", old, now)
            reversal.reverse_links(session, 0, now)  # which closes those of the old notes
            job_queue.drop_needless(session)
        return plan.preview

    def _plan(self, task: Task) -> _Plan:
        self._drafts.finish(task)
        task.report("Finding the subjects")
        with self._vault.read() as session:
            old_ids = _old_ids(session)
            [(total, refined)] = session.rows(
                f"SELECT count(*), count(*) FILTER (state = 'refined' AND {_UNTOUCHED}) "
                f"FROM {_OF_ONE_MESSAGE}"
            )
            turns = list(turn_store.get(session, _free_turns(session, old_ids)).values())
            runs = run_store.runs(session, turns, extending=False) if turns else []
        drafts: list[Note] = []
        if runs := [replace(run, goes_on=False) for run in runs]:
            drafts, _ = plan_drafts(runs, self._embeddings.space(), self._keywords.rarity(), task)
        shown = drafts[:: len(drafts) // _TITLES_SHOWN + 1]
        examples = tuple((draft.title, len(draft.turn_ids)) for draft in shown)
        preview = RegroupPreview(len(old_ids), refined, total - len(old_ids), len(drafts), examples)
        return _Plan(old_ids, drafts, preview)


def _old_ids(session: Session) -> list[int]:
    return session.column(f"SELECT id FROM {_OF_ONE_MESSAGE} WHERE {_UNTOUCHED} ORDER BY id")


def _free_turns(session: Session, old_ids: list[int]) -> list[int]:
    """The turns of these notes, and the small talk between them that has no note."""
    old = f"FROM {_OF_ONE_MESSAGE} WHERE id IN {id_list(old_ids)}"
    return session.column(
        f"SELECT turn_ids[1] {old} UNION SELECT id FROM live_turns "
        f"WHERE conversation_id IN (SELECT conversation_id {old}) "
        "AND id NOT IN (SELECT unnest(turn_ids) FROM note_versions WHERE valid_to IS NULL) "
        "AND id NOT IN (SELECT subject FROM jobs WHERE kind = 'draft')"
    )
