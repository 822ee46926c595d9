"""Where notes are drawn in each view, and the names of its clusters."""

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
    return bool(_mark(session, view, "quick"))


def set_quick(session: Session, view: str, quick: bool) -> None:
    _set_mark(session, view, "quick", int(quick))


def names(session: Session, view: str, level: int) -> dict[int, str]:
    """The name to show for each cluster: the user's, or else its own."""
    return dict(
        session.rows(
            "SELECT id, coalesce(given_name, name) FROM topics WHERE view = ? AND level = ?",
            view,
            level,
        )
    )


def own_names(session: Session, view: str, level: int) -> dict[int, str]:
    return dict(
        session.rows("SELECT id, name FROM topics WHERE view = ? AND level = ?", view, level)
    )


def given_names(session: Session, view: str, level: int) -> dict[int, str]:
    return dict(
        session.rows(
            "SELECT id, given_name FROM topics "
            "WHERE view = ? AND level = ? AND given_name IS NOT NULL",
            view,
            level,
        )
    )


def set_names(
    session: Session, view: str, level: int, own: dict[int, str], given: dict[int, str]
) -> None:
    session.run("DELETE FROM topics WHERE view = ? AND level = ?", view, level)
    given_column = pa.array([given.get(cluster) for cluster in own], pa.string())
    ids, own_column = pa.array(list(own), pa.int64()), pa.array(list(own.values()), pa.string())
    table = pa.table({"id": ids, "name": own_column, "given_name": given_column})
    session.run_with(table, "INSERT INTO topics SELECT ?, ?, * FROM incoming", view, level)


def give_name(
    session: Session, view: str, level: int, cluster: int, name: str | None, seq: int
) -> None:
    """Store the user's name for a cluster, as part of the change `seq`."""
    old = given_names(session, view, level).get(cluster)
    session.run(
        "INSERT INTO topic_renames VALUES (?, ?, ?, ?, ?, ?)", seq, view, level, cluster, old, name
    )
    update = "UPDATE topics SET given_name = ? WHERE view = ? AND level = ? AND id = ?"
    session.run(update, name, view, level, cluster)


def reverse_rename(session: Session, seq: int, now: int) -> None:
    """A refit numbers the clusters anew, so the one that was renamed is known by its name."""
    for view, level, cluster, old, new in session.rows(
        "SELECT view, level, cluster, old_name, new_name FROM topic_renames WHERE seq = ?", seq
    ):
        given = given_names(session, view, level)
        bearing = [each for each in names(session, view, level) if given.get(each) == new]
        if cluster in bearing or (bearing and new is not None):
            give_name(session, view, level, cluster if cluster in bearing else bearing[0], old, now)


def set_named_at(session: Session, view: str, seq: int) -> None:
    _set_mark(session, view, "named_at", seq)


def refined_since_naming(session: Session, view: str) -> int:
    count = "SELECT count(*) FROM live_notes WHERE state = 'refined' AND valid_from > ?"
    return int(session.value(count, _mark(session, view, "named_at")))


def _mark(session: Session, view: str, name: str) -> int:
    return int(session.value("SELECT value FROM meta WHERE key = ?", f"layout.{view}.{name}") or 0)


def _set_mark(session: Session, view: str, name: str, value: int) -> None:
    session.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", f"layout.{view}.{name}", value)
