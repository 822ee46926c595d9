"""What an agent reads and writes. Every note passes `_as_seen`, and all text `_masked`."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, pairwise
from typing import TypeVar

import numpy as np

from amem_desktop.agents import agent_store, sharing_store
from amem_desktop.agents.records import AgentStatus
from amem_desktop.ask.questions.scopes import Shared
from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.jobs.task import Task
from amem_desktop.notes import link_store, note_store
from amem_desktop.notes.drafting.keywords import statistical_keywords
from amem_desktop.notes.drafting.operations import Drafts
from amem_desktop.notes.edits import checked_edit
from amem_desktop.notes.facts import fact_store
from amem_desktop.notes.facts.records import Fact
from amem_desktop.notes.full_text import in_full
from amem_desktop.notes.indexes.keyword_index import KeywordIndex
from amem_desktop.notes.merging import distinct_terms, with_locks
from amem_desktop.notes.operations import checked_content, neighbours, require_note
from amem_desktop.notes.records import LinkOrigin, Note, NoteEdit, NoteState
from amem_desktop.notes.saving import save_notes
from amem_desktop.notes.views import Neighbour
from amem_desktop.operations import Effect, operation
from amem_desktop.search.exact.filters import Permitted
from amem_desktop.search.operations import Search
from amem_desktop.search.records import SearchResult
from amem_desktop.sources import turn_store
from amem_desktop.sources.records import Turn
from amem_desktop.text.record_texts import map_texts
from amem_desktop.text.secrets import MASK
from amem_desktop.text.times import now_iso
from amem_desktop.vault import history, job_queue, requests
from amem_desktop.vault.changes import AGENT_PREFIX, Actor, Caller, Cause, ChangeKind
from amem_desktop.vault.secrets.masking import VaultSecrets
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Transaction, Vault
from amem_desktop.workspace import workspace_store

T = TypeVar("T")


class AgentAccess:
    """Nothing here shows what the user has not shared, or what came of it, and secrets are
    masked. A write with a `request` that was seen before is not made again."""

    def __init__(
        self,
        vault: Vault,
        keywords: KeywordIndex,
        secrets: VaultSecrets,
        search: Search,
        drafts: Drafts,
    ) -> None:
        self._vault, self._keywords, self._secrets = vault, keywords, secrets
        self._search, self._drafts = search, drafts

    @operation(Effect.READS)
    def warm_up(self) -> None:
        """Prepare for the first search."""
        self._search.warm_up()
        self._secrets.masker()("")

    @operation(Effect.ADDS)
    def add(self, caller: Caller, content: str, tags: list[str], request: str) -> Note:
        """If this agent has said the same before, that note gets the tags and is returned."""
        content, given = checked_content(content), checked_edit(NoteEdit(tags=tuple(tags))).tags
        keywords = statistical_keywords(content, (), self._keywords.rarity())
        with self._vault.transaction(caller) as transaction:
            session = transaction.session
            if made := requests.made_by(session, request):
                return note_store.versions(session, [made])[-1][0]
            if same := agent_store.note_saying(session, caller.author, content):
                return _tagged(transaction, same, given or ())
            note = Note(note_store.next_id(session), content, caller.author, now_iso(), keywords)
            note = with_locks(replace(note, tags=given), ["tags"]) if given else note
            save_notes(
                transaction,
                Cause(ChangeKind.CREATE, Actor.USER, "Wrote a note", note.id),
                [note],
            )
            job_queue.add(session, JobKind.LINK, [note.id])
            requests.remember(session, request, note.id)
        return note

    def update(self, caller: Caller, note_id: int, edit: NoteEdit) -> Note:
        if not (given := {k: v for k, v in vars(checked_edit(edit)).items() if v is not None}):
            raise InvalidRequestError("Give the new content or the new tags.")
        rarity, mask = self._keywords.rarity(), self._secrets.masker()
        with self._vault.transaction(caller) as transaction:
            session = transaction.session
            note = _require_visible(session, note_id)
            if MASK in given.get("content", "") and mask(note.content) != note.content:
                raise InvalidRequestError(
                    f"That would put {MASK} in the place of a secret; add a new memory instead."
                )
            if changed := {k: v for k, v in given.items() if v != getattr(note, k)}:
                _require_unclaimed(session, note, changed)
                # Without a lock, a segment's content would count as chosen by code.
                unlocked = () if note.is_summary else ("content",)
                edited = with_locks(replace(note, **changed), given.keys() - unlocked)
                if "content" in changed:
                    words = statistical_keywords(edited.content, [note.speaker], rarity)
                    edited = _as_draft(edited, words)
                summary = f"Edited the {' and '.join(changed)} of a note"
                save_notes(
                    transaction,
                    Cause(ChangeKind.EDIT, Actor.USER, summary, note_id),
                    [edited],
                )
        return self.get(note_id)

    def delete(self, caller: Caller, note_id: int, request: str) -> None:
        """Archive it."""
        with self._vault.transaction(caller) as transaction:
            session = transaction.session
            if requests.made_by(session, request):
                return
            note = _require_visible(session, note_id)
            _require_unclaimed(session, note, ["content"])
            cause = Cause(ChangeKind.ARCHIVE, Actor.USER, "Archived a note", note_id)
            save_notes(transaction, cause, [replace(note, archived=True)])
            requests.remember(session, request, note_id)

    def require_linkable(self, source: int, target: int) -> None:
        with self._vault.read() as session:
            for note_id in (source, target):
                _require_visible(session, note_id)
            link = link_store.between(session, source, target)
        if link and (link.removed or link.origin is LinkOrigin.USER):
            raise InvalidRequestError("The user has decided how these two are linked.")

    def get(self, note_id: int) -> Note:
        with self._vault.read() as session:
            _require_visible(session, note_id)
            [note] = in_full(session, [_as_seen(session, [note_id])[note_id]])
        return self._masked(note)

    def facts(self, note: Note) -> list[Fact]:
        """Those that still hold."""
        with self._vault.read() as session:
            found = fact_store.citing(session, note.turn_ids) if note.turn_ids else []
            visible = sharing_store.visible_notes(session, (fact.id for fact in found))
        return self._masked([fact for fact in found if fact.id in visible])

    def latest(self, count: int, before: int | None, tag: str | None) -> list[Note]:
        """By id, descending."""
        with self._vault.read() as session:
            ids = sharing_store.latest(session, max(count, 0), before, tag or None)
            found = _as_seen(session, ids)
        wanted = {tag.casefold()} if tag else set()
        return self._masked(
            [found[i] for i in ids if wanted <= {each.casefold() for each in found[i].tags}]
        )

    def shared(self, task: Task) -> Shared:
        self._drafts.finish_notes(task)
        with self._vault.read() as session:
            tainted = np.array([*sharing_store.described_from_hidden(session)], np.int64)
            notes, keys = (
                sharing_store.all_visible_notes(session),
                sharing_store.visible_keys(session),
            )
        return Shared(Permitted(keys, np.setdiff1d(notes, tainted)), notes, self._secrets.masker())

    def search(self, query: str, k: int, choice: ModelChoice, task: Task) -> SearchResult:
        """Reranked, so it becomes a column of the relevance matrix."""
        result = self._search.rerank_among(self.shared(task).permitted, query, k, choice, task)
        with self._vault.read() as session:
            of_turns = note_store.of_turns(session, (h.turn.id for h in result.hits if h.turn))
            notes = [of_turns.get(h.turn.id, ()) if h.turn else (h.id.number,) for h in result.hits]
            seen = _as_seen(session, chain.from_iterable(notes))
        hits = (  # a turn's main note may be hidden, and another of its notes visible
            replace(hit, note=next((seen[i] for i in ids if i in seen), None), linked=())
            for hit, ids in zip(result.hits, notes, strict=True)
        )
        return self._masked(replace(result, hits=tuple(h for h in hits if h.note or h.turn)))

    def related(self, note_id: int, task: Task) -> list[Neighbour]:
        self._drafts.finish_notes(task)
        with self._vault.read() as session:
            _require_visible(session, note_id)
            linked = neighbours(session, [note_id])[note_id]
            tainted = sharing_store.described_from_hidden(session)
            seen = _as_seen(session, (each.note.id for each in linked), tainted)
        return self._masked(  # a reason is written from both descriptions
            [
                Neighbour(
                    replace(n.link, reason="") if tainted & {note_id, n.note.id} else n.link,
                    seen[n.note.id],
                )
                for n in linked
                if n.note.id in seen
            ]
        )

    def source(self, note_id: int, around: int) -> list[Turn]:
        """The turns that a note came from or cites, with their neighbours."""
        with self._vault.read() as session:
            note, ids = _require_visible(session, note_id), list[int]()
            for turn_id in [*note.turn_ids, *(each.turn_id for each in note.citations)]:
                if turn_id in (said := turn_store.conversation_of(session, turn_id)):
                    at, reach = said.index(turn_id), max(around, 0)
                    ids += said[max(at - reach, 0) : at + reach + 1]
            found = turn_store.get(session, sharing_store.visible_turns(session, ids))
            origins = sharing_store.origins(session, found)
        return self._masked(
            [
                replace(found[i], conversation=origins[i][1])
                for i in dict.fromkeys(ids)
                if i in found
            ]
        )

    def visible(self, note_ids: Iterable[int | None]) -> set[int]:
        with self._vault.read() as session:
            return sharing_store.visible_notes(session, filter(None, note_ids))

    def origins(self, turn_ids: Iterable[int | None]) -> dict[int | None, tuple[int, str]]:
        """The number and the title of each turn's conversation."""
        with self._vault.read() as session:
            found = sharing_store.origins(session, filter(None, turn_ids))
        return {turn_id: self._masked(origin) for turn_id, origin in found.items()}

    def workspace(self) -> list[Note]:
        with self._vault.read() as session:
            ids = [entry.id for entry in workspace_store.entries(session)]
            entries = _as_seen(session, ids).values()
        return self._masked(sorted(entries, key=lambda note: (note.section, note.id)))

    def status(self) -> AgentStatus:
        with self._vault.read() as session:
            return sharing_store.status(session, self._vault.record_kinds)

    def _masked(self, value: T) -> T:
        return map_texts(self._secrets.masker(), value)


