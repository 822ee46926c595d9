"""Reading notes, and writing one by hand."""

from collections.abc import Collection
from functools import partial

from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.beside import beside
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.llm import call_log
from amem_desktop.llm.records import ModelCall
from amem_desktop.notes import full_text, link_store, note_store, outlines, writing
from amem_desktop.notes.drafting.keywords import statistical_keywords
from amem_desktop.notes.facts import fact_store
from amem_desktop.notes.facts.records import Fact
from amem_desktop.notes.indexes.keyword_index import KeywordIndex
from amem_desktop.notes.records import LinkOrigin, Note
from amem_desktop.notes.saving import save_notes
from amem_desktop.notes.views import (
    Brief,
    Neighbour,
    NoteDetail,
    NoteOutline,
    NoteVersion,
)
from amem_desktop.operations import Effect, operation
from amem_desktop.sources import turn_store
from amem_desktop.sources.records import MAX_TURN_BYTES
from amem_desktop.text.strings import clean_text, one_line
from amem_desktop.text.times import now_iso
from amem_desktop.vault import history, job_queue
from amem_desktop.vault.changes import OWNER, Actor, Caller, Cause, ChangeKind
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault

_LONGEST_TITLE = 200


class Notes:
    def __init__(self, vault: Vault, keywords: KeywordIndex) -> None:
        self._vault, self._keywords = vault, keywords

    @operation(Effect.ADDS)
    def create(
        self,
        content: str,
        caller: Caller = OWNER,
        title: str = "",
        turn_ids: tuple[int, ...] = (),
    ) -> Note:
        """Write a note, which may have any turns as its sources. Those keep their other notes."""
        content, title = checked_content(content), checked_title(title)
        keywords = statistical_keywords(content, (), self._keywords.rarity())
        turn_ids = tuple(dict.fromkeys(turn_ids))
        # The lock on its content tells it from a draft, whose content is its turn's.
        locked = ("content",) * bool(turn_ids) + ("given_title",) * bool(title)
        with self._vault.transaction(caller) as transaction:
            _require_turns(transaction.session, turn_ids)
            note = Note(
                note_store.next_id(transaction.session),
                content,
                caller.author,
                now_iso(),
                keywords,
                turn_ids=turn_ids,
                locked=locked,
                given_title=title,
            )
            (note, *others), links = writing.with_consequences(transaction.session, None, note)
            cause = Cause(ChangeKind.CREATE, Actor.USER, "Wrote a note", note.id)
            save_notes(transaction, cause, [note, *others], links)
            job_queue.add(transaction.session, JobKind.LINK, [note.id])
        return note

    @operation(Effect.READS)
    def in_full(self, note_id: int) -> Note:
        """With the whole text of its turns, in place of their key sentences."""
        with self._vault.read() as session:
            return full_text.in_full(session, [require_note(session, note_id)])[0]

    @operation(Effect.READS)
    def briefs(self, note_ids: list[int]) -> list[Brief]:
        with self._vault.read() as session:
            return list(briefs_of(session, note_ids).values())

    @operation(Effect.READS)
    def link_names(self, words: str, limit: int) -> list[str]:
        """What a [[link]] with these words could be completed to."""
        with self._vault.read() as session:
            found = writing.titled(session, words[:_LONGEST_TITLE], max(limit, 0))
        return list(dict.fromkeys(writing.link_name(note.title) for note in found))

    @operation(Effect.READS)
    def named(self, name: str) -> int:
        """The id of the note that a [[link]] names."""
        with self._vault.read() as session:
            if note := writing.named(session, name[:_LONGEST_TITLE]):
                return note.id
        raise InvalidRequestError(f"No note is called “{one_line(name, 60)}”.")

    @operation(Effect.READS)
    def outlines(self, after: int, count: int) -> list[NoteOutline]:
        """The notes whose ids come after that one. Workspace entries appear only as facts."""
        with self._vault.read() as session:
            return outlines.read(session, after, max(count, 0))

    @operation(Effect.READS)
    def detail(self, note_id: int) -> NoteDetail:
        linked = beside(partial(self._neighbours, note_id))  # they take as long as all the rest
        with self._vault.read() as session:
            versions = note_store.versions(session, [note_id])
            is_current = versions and versions[0][2] is None
            note = versions[0][0] if is_current else require_note(session, note_id)
            job = job_queue.lookup(session, JobKind.REFINE, [note_id])
            turns = tuple(turn_store.get(session, note.turn_ids).values())
            described, facts = _with_causes(session, versions), tuple(_facts_of(session, note))
        return NoteDetail(
            note,
            turns,
            linked(),
            described,
            queued=note_id in job and job[note_id] is None,
            failure=job.get(note_id),
            facts=facts,
        )

    @operation(Effect.READS)
    def model_calls(self, note_id: int) -> list[ModelCall]:
        with self._vault.read() as session:
            return call_log.for_note(session, note_id)

    @operation(Effect.READS)
    def archived(self) -> list[int]:
        """The archived notes, those archived last first."""
        with self._vault.read() as session:
            return note_store.archived(session)

    def _neighbours(self, note_id: int) -> tuple[Neighbour, ...]:
        with self._vault.read() as session:
            return tuple(neighbours(session, [note_id])[note_id])


