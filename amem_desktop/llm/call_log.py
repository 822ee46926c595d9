"""The log of model calls."""

import time
from collections.abc import Iterable

from amem_desktop.llm.records import ModelCall
from amem_desktop.vault.storage.session import Session, id_list

_COLUMNS = "purpose, model, note_id, prompt, reply, prompt_tokens, output_tokens, seconds, error"


def record(session: Session, call: ModelCall) -> int:
    call_id = int(session.value("SELECT coalesce(max(id), 0) + 1 FROM model_calls"))
    session.run(
        f"INSERT INTO model_calls (id, made_at, {_COLUMNS}) VALUES ({', '.join('?' * 11)})",
        call_id,
        time.time(),
        *vars(call).values(),
    )
    return call_id


def models(session: Session, call_ids: Iterable[int]) -> dict[int, str]:
    return dict(session.rows(f"SELECT id, model FROM model_calls WHERE id IN {id_list(call_ids)}"))


def for_note(session: Session, note_id: int) -> list[ModelCall]:
    rows = session.rows(
        f"SELECT {_COLUMNS} FROM model_calls WHERE note_id = ? ORDER BY id", note_id
    )
    return [ModelCall(*row) for row in rows]


def seconds_a_note(session: Session) -> float | None:
    """How long the most recent notes took, to estimate the time left."""
    seconds = session.value(
        "SELECT avg(total) FROM (SELECT sum(seconds) AS total FROM model_calls "
        "WHERE id > (SELECT max(id) - 60 FROM model_calls) AND note_id IS NOT NULL "
        "GROUP BY note_id)"
    )
    return None if seconds is None else float(seconds)
