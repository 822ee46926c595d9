"""What a guest reads and writes. Every note passes `_as_seen`, and all text `_masked`."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from amem_desktop.domain.episodes import Episode, Recollection
from amem_desktop.domain.errors import BadReplyError, InvalidRequestError, ModelUnavailableError
from amem_desktop.domain.guests import Guest, GuestStatus, Suggestion
from amem_desktop.domain.history import GUEST, Actor, ChangeKind
from amem_desktop.domain.notes import Note, NoteEdit, NoteState, Turn
from amem_desktop.domain.record_texts import map_texts
from amem_desktop.domain.secrets import MASK
from amem_desktop.domain.settings import ModelChoice
from amem_desktop.domain.task import Task
from amem_desktop.domain.text import clean_text, counted
from amem_desktop.domain.times import now_iso
from amem_desktop.domain.views import Hit, Neighbour, SearchResult
from amem_desktop.domain.work import JobKind
from amem_desktop.engine.core import Core
from amem_desktop.engine.drafts import Drafts
from amem_desktop.engine.edits import checked_edit
from amem_desktop.engine.episodes.memory import Episodes, store_episode
from amem_desktop.engine.guests.causes import guest_cause, name_of
from amem_desktop.engine.notes import checked_content, neighbours, require_note
from amem_desktop.engine.search import Search
from amem_desktop.engine.writer import Transaction
from amem_desktop.memory.adamem import strategy
from amem_desktop.memory.drafts import statistical_keywords
from amem_desktop.memory.editing import distinct_terms, with_locks
from amem_desktop.store import episodes, guests, history, jobs, notes, sharing, turns, workspace
from amem_desktop.store.session import Session

T = TypeVar("T")


class Guests:
    def __init__(self, core: Core, search: Search, drafts: Drafts, episodes: Episodes) -> None:
        self._core, self._search, self._drafts, self._episodes = core, search, drafts, episodes

    def warm_up(self) -> None:
        self._search.warm_up()
        self._core.secrets.masker()("")

    def add(self, guest: Guest, content: str, tags: list[str], request: str) -> Note:
        content, given = checked_content(content), checked_edit(NoteEdit(tags=tuple(tags))).tags
        keywords = statistical_keywords(content, (), self._core.keywords.rarity())
        with self._core.writer.transaction() as transaction:
            session = transaction.session
            if made := guests.made_by(session, request):
                return notes.versions(session, [made])[-1][0]
            if same := guests.note_saying(session, name_of(guest), content):
                return _tagged(transaction, guest, same, given or ())
            note = Note(notes.next_id(session), content, name_of(guest), now_iso(), keywords)
            note = with_locks(replace(note, tags=given), ["tags"]) if given else note
            transaction.apply(
                guest_cause(session, guest, ChangeKind.CREATE, "Wrote a note", note.id), [note]
            )
            jobs.add(session, JobKind.LINK, [note.id])
            guests.remember(session, request, note.id)
        return note

    def update(self, guest: Guest, note_id: int, edit: NoteEdit) -> Note:
        if not (given := {k: v for k, v in vars(checked_edit(edit)).items() if v is not None}):
            raise InvalidRequestError("Give the new content or the new tags.")
        rarity, mask = self._core.keywords.rarity(), self._core.secrets.masker()
        with self._core.writer.transaction() as transaction:
            session = transaction.session
            note = _require_visible(session, note_id)
            if MASK in given.get("content", "") and mask(note.content) != note.content:
                raise InvalidRequestError(
                    f"That would put {MASK} in the place of a secret; add a new memory instead."
                )
            if changed := {k: v for k, v in given.items() if v != getattr(note, k)}:
                _require_unclaimed(session, note, changed)
                edited = with_locks(replace(note, **changed), given.keys() - {"content"})
                if "content" in changed:
                    words = statistical_keywords(edited.content, [note.speaker], rarity)
                    edited = _as_draft(edited, words)
                summary = f"Edited the {' and '.join(changed)} of a note"
                transaction.apply(
                    guest_cause(session, guest, ChangeKind.EDIT, summary, note_id), [edited]
                )
        return self.get(note_id)

    def delete(self, guest: Guest, note_id: int, request: str) -> None:
        with self._core.writer.transaction() as transaction:
            session = transaction.session
            if guests.made_by(session, request):
                return
            note = _require_visible(session, note_id)
            _require_unclaimed(session, note, ["content"])
            cause = guest_cause(session, guest, ChangeKind.ARCHIVE, "Archived a note", note_id)
            transaction.apply(cause, [replace(note, archived=True)])
            guests.remember(session, request, note_id)

    def record_episode(self, guest: Guest, episode: Episode, request: str) -> Episode:
        summary = f"Recorded an episode of {counted(len(episode.steps), 'step')}"
        with self._core.writer.transaction() as transaction:
            session = transaction.session
            if made := guests.made_by(session, request):
                return next(episodes.get(session, [made]), episode)
            cause = guest_cause(session, guest, ChangeKind.EPISODES, summary)
            stored = store_episode(transaction, replace(episode, source=name_of(guest)), cause)
            guests.remember(session, request, stored.number)
        return stored

    def get(self, note_id: int) -> Note:
        with self._core.database.read() as session:
            _require_visible(session, note_id)
            return self._masked(_as_seen(session, [note_id])[note_id])

    def latest(self, count: int, before: int | None, tag: str | None) -> list[Note]:
        with self._core.database.read() as session:
            ids = sharing.latest(session, max(count, 0), before, tag or None)
            found = _as_seen(session, ids)
        wanted = {tag.casefold()} if tag else set()
        return self._masked(
            [found[i] for i in ids if wanted <= {each.casefold() for each in found[i].tags}]
        )

    def search(self, query: str, k: int, choice: ModelChoice, task: Task) -> SearchResult:
        self._drafts.finish_notes(task)
        with self._core.database.read() as session:
            allowed = sharing.visible_keys(session)
        result = self._search.rerank_among(allowed, query, k, choice, task)
        with self._core.database.read() as session:
            seen = _as_seen(session, (hit.note.id for hit in result.hits if hit.note))
        hits = (Hit(h.score, seen.get(h.note.id) if h.note else None, h.turn) for h in result.hits)
        return self._masked(replace(result, hits=tuple(h for h in hits if h.note or h.turn)))

    def related(self, note_id: int, task: Task) -> list[Neighbour]:
        self._drafts.finish_notes(task)
        with self._core.database.read() as session:
            _require_visible(session, note_id)
            linked = neighbours(session, [note_id])[note_id]
            seen = _as_seen(session, (each.note.id for each in linked))
            # A reason is written from both descriptions.
            tainted = sharing.described_from_hidden(session)
        return self._masked(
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
        with self._core.database.read() as session:
            note, ids = _require_visible(session, note_id), list[int]()
            for turn_id in [*note.turn_ids, *(each.turn_id for each in note.citations)]:
                if turn_id in (said := turns.conversation_of(session, turn_id)):
                    at, reach = said.index(turn_id), max(around, 0)
                    ids += said[max(at - reach, 0) : at + reach + 1]
            found = turns.get(session, sharing.visible_turns(session, ids))
        return self._masked([found[i] for i in dict.fromkeys(ids) if i in found])

    def workspace(self) -> list[Note]:
        with self._core.database.read() as session:
            ids = [entry.id for entry in workspace.entries(session)]
            entries = _as_seen(session, ids).values()
        return self._masked(sorted(entries, key=lambda note: (note.section, note.id)))

    def suggest(self, wanted: Recollection, choice: ModelChoice, task: Task) -> Suggestion:
        sources = self._episodes.recall_shared(wanted, task)
        if not sources:
            return Suggestion(())
        try:
            asker = self._episodes.strategist(choice, task)
            advice = strategy.advise(asker, sources, *map(clean_text, (wanted.task, wanted.state)))
        except (ModelUnavailableError, BadReplyError) as error:
            return Suggestion(tuple(sources), problem=str(error))
        return Suggestion(tuple(sources), self._masked(advice.strategy))

    def status(self) -> GuestStatus:
        with self._core.database.read() as session:
            hidden = len(sharing.hidden_episodes(session))
            usable = len(episodes.outcomes(session)) - hidden
            return GuestStatus(*sharing.counts(session), usable, hidden)

    def _masked(self, value: T) -> T:
        return map_texts(self._core.secrets.masker(), value)


def _tagged(transaction: Transaction, guest: Guest, note_id: int, tags: tuple[str, ...]) -> Note:
    session = transaction.session
    note = require_note(session, note_id)
    all_tags = distinct_terms(note.tags + tags)
    if all_tags != note.tags and not _claimed(session, note, ["tags"]):
        cause = guest_cause(session, guest, ChangeKind.EDIT, "Edited the tags of a note", note_id)
        transaction.apply(cause, [with_locks(replace(note, tags=all_tags), ["tags"])])
    return _as_seen(session, [note_id])[note_id]


def _as_seen(session: Session, note_ids: Iterable[int]) -> dict[int, Note]:
    """The visible ones, without a description that a hidden note has had a part in."""
    found = notes.get(session, sharing.visible_notes(session, note_ids))
    tainted = sharing.described_from_hidden(session) if found else set()
    return {
        i: replace(note, context="", keywords=(), tags=_given_tags(session, note))
        if i in tainted
        else note
        for i, note in found.items()
    }


def _given_tags(session: Session, note: Note) -> tuple[str, ...]:
    """Those that it still has of the ones that it was written with or that a guest added."""
    versions = notes.versions(session, [note.id])
    changes = history.get(session, (seq for _, seq, _ in versions))
    given = set(versions[-1][0].tags)
    for (new, seq, _), (old, _, _) in pairwise(versions):
        if changes[seq].cause.actor.startswith(GUEST):
            given |= set(new.tags) - set(old.tags)
    return tuple(tag for tag in note.tags if tag in given)


def _as_draft(note: Note, keywords: tuple[str, ...]) -> Note:
    """The model's description was of the old content."""
    fresh = {"keywords": keywords, "context": "", "tags": ()}
    open_fields = {name: value for name, value in fresh.items() if name not in note.locked}
    state = note.state if note.section else NoteState.DRAFT
    return replace(note, state=state, **open_fields)  # type: ignore[arg-type]


def _require_visible(session: Session, note_id: int) -> Note:
    if not (0 < note_id < 2**63 and sharing.visible_notes(session, [note_id])):
        raise InvalidRequestError(f"There is no memory {note_id}; search or list to find an id.")
    return require_note(session, note_id)


def _require_unclaimed(session: Session, note: Note, fields: Iterable[str]) -> None:
    if claimed := _claimed(session, note, fields):
        raise InvalidRequestError(
            f"The user has locked the {claimed[0]} of memory {note.id}; add a new memory instead."
        )


def _claimed(session: Session, note: Note, fields: Iterable[str]) -> list[str]:
    """A guest's own locks only keep the model out. The user's keep guests out too."""
    versions = notes.versions(session, [note.id])
    changes = history.get(session, (seq for _, seq, _ in versions))
    claimed = []
    for field in sorted(set(fields) & set(note.locked)):
        states = [(getattr(each, field), field in each.locked) for each, _, _ in versions]
        since = next((i for i, state in enumerate(states) if state != states[0]), len(states)) - 1
        if changes[versions[since][1]].cause.actor == Actor.USER:
            claimed.append(field)
    return claimed
