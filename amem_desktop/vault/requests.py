"""The writes that programs have asked for, so that a retry makes no second one."""

from amem_desktop.vault.storage.session import Session


def made_by(session: Session, request: str) -> int | None:
    made: int | None = session.value("SELECT made FROM requests WHERE name = ?", request)
    return made


def remember(session: Session, request: str, made: int) -> None:
    session.run("INSERT INTO requests VALUES (?, ?)", request, made)
