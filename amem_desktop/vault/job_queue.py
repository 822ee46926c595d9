"""The queue of work that is still owed. Higher priorities go first."""

import time
from collections.abc import Collection, Iterable

from amem_desktop.jobs.kinds import JobKind
from amem_desktop.vault.storage.session import Session, id_list, id_table

_DRAFTS = "SELECT id FROM live_notes WHERE state = 'draft'"
SHORT_TURN_CHARACTERS = 100  # fewer than any embedder's limit in tokens
AWAITED_TEXTS = (
    "(SELECT text_key FROM turns WHERE id IN (SELECT subject FROM jobs WHERE kind = 'vector'))"
)
NEEDLESS = """CASE WHEN kind IN ('draft', 'vector', 'passages')
    THEN subject NOT IN (SELECT id FROM live_turns)
    ELSE subject NOT IN (SELECT id FROM notes_and_facts) END"""


def add(session: Session, kind: JobKind, subjects: Collection[int], priority: float = 0) -> None:
    if subjects:
        _add_selected(session, kind, id_table(subjects), priority)


def add_drafting(session: Session, import_seq: int) -> None:
    """Queue an import's turns, the conversations that were active last going first."""
    session.run(
        "INSERT INTO jobs SELECT ?, id, coalesce(max(epoch) OVER (PARTITION BY conversation_id), "
        "epoch(now())), NULL FROM turns WHERE import_seq = ?",
        JobKind.DRAFT.value,
        import_seq,
    )


def add_refining(session: Session, note_ids: Collection[int] | None, priority: float) -> None:
    """Queue these notes, or with None every draft. A note that failed gets another try."""
    chosen = f"SELECT id FROM live_notes WHERE id IN {id_list(note_ids or ())}"
    _add_selected(session, JobKind.REFINE, _DRAFTS if note_ids is None else chosen, priority)


def add_new_drafts_for_refining(session: Session) -> None:
    untried = f"{_DRAFTS} AND id NOT IN (SELECT subject FROM jobs WHERE kind = 'refine')"
    _add_selected(session, JobKind.REFINE, untried, 0)


def _add_selected(session: Session, kind: JobKind, select_ids: str, priority: float) -> None:
    session.run(
        f"INSERT INTO jobs SELECT DISTINCT ?, id, ?, NULL FROM ({select_ids}) "
        "ON CONFLICT DO UPDATE SET priority = greatest(priority, excluded.priority), "
        "failure = NULL",
        kind.value,
        priority,
    )


def drop_needless(session: Session) -> None:
    """Forget the jobs of turns and notes that are no longer live."""
    session.run(f"DELETE FROM jobs WHERE {NEEDLESS}")


def add_for_returned(session: Session, seq: int, space: str) -> None:
    """Queue what is missing from the turns and notes that change `seq` made live again."""
    returned = f"SELECT id FROM turn_versions WHERE valid_from = {int(seq)}"
    noted = "SELECT unnest(turn_ids) FROM note_versions WHERE valid_to IS NULL"
    _add_selected(session, JobKind.DRAFT, f"{returned} EXCEPT {noted}", 0)
    _add_missing_vectors(session, f"id IN ({returned})", f"valid_from = {int(seq)}", space)


def add_reembedding(session: Session, space: str) -> None:
    """Queue every drafted turn and every note that has no vector in this space."""
    _add_missing_vectors(session, "true", "true", space)


def _add_missing_vectors(session: Session, turns: str, notes: str, space: str) -> None:
    """`turns` and `notes` are conditions. A note that shares its turn's vector needs no job."""
    drafted = f"{turns} AND id NOT IN (SELECT subject FROM jobs WHERE kind = 'draft')"
    lacks = "text_key NOT IN (SELECT text_key FROM vectors WHERE space = ? AND part {})"
    insert = "INSERT OR IGNORE INTO jobs SELECT"
    session.run(
        f"{insert} 'vector', id, coalesce(epoch, 0), NULL FROM live_turns "
        f"WHERE {drafted} AND {lacks.format('= 0')}",
        space,
    )
    session.run(
        f"{insert} 'passages', id, 0, NULL FROM live_turns "
        f"WHERE {drafted} AND length(text) > {SHORT_TURN_CHARACTERS} AND {lacks.format('> 0')}",
        space,
    )
    session.run(
        f"{insert} if(len(turn_ids) = 0, 'link', 'embed'), id, 0, NULL FROM notes_and_facts "
        f"WHERE {notes} AND {lacks.format('= 0')} AND text_key NOT IN {AWAITED_TEXTS}",
        space,
    )


def prioritise(session: Session, kind: JobKind, subjects: Iterable[int], priority: float) -> None:
    session.run(
        f"UPDATE jobs SET priority = ? WHERE kind = ? AND subject IN {id_list(subjects)}",
        priority,
        kind.value,
    )


def next_subjects(session: Session, kind: JobKind, limit: int) -> list[int]:
    return session.column(
        "SELECT subject FROM jobs WHERE kind = ? AND failure IS NULL "
        "ORDER BY priority DESC, subject LIMIT ?",
        kind.value,
        limit,
    )


def count(session: Session, *kinds: JobKind, failed: bool = False) -> int:
    return int(
        session.value(
            "SELECT count(*) FROM jobs WHERE list_contains(?, kind) AND (failure IS NOT NULL) = ?",
            [kind.value for kind in kinds],
            failed,
        )
    )


def lookup(session: Session, kind: JobKind, subjects: Iterable[int]) -> dict[int, str | None]:
    """The subjects that have a job, each with the reason why it failed, if it did."""
    return dict(
        session.rows(
            f"SELECT subject, failure FROM jobs WHERE kind = ? AND subject IN {id_list(subjects)}",
            kind.value,
        )
    )


def finish(session: Session, kind: JobKind, subjects: Iterable[int]) -> None:
    session.run(f"DELETE FROM jobs WHERE kind = ? AND subject IN {id_list(subjects)}", kind.value)


def fail(session: Session, kind: JobKind, subject: int, reason: str) -> None:
    """The latest failure is retried last, so that a run that gives up early starves no other."""
    job = kind.value, subject, -time.time(), reason
    session.run("INSERT OR REPLACE INTO jobs VALUES (?, ?, ?, ?)", *job)
    drop_needless(session)  # the note may have been archived meanwhile


def clear(session: Session, kind: JobKind) -> None:
    session.run("DELETE FROM jobs WHERE kind = ? AND failure IS NULL", kind.value)