def _tagged(transaction: Transaction, note_id: int, tags: tuple[str, ...]) -> Note:
    session = transaction.session
    note = require_note(session, note_id)
    all_tags = distinct_terms(note.tags + tags)
    if all_tags != note.tags and not _claimed(session, note, ["tags"]):
        cause = Cause(ChangeKind.EDIT, Actor.USER, "Edited the tags of a note", note_id)
        save_notes(transaction, cause, [with_locks(replace(note, tags=all_tags), ["tags"])])
    return _as_seen(session, [note_id])[note_id]


def _as_seen(
    session: Session, note_ids: Iterable[int], tainted: set[int] | None = None
) -> dict[int, Note]:
    """The notes that agents may read, without any description that a hidden note influenced."""
    found = note_store.get(session, sharing_store.visible_notes(session, note_ids))
    if tainted is None:
        tainted = sharing_store.described_from_hidden(session) if found else set()
    return {
        i: replace(note, context="", keywords=(), tags=_given_tags(session, note))
        if i in tainted
        else note
        for i, note in found.items()
    }


def _given_tags(session: Session, note: Note) -> tuple[str, ...]:
    """The note's tags that it was created with or that an agent added."""
    versions = note_store.versions(session, [note.id])
    changes = history.get(session, (seq for _, seq, _ in versions))
    given = set(versions[-1][0].tags)
    for (new, seq, _), (old, _, _) in pairwise(versions):
        if changes[seq].cause.actor.startswith(AGENT_PREFIX):
            given |= set(new.tags) - set(old.tags)
    return tuple(tag for tag in note.tags if tag in given)


