"""Reading notes, and writing one by hand."""

from collections.abc import Collection

from amem_desktop.domain.errors import InvalidRequestError
from amem_desktop.domain.history import Actor, Cause, ChangeKind, ModelCall, NoteVersion
from amem_desktop.domain.logs import MAX_TURN_BYTES
from amem_desktop.domain.notes import LinkOrigin, Note
from amem_desktop.domain.text import clean_text
from amem_desktop.domain.times import now_iso
from amem_desktop.domain.views import Brief, Neighbour, NoteDetail
from amem_desktop.domain.work import JobKind
from amem_desktop.engine.core import Core
from amem_desktop.memory.drafts import statistical_keywords
from amem_desktop.store import calls, history, jobs, links, notes, turns
from amem_desktop.store.session import Session


class Notes:
    def __init__(self, core: Core) -> None:
        self._core = core

    def create(self, content: str) -> Note:
        content = checked_content(content)
        keywords = statistical_keywords(content, (), self._core.keywords.rarity())
        with self._core.writer.transaction() as transaction:
            note_id = notes.next_id(transaction.session)
            note = Note(note_id, content, time=now_iso(), keywords=keywords)
            transaction.apply(Cause(ChangeKind.CREATE, Actor.USER, "Wrote a note", note.id), [note])
            jobs.add(transaction.session, JobKind.LINK, [note.id])
        return note

    def briefs(self, note_ids: list[int]) -> list[Brief]:
        with self._core.database.read() as session:
            return [Brief.of(note) for note in notes.get(session, note_ids).values()]

    def detail(self, note_id: int) -> NoteDetail:
        with self._core.database.read() as session:
            versions = notes.versions(session, [note_id])
            is_current = versions and versions[0][2] is None
            note = versions[0][0] if is_current else require_note(session, note_id)
            job = jobs.lookup(session, JobKind.REFINE, [note_id])
            return NoteDetail(
                note,
                tuple(turns.get(session, note.turn_ids).values()),
                tuple(neighbours(session, [note_id])[note_id]),
                _with_causes(session, versions),
                queued=note_id in job and job[note_id] is None,
                failure=job.get(note_id),
            )

    def model_calls(self, note_id: int) -> list[ModelCall]:
        with self._core.database.read() as session:
            return calls.for_note(session, note_id)

    def archived(self) -> list[int]:
        with self._core.database.read() as session:
            return notes.archived(session)


def checked_content(content: str) -> str:
    content = clean_text(content).strip()
    if not content:
        raise InvalidRequestError("A note needs some text.")
    if len(content.encode()) > MAX_TURN_BYTES:
        raise InvalidRequestError("A note can hold at most 5 MB of text.")
    return content


def require_note(session: Session, note_id: int) -> Note:
    if note := notes.get(session, [note_id]).get(note_id):
        return note
    raise InvalidRequestError(f"There is no note {note_id} in this vault.")


def neighbours(session: Session, note_ids: Collection[int]) -> dict[int, list[Neighbour]]:
    """Each note's linked notes, those with a stated relation before the merely similar."""
    current = [link for link in links.touching(session, note_ids) if not link.removed]
    current.sort(key=lambda link: link.origin is LinkOrigin.SIMILARITY)
    ends = notes.get(session, {end for link in current for end in (link.source, link.target)})
    found: dict[int, list[Neighbour]] = {note_id: [] for note_id in note_ids}
    for link in current:
        for end in (link.source, link.target):
            if end in found and not (other := ends[link.other(end)]).archived:
                found[end].append(Neighbour(link, other))
    return found


def _with_causes(
    session: Session, versions: list[tuple[Note, int, int | None]]
) -> tuple[NoteVersion, ...]:
    changes = history.get(session, (seq for _, seq, _ in versions))
    causes = [change.cause for change in changes.values()]
    call_ids = [cause.call_id for cause in causes if cause.call_id]
    causing_ids = [cause.cause_note_id for cause in causes if cause.cause_note_id]
    # Each query is a millisecond or more of a click, so those with nothing to find are left out.
    models = calls.models(session, call_ids) if call_ids else {}
    causing = notes.get(session, causing_ids) if causing_ids else {}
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
