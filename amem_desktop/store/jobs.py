"""The queue of work that is still owed. Higher priorities go first."""

from collections.abc import Collection, Iterable

from amem_desktop.domain.work import JobKind
from amem_desktop.store import notes
from amem_desktop.store.session import Session, id_list

_DRAFTS = "SELECT id FROM live_notes WHERE state = 'draft'"


def add(session: Session, kind: JobKind, subjects: Collection[int], priority: float = 0) -> None:
    if subjects:
        _add_selected(session, kind, f"SELECT unnest([{id_list(subjects)[1:-1]}]) AS id", priority)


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


def next_to_refine(
    session: Session, skipping: Collection[int], *, queued_only: bool, limit: int = 1
) -> list[int]:
    """Queued notes by priority, then other drafts, then failures; each in the order said,
    because a later note is what evolves an earlier one."""
    wanted = "subject IS NOT NULL AND failure IS NULL"
    if not queued_only:
        wanted = "(subject IS NOT NULL OR state = 'draft')"
    return session.column(
        "SELECT id FROM live_notes LEFT JOIN (SELECT * FROM jobs WHERE kind = 'refine') "
        f"ON subject = id WHERE {wanted} AND id NOT IN {id_list([0, *skipping])} "
        f"ORDER BY failure IS NOT NULL, priority DESC NULLS LAST, {notes.ORDER} LIMIT ?",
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
    session.run("INSERT OR REPLACE INTO jobs VALUES (?, ?, 0, ?)", kind.value, subject, reason)


def clear(session: Session, kind: JobKind) -> None:
    session.run("DELETE FROM jobs WHERE kind = ? AND failure IS NULL", kind.value)