def _as_draft(note: Note, keywords: tuple[str, ...]) -> Note:
    """Drop the model's description, which was of the old content."""
    fresh = {"keywords": keywords, "context": "", "tags": (), "given_title": ""}
    open_fields = {name: value for name, value in fresh.items() if name not in note.locked}
    state = note.state if note.section else NoteState.DRAFT
    return replace(note, state=state, **open_fields)  # type: ignore[arg-type]


def _require_visible(session: Session, note_id: int) -> Note:
    if not (0 < note_id < 2**63 and sharing_store.visible_notes(session, [note_id])):
        raise InvalidRequestError(f"There is no memory {note_id}; search or list to find an id.")
    return require_note(session, note_id)


def _require_unclaimed(session: Session, note: Note, fields: Iterable[str]) -> None:
    if claimed := _claimed(session, note, fields):
        raise InvalidRequestError(
            f"The user has locked the {claimed[0]} of memory {note.id}; add a new memory instead."
        )


def _claimed(session: Session, note: Note, fields: Iterable[str]) -> list[str]:
    """The fields that the user locked. An agent's own locks keep out only the model."""
    versions = note_store.versions(session, [note.id])
    changes = history.get(session, (seq for _, seq, _ in versions))
    claimed = []
    for field in sorted(set(fields) & set(note.locked)):
        states = [(getattr(each, field), field in each.locked) for each, _, _ in versions]
        since = next((i for i, state in enumerate(states) if state != states[0]), len(states)) - 1
        if changes[versions[since][1]].cause.actor == Actor.USER:
            claimed.append(field)
    return claimed