def checked_content(content: str) -> str:
    content = clean_text(content).strip()
    if not content:
        raise InvalidRequestError("A note needs some text.")
    if len(content.encode()) > MAX_TURN_BYTES:
        raise InvalidRequestError("A note can hold at most 5 MB of text.")
    return content


def checked_title(title: str) -> str:
    title = " ".join(clean_text(title).split())
    if len(title) > _LONGEST_TITLE:
        raise InvalidRequestError(f"A title has at most {_LONGEST_TITLE} characters.")
    return title


def _require_turns(session: Session, turn_ids: tuple[int, ...]) -> None:
    if turn_ids and (missing := set(turn_ids) - set(turn_store.live(session, turn_ids))):
        raise InvalidRequestError(f"There is no turn {min(missing)} in this vault.")


def require_note(session: Session, note_id: int) -> Note:
    if note := note_store.get(session, [note_id]).get(note_id):
        return note
    raise InvalidRequestError(f"There is no note {note_id} in this vault.")


def briefs_of(session: Session, note_ids: Collection[int]) -> dict[int, Brief]:
    notes = note_store.get(session, note_ids)
    titles = turn_store.conversation_titles(session, (n.first_source or 0 for n in notes.values()))
    return {i: Brief.of(note, titles.get(note.first_source or 0, "")) for i, note in notes.items()}


def neighbours(session: Session, note_ids: Collection[int]) -> dict[int, list[Neighbour]]:
    """Each note's linked notes, those with a stated relation before the merely similar."""
    current = [link for link in link_store.touching(session, note_ids) if not link.removed]
    current.sort(key=lambda link: link.origin is LinkOrigin.SIMILARITY)
    found: dict[int, list[Neighbour]] = {note_id: [] for note_id in note_ids}
    ends = [(link, end) for link in current for end in (link.source, link.target) if end in found]
    others = note_store.get(session, {link.other(end) for link, end in ends})
    for link, end in ends:
        if not (other := others[link.other(end)]).archived:
            found[end].append(Neighbour(link, other))
    return found


def _facts_of(session: Session, note: Note) -> list[Fact]:
    if not note.is_fact:
        return fact_store.citing(session, note.turn_ids) if note.turn_ids else []
    later = [each.id for each in fact_store.replacing(session, note.id)]
    return fact_store.get(session, [*note.replaces, note.id, *later])


def _with_causes(
    session: Session, versions: list[tuple[Note, int, int | None]]
) -> tuple[NoteVersion, ...]:
    changes = history.get(session, (seq for _, seq, _ in versions))
    causes = [change.cause for change in changes.values()]
    call_ids = [cause.call_id for cause in causes if cause.call_id]
    causing_ids = [cause.cause_note_id for cause in causes if cause.cause_note_id]
    # Each query is a millisecond or more of a click, so those with nothing to find are left out.
    models = call_log.models(session, call_ids) if call_ids else {}
    causing = note_store.get(session, causing_ids) if causing_ids else {}
    reverted = history.reverted(session) if len(versions) > 1 else set()
    return tuple(
        NoteVersion(
            note,
            changes[seq],
            models.get(changes[seq].cause.call_id or 0),
            causing.get(changes[seq].cause.cause_note_id or 0),
            seq in reverted,
        )
        for note, seq, _ in versions
    )
