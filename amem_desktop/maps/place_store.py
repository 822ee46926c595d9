"""Where notes are drawn in each view. Only the graph's places say which topics they are in."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from amem_desktop.arrays import Ints
from amem_desktop.maps.records import Places
from amem_desktop.notes.records import NOTE_FACTS
from amem_desktop.vault.storage.session import Session

_PLACED = "(SELECT note_id FROM places WHERE view = ?)"


@dataclass(frozen=True)
class SavedPlaces:
    ids: Ints  # ascending
    places: Places


@dataclass(frozen=True)
class Coverage:
    """Counts of the live notes, by how they were placed."""

    fitted: int  # in the last full layout
    added: int  # beside those
    waiting: int  # none yet


def load(session: Session, view: str) -> SavedPlaces:
    table = session.table("SELECT * FROM places WHERE view = ? ORDER BY note_id", view)
    xy = np.column_stack([table["x"].to_numpy(), table["y"].to_numpy()]).astype(np.float64)
    topic, subtopic = (table[name].to_numpy().astype(np.int64) for name in ("topic", "subtopic"))
    return SavedPlaces(table["note_id"].to_numpy(), Places(xy, topic, subtopic))


def exist(session: Session, view: str) -> bool:
    return bool(session.rows("SELECT 1 FROM places WHERE view = ? LIMIT 1", view))


def coverage(session: Session, view: str) -> Coverage:
    [counts] = session.rows(
        "SELECT count(*) FILTER (fitted), count(*) FILTER (NOT fitted), "
        "count(*) FILTER (fitted IS NULL) "
        "FROM live_notes LEFT JOIN (FROM places WHERE view = ?) ON note_id = id",
        view,
    )
    return Coverage(*counts)


def fitted_ids(session: Session, view: str) -> Ints:
    query = "SELECT note_id FROM places WHERE view = ? AND fitted ORDER BY note_id"
    return session.table(query, view)["note_id"].to_numpy()


def unplaced(session: Session, view: str) -> list[int]:
    return session.column(f"SELECT id FROM live_notes WHERE id NOT IN {_PLACED} ORDER BY id", view)


def departed(session: Session, space: str) -> dict[int, int]:
    """The notes that were live once, each with the key of its last text that has a vector."""
    return dict(
        session.rows(
            "SELECT id, arg_max(text_key, valid_from) FROM note_versions "
            "WHERE id NOT IN (SELECT id FROM live_notes) AND section != ? "
            "AND text_key IN (SELECT text_key FROM vectors WHERE space = ?) GROUP BY id",
            NOTE_FACTS,
            space,
        )
    )


def add(session: Session, view: str, ids: Ints, places: Places, *, fitted: bool) -> None:
    """Fitted places are a whole new layout, and replace all others."""
    if fitted:
        session.run("DELETE FROM places WHERE view = ?", view)
    x, y = places.xy.T
    columns = {"note_id": ids, "x": x, "y": y, "topic": places.topic, "subtopic": places.subtopic}
    insert = "INSERT INTO places BY NAME SELECT *, ? AS view, ? AS fitted FROM incoming"
    session.run_with(pa.table(columns), insert, view, fitted)


def is_quick(session: Session, view: str) -> bool:
    return bool(mark(session, view, "quick"))


def set_quick(session: Session, view: str, quick: bool) -> None:
    set_mark(session, view, "quick", int(quick))


def mark(session: Session, view: str, name: str) -> int:
    return int(session.value("SELECT value FROM meta WHERE key = ?", f"layout.{view}.{name}") or 0)


def set_mark(session: Session, view: str, name: str, value: int) -> None:
    session.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", f"layout.{view}.{name}", value)
