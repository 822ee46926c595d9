"""The topics and their names. They are the graph's clusters, and every view shows the same."""

import pyarrow as pa

from amem_desktop.maps import place_store
from amem_desktop.maps.records import View
from amem_desktop.vault.storage.session import Session

_AT_LEVEL = "view = 'graph' AND level = ?"
_RECIPE = 2  # raise it when names are made differently, so that stored ones are renewed


def names(session: Session, level: int) -> dict[int, str]:
    """The name to show for each cluster: the user's, or else its own."""
    query = f"SELECT id, coalesce(given_name, name) FROM topics WHERE {_AT_LEVEL}"
    return dict(session.rows(query, level))


def own_names(session: Session, level: int) -> dict[int, str]:
    return dict(session.rows(f"SELECT id, name FROM topics WHERE {_AT_LEVEL}", level))


def given_names(session: Session, level: int) -> dict[int, str]:
    query = f"SELECT id, given_name FROM topics WHERE {_AT_LEVEL} AND given_name IS NOT NULL"
    return dict(session.rows(query, level))


def set_names(session: Session, level: int, own: dict[int, str], given: dict[int, str]) -> None:
    session.run("DELETE FROM topics WHERE level = ?", level)
    given_column = pa.array([given.get(cluster) for cluster in own], pa.string())
    ids, own_column = pa.array(list(own), pa.int64()), pa.array(list(own.values()), pa.string())
    table = pa.table({"id": ids, "name": own_column, "given_name": given_column})
    session.run_with(table, "INSERT INTO topics SELECT 'graph', ?, * FROM incoming", level)


def give_name(session: Session, level: int, cluster: int, name: str | None, seq: int) -> None:
    """Store the user's name for a cluster, as part of the change `seq`."""
    old = given_names(session, level).get(cluster)
    insert = "INSERT INTO topic_renames VALUES (?, 'graph', ?, ?, ?, ?)"
    session.run(insert, seq, level, cluster, old, name)
    update = f"UPDATE topics SET given_name = ? WHERE {_AT_LEVEL} AND id = ?"
    session.run(update, name, level, cluster)


def reverse_rename(session: Session, seq: int, now: int) -> None:
    """A refit numbers the clusters anew, so the one that was renamed is known by its name."""
    for level, cluster, old, new in session.rows(
        "SELECT level, cluster, old_name, new_name FROM topic_renames WHERE seq = ?", seq
    ):
        given = given_names(session, level)
        bearing = [each for each in names(session, level) if given.get(each) == new]
        if cluster in bearing or (bearing and new is not None):
            give_name(session, level, cluster if cluster in bearing else bearing[0], old, now)


def set_named_at(session: Session, seq: int) -> None:
    place_store.set_mark(session, View.GRAPH, "named_at", seq)
    place_store.set_mark(session, View.GRAPH, "naming", _RECIPE)


def has_outdated_names(session: Session) -> bool:
    return place_store.mark(session, View.GRAPH, "naming") != _RECIPE


def refined_since_naming(session: Session) -> int:
    count = "SELECT count(*) FROM live_notes WHERE state = 'refined' AND valid_from > ?"
    return int(session.value(count, place_store.mark(session, View.GRAPH, "named_at")))
