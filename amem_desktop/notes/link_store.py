"""Links and their versions."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from amem_desktop.arrays import Ints
from amem_desktop.notes.records import Link, LinkOrigin, Relation
from amem_desktop.vault import history
from amem_desktop.vault.storage.session import Session, id_list

_FIELDS = {
    "source": pa.int64(),
    "target": pa.int64(),
    "relation": pa.string(),
    "origin": pa.string(),
    "reason": pa.string(),
    "strength": pa.float64(),
    "removed": pa.bool_(),
}
_COLUMNS = ", ".join(_FIELDS)
_SCHEMA = pa.schema({**_FIELDS, "id": pa.int64()})


def pair_id(first: int, second: int) -> int:
    """A link's identity is its two notes, in either order."""
    return min(first, second) << 32 | max(first, second)


def put(session: Session, links: Sequence[Link], seq: int) -> None:
    by_pair = {pair_id(link.source, link.target): link for link in links}
    rows = [vars(link) | {"id": pair} for pair, link in by_pair.items()]
    history.supersede(session, "link_versions", pa.Table.from_pylist(rows, _SCHEMA), seq)


def touching(session: Session, note_ids: Iterable[int]) -> list[Link]:
    """The current links of these notes, strongest first, with the markers of removed ones."""
    ids = id_list(note_ids)
    rows = session.rows(
        f"SELECT {_COLUMNS} FROM link_versions WHERE valid_to IS NULL "
        f"AND (source IN {ids} OR target IN {ids}) ORDER BY strength DESC, id"
    )
    return [_link(row) for row in rows]


def between(session: Session, first: int, second: int) -> Link | None:
    """The pair's current link, or the marker of its removed one."""
    rows = session.rows(
        f"SELECT {_COLUMNS} FROM link_versions WHERE valid_to IS NULL AND id = ?",
        pair_id(first, second),
    )
    return _link(rows[0]) if rows else None


def one_written_by(session: Session, seqs: Iterable[int]) -> dict[int, Link]:
    """The link that each of these changes wrote, for changes that write one."""
    rows = session.rows(
        f"SELECT valid_from, {_COLUMNS} FROM link_versions WHERE valid_from IN {id_list(seqs)}"
    )
    return {row[0]: _link(row[1:]) for row in rows}


def written_by(session: Session, seqs: Iterable[int]) -> dict[int, int]:
    """How many links each of these changes wrote."""
    return dict(
        session.rows(
            "SELECT valid_from, count(*) FROM link_versions "
            f"WHERE valid_from IN {id_list(seqs)} GROUP BY valid_from"
        )
    )


def _link(row: tuple[Any, ...]) -> Link:
    source, target, relation, origin, *rest = row
    return Link(source, target, Relation(relation), LinkOrigin(origin), *rest)


def changed_stated(session: Session, since: int) -> tuple[Ints, Ints]:
    """The ids of the links that changed after `since`, and the id, source and target of those
    that the model or the user now states."""
    table = session.table(
        "SELECT id, source, target, valid_to IS NULL AND NOT removed AS stands FROM link_versions "
        "WHERE (valid_from > $1 OR valid_to > $1) AND origin != 'similarity'",
        since,
    )
    *columns, stands = (column.to_numpy() for column in table.columns)
    return columns[0], np.column_stack(columns)[stands]
