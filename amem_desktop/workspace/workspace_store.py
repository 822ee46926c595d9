"""What the workspace's loop has read and done, and its strategies."""

import time
from collections.abc import Collection, Iterable
from dataclasses import astuple, replace

from amem_desktop.notes import note_store
from amem_desktop.notes.facts.fact_store import NOT_OF_AN_ARCHIVED_NOTE, STILL_HOLDS
from amem_desktop.notes.records import NOTE_FACTS, Note
from amem_desktop.vault.storage.session import Session, id_list
from amem_desktop.workspace.records import LoopStep, StrategyVersion, Tool

# What an assistant says is no fact about its user, so it is found only by searching.
_READABLE = (
    "FROM live_turns WHERE lower(coalesce(role, speaker)) NOT IN ('assistant', 'system', 'tool')"
)
_IS_READ = "id IN (SELECT turn_id FROM workspace_read)"


def entries(
    session: Session, section: str | None = None, most_inside_notes: int = 5000
) -> list[Note]:
    """Without the facts that no longer hold. Of those inside notes, the latest."""
    ids = session.column(
        "SELECT id FROM notes_and_facts WHERE section != '' AND section = coalesce(?, section) "
        f"AND {STILL_HOLDS} AND {NOT_OF_AN_ARCHIVED_NOTE} QUALIFY section != ? "
        "OR row_number() OVER (PARTITION BY section ORDER BY epoch DESC, id DESC) <= ?",
        section,
        NOTE_FACTS,
        most_inside_notes,
    )
    found = note_store.get(session, ids)
    return sorted(found.values(), key=lambda note: note.id)


def likely_facts(session: Session, *, only_edited: bool) -> list[int]:
    """Those that the user edited, and the loop's own. The many inside notes are found by vector."""
    return session.column(
        "SELECT id FROM notes_and_facts WHERE section != '' "
        "AND (list_contains(locked, 'content') OR (NOT ? AND section != ?))",
        only_edited,
        NOTE_FACTS,
    )


def unread(session: Session, count: int, among: Collection[int] | None = None) -> list[int]:
    """In the order said."""
    only = "" if among is None else f"AND id IN {id_list(among)}"
    return session.column(
        f"SELECT id {_READABLE} AND NOT {_IS_READ} {only} ORDER BY coalesce(epoch, 0), id LIMIT ?",
        count,
    )


def unread_in(session: Session, title: str) -> list[int]:
    return session.column(
        f"SELECT id {_READABLE} AND NOT {_IS_READ} "
        "AND conversation_id IN (SELECT id FROM conversations WHERE title = ?) ORDER BY id",
        title,
    )


def progress(session: Session) -> tuple[int, int]:
    """How many turns have been read, and how many not."""
    [(read, total)] = session.rows(f"SELECT count(*) FILTER ({_IS_READ}), count(*) {_READABLE}")
    return read, total - read


def mark_read(session: Session, turn_ids: Iterable[int]) -> None:
    session.run(
        f"INSERT OR IGNORE INTO workspace_read SELECT id FROM turns WHERE id IN {id_list(turn_ids)}"
    )


def mark_refined_as_read(session: Session) -> None:
    """A note that an older release refined has no facts, and no title either."""
    session.run(
        "INSERT OR IGNORE INTO workspace_read SELECT DISTINCT unnest(turn_ids) FROM live_notes "
        "WHERE state = 'refined' AND given_title != ''"
    )


def spread_of_turns(session: Session, count: int, least_length: int) -> list[int]:
    """A repeatable sample, in the order said."""
    return session.column(
        f"SELECT id FROM (SELECT id, epoch {_READABLE} AND length(text) >= ? "
        "ORDER BY id * 2654435761 % 1000003 LIMIT ?) ORDER BY coalesce(epoch, 0), id",
        least_length,
        count,
    )


def add_step(session: Session, step: LoopStep) -> None:
    session.run(
        "INSERT INTO workspace_steps SELECT coalesce(max(id), 0) + 1, ?, ?, ?, ?, ?, ?, ?, ? "
        "FROM workspace_steps",
        *astuple(replace(step, at=time.time())),
    )


def steps(session: Session, count: int, tool: Tool | None = None) -> list[LoopStep]:
    """Newest first."""
    rows = session.rows(
        "SELECT * EXCLUDE (id) FROM workspace_steps WHERE $1 IS NULL OR tool = $1 "
        "ORDER BY id DESC LIMIT $2",
        tool,
        count,
    )
    return [LoopStep(Tool(tool) if tool else None, *rest) for tool, *rest in rows]


def strategies(session: Session) -> list[StrategyVersion]:
    """Oldest first."""
    return [
        StrategyVersion(*row)
        for row in session.rows("SELECT * EXCLUDE (id) FROM strategies ORDER BY id")
    ]


def add_strategy(session: Session, strategy: StrategyVersion) -> None:
    session.run(
        "INSERT INTO strategies SELECT coalesce(max(id), 0) + 1, ?, ?, ?, ?, ?, ?, ? "
        "FROM strategies",
        *astuple(replace(strategy, at=time.time())),
    )
