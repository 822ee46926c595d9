"""A guest's changes bear its name, and those of one visit are a group."""

from amem_desktop.domain.guests import Guest
from amem_desktop.domain.history import GUEST, Cause, ChangeKind
from amem_desktop.domain.text import one_line
from amem_desktop.store import guests
from amem_desktop.store.session import Session


def name_of(guest: Guest) -> str:
    return one_line(guest.name, 40) or "Agent"


def guest_cause(
    session: Session, guest: Guest, kind: ChangeKind, summary: str, note_id: int | None = None
) -> Cause:
    group = guests.group_of(session, guest.visit)
    return Cause(kind, GUEST + name_of(guest), summary, note_id, group=group)
