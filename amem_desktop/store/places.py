"""Where notes are drawn in each view, and the names of its clusters."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from amem_desktop.domain.graph import Ints, Places
from amem_desktop.store.session import Session


@dataclass(frozen=True)
class SavedPlaces:
    ids: Ints  # ascending
    places: Places
    fitted: int  # how many were part of the last full layout; the rest were placed beside them


def load(session: Session, view: str) -> SavedPlaces:
    table = session.table("SELECT * FROM places WHERE view = ? ORDER BY note_id", view)
    xy = np.column_stack([table["x"].to_numpy(), table["y"].to_numpy()]).astype(np.float64)
    topic, subtopic = (table[name].to_numpy().astype(np.int64) for name in ("topic", "subtopic"))
    fitted = int(table["fitted"].to_numpy().sum())
    return SavedPlaces(table["note_id"].to_numpy(), Places(xy, topic, subtopic), fitted)


def unplaced(session: Session, view: str) -> list[int]:
    return session.column(
        "SELECT id FROM live_notes WHERE id NOT IN (SELECT note_id FROM places WHERE view = ?) "
        "ORDER BY id",
        view,
    )


def add(session: Session, view: str, ids: Ints, places: Places, *, fitted: bool) -> None:
    """Fitted places are a whole new layout, and replace all others."""
    if fitted:
        session.run("DELETE FROM places WHERE view = ?", view)
    x, y = places.xy.T
    columns = {"note_id": ids, "x": x, "y": y, "topic": places.topic, "subtopic": places.subtopic}
    insert = "INSERT INTO places BY NAME SELECT *, ? AS view, ? AS fitted FROM incoming"
    session.run_with(pa.table(columns), insert, view, fitted)


def names(session: Session, view: str, level: int) -> dict[int, str]:
    return dict(
        session.rows("SELECT id, name FROM topics WHERE view = ? AND level = ?", view, level)
    )


def set_names(session: Session, view: str, level: int, by_id: dict[int, str]) -> None:
    session.run("DELETE FROM topics WHERE view = ? AND level = ?", view, level)
    table = pa.table({"id": list(by_id), "name": list(by_id.values())})
    session.run_with(table, "INSERT INTO topics SELECT ?, ?, *, NULL FROM incoming", view, level)
