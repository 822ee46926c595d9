"""What a guest reads and writes. Every note passes `_as_seen` on its way out."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from amem_desktop.domain.episodes import Episode
from amem_desktop.domain.errors import InvalidRequestError
from amem_desktop.domain.guests import Guest, GuestStatus
from amem_desktop.domain.history import GUEST, Actor, ChangeKind
from amem_desktop.domain.notes import Note, NoteEdit, NoteState, Turn
from amem_desktop.domain.settings import ModelChoice
from amem_desktop.domain.task import Task
from amem_desktop.domain.text import counted
from amem_desktop.domain.times import now_iso
from amem_desktop.domain.views import Hit, Neighbour, SearchResult
from amem_desktop.domain.work import JobKind
from amem_desktop.engine.core import Core
from amem_desktop.engine.drafts import Drafts
from amem_desktop.engine.edits import checked_edit
from amem_desktop.engine.episodes.memory import store_episode
from amem_desktop.engine.guests.causes import guest_cause, name_of
from amem_desktop.engine.notes import checked_content, neighbours, require_note
from amem_desktop.engine.search import Search
from amem_desktop.memory.drafts import statistical_keywords
from amem_desktop.memory.editing import with_locks
from amem_desktop.store import episodes, guests, history, jobs, notes, turns, workspace
from amem_desktop.store.session import Session


class Guests:
    def __init__(self, core: Core, search: Search, drafts: Drafts) -> None:
        self._core, self._search, self._drafts = core, search, drafts

    def add(self, guest: Guest, content: str, tags: list[str], request: str) -> Note:
        content, given = checked_content(content), checked_edit(NoteEdit(tags=tuple(tags))).tags
        keywords = statistical_keywords(content, (), self._core.keywords.rarity())
        with self._core.writer.transaction() as transaction:
            session = transaction.session
            if made := guests.made_by(session, request):
                return notes.versions(session, [made])[-1][0]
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
        rarity = self._core.keywords.rarity()
        with self._core.writer.transaction() as transaction:
            session = transaction.session
            note = _require_visible(session, note_id)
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
            return _as_seen(session, [note_id])[note_id]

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
            return _as_seen(session, [note_id])[note_id]

    def latest(self, count: int, before: int | None, tag: str | None) -> list[Note]:
        with self._core.database.read() as session:
            ids = guests.latest(session, max(count, 0), before, tag or None)
            found = _as_seen(session, ids)
        wanted = {tag.casefold()} if tag else set()
        return [found[i] for i in ids if wanted <= {each.casefold() for each in found[i].tags}]

    def search(self, query: str, k: int, choice: ModelChoice, task: Task) -> SearchResult:
        self._drafts.finish_notes(task)
        with self._core.database.read() as session:
            allowed = guests.visible_keys(session)
        result = self._search.rerank_among(allowed, query, k, choice, task)
        with self._core.database.read() as session:
            seen = _as_seen(session, (hit.note.id for hit in result.hits if hit.note))
        hits = (Hit(h.score, seen.get(h.note.id) if h.note else None, h.turn) for h in result.hits)
        return replace(result, hits=tuple(hit for hit in hits if hit.note or hit.turn))

    def related(self, note_id: int, task: Task) -> list[Neighbour]:
        self._drafts.finish_notes(task)
        with self._core.database.read() as session:
            _require_visible(session, note_id)
            linked = neighbours(session, [note_id])[note_id]
            seen = _as_seen(session, (each.note.id for each in linked))
            # A reason is written from both descriptions.
            tainted = guests.evolved_from_hidden(session)
        return [
            Neighbour(
                replace(n.link, reason="") if tainted & {note_id, n.note.id} else n.link,
                seen[n.note.id],
            )
            for n in linked
            if n.note.id in seen
        ]

    def source(self, note_id: int, around: int) -> list[Turn]:
        with self._core.database.read() as session:
            note, ids = _require_visible(session, note_id), list[int]()
            for turn_id in [*note.turn_ids, *(each.turn_id for each in note.citations)]:
                if turn_id in (said := turns.conversation_of(session, turn_id)):
                    at, reach = said.index(turn_id), max(around, 0)
                    ids += said[max(at - reach, 0) : at + reach + 1]
            found = turns.get(session, guests.shared_turns(session, ids))
        return [found[i] for i in dict.fromkeys(ids) if i in found]

    def workspace(self) -> list[Note]:
        with self._core.database.read() as session:
            ids = [entry.id for entry in workspace.entries(session)]
            return sorted(_as_seen(session, ids).values(), key=lambda n: (n.section, n.id))

    def status(self) -> GuestStatus:
        with self._core.database.read() as session:
            return GuestStatus(*guests.counts(session), len(episodes.outcomes(session)))


def _as_seen(session: Session, note_ids: Iterable[int]) -> dict[int, Note]:
    """The visible ones, without a description that a hidden note has had a part in."""
    found = notes.get(session, guests.visible(session, note_ids))
    tainted = guests.evolved_from_hidden(session) if found else set()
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
    if not (0 < note_id < 2**63 and guests.visible(session, [note_id])):
        raise InvalidRequestError(f"There is no memory {note_id}; search or list to find an id.")
    return require_note(session, note_id)


def _require_unclaimed(session: Session, note: Note, fields: Iterable[str]) -> None:
    """A guest's own locks only keep the model out. The user's keep guests out too."""
    versions = notes.versions(session, [note.id])
    changes = history.get(session, (seq for _, seq, _ in versions))
    for field in set(fields) & set(note.locked):
        states = [(getattr(each, field), field in each.locked) for each, _, _ in versions]
        since = next((i for i, state in enumerate(states) if state != states[0]), len(states)) - 1
        if changes[versions[since][1]].cause.actor == Actor.USER:
            raise InvalidRequestError(
                f"The user has locked the {field} of memory {note.id}; add a new memory instead."
            )
