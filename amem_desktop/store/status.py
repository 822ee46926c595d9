"""The vault in numbers."""

from amem_desktop.domain.work import JobKind, VaultStatus
from amem_desktop.store import jobs
from amem_desktop.store.migrations import stored_version
from amem_desktop.store.session import Session


def vault_status(session: Session) -> VaultStatus:
    [(turns, conversations)] = session.rows(
        "SELECT count(*), count(DISTINCT conversation_id) FROM live_turns"
    )
    [(notes, refined)] = session.rows(
        "SELECT count(*), count(*) FILTER (state = 'refined') FROM live_notes"
    )
    pending_turns = jobs.count(session, JobKind.DRAFT, JobKind.VECTOR, JobKind.PASSAGES)
    return VaultStatus(
        turns=turns,
        notes=notes,
        refined=refined,
        links=session.value("SELECT count(*) FROM live_links"),
        pending=pending_turns + notes - refined,
        format_version=stored_version(session),
        conversations=conversations,
        pending_turns=pending_turns,
        queued=jobs.count(session, JobKind.REFINE),
        failed=jobs.count(session, JobKind.REFINE, failed=True),
        episodes=session.value("SELECT count(*) FROM episode_versions WHERE valid_to IS NULL"),
    )
