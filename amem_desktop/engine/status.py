"""The vault in numbers."""

from collections.abc import Sequence

from amem_desktop.engine.records import VaultStatus
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.notes import note_store
from amem_desktop.vault import job_queue
from amem_desktop.vault.record_kinds import RecordKind
from amem_desktop.vault.storage.migrations import stored_version
from amem_desktop.vault.storage.session import Session


def vault_status(session: Session, kinds: Sequence[RecordKind]) -> VaultStatus:
    [(turns, conversations)] = session.rows(
        "SELECT count(*), count(DISTINCT conversation_id) FROM live_turns"
    )
    total, refined = note_store.counts(session)
    pending_turns = job_queue.count(session, JobKind.DRAFT, JobKind.VECTOR, JobKind.PASSAGES)
    return VaultStatus(
        turns=turns,
        notes=total,
        refined=refined,
        links=session.value("SELECT count(*) FROM live_links"),
        pending=note_store.pending(session),
        format_version=stored_version(session),
        conversations=conversations,
        pending_turns=pending_turns,
        queued=job_queue.count(session, JobKind.REFINE),
        failed=job_queue.count(session, JobKind.REFINE, failed=True),
        **{kind.table: session.value(f"SELECT count(*) FROM {kind.live}") for kind in kinds},
    )
