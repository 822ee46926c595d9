"""The relevance matrix: queries, their cells, and the user's corrections."""

import time
from collections.abc import Collection, Iterable
from dataclasses import astuple
from typing import Any

import numpy as np
import pyarrow as pa

from amem_desktop.arrays import Vectors
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.records import ItemId
from amem_desktop.search.item_store import LIVE_KEYS
from amem_desktop.search.reranking.records import Mark, Query, RelevanceSummary
from amem_desktop.vault import history
from amem_desktop.vault.storage.session import Session, id_list

OF_A_QUESTION = ("cells", "corrections", "exchanges", "evidence")  # the tables with a query_id
_KEY = f"{item_keys.SQL_OF_ROW} AS key"
_WORTH_OF_A_CITATION = 0.8
_IS_CELL = "query_id = $1 AND item_kind = $2 AND item_id = $3"
_QUERY = (
    "SELECT id, made_at, text, judge, found, judged, coalesce(question, text) "
    "FROM queries LEFT JOIN exchanges ON id = query_id"
)


def add(
    session: Session, text: str, judge: str, space: str, vector: Vectors, cells: dict[str, Any]
) -> Query:
    """`cells` has the items' keys, and an array for each other column of that table, in which NaN
    stands for no value."""
    query_id = _last_id(session) + 1
    judged = int(np.count_nonzero(~np.isnan(cells["score"])))
    query = Query(query_id, time.time(), text, judge, len(cells["key"]), judged, text)
    session.run(
        "INSERT INTO queries (id, made_at, text, judge, found, judged, seq, space, vector) "
        "SELECT ?, ?, ?, ?, ?, ?, ?, ?, CAST(? AS VARCHAR)::FLOAT[]",
        *astuple(query)[:-1],
        history.head(session),
        space,
        str(vector.tolist()),  # a list is bound one slow value at a time
    )
    if not query.found:
        return query
    table = pa.table({name: pa.array(values, from_pandas=True) for name, values in cells.items()})
    session.run_with(
        table,
        f"INSERT INTO cells BY NAME SELECT * EXCLUDE (key), {item_keys.SQL_AS_COLUMNS}, "
        "? AS query_id FROM incoming",
        query_id,
    )
    return query


def add_unranked(session: Session, text: str) -> Query:
    """For a question that takes in its whole scope, and so has no candidates to rank."""
    return add(session, text, "", "", np.empty(0, np.float32), {"key": [], "score": []})


def get(session: Session, ids: Iterable[int]) -> dict[int, Query]:
    return {row[0]: Query(*row) for row in session.rows(f"{_QUERY} WHERE id IN {id_list(ids)}")}


def latest(session: Session, count: int, judge: str | None = None) -> list[Query]:
    """Oldest first, and without summaries, which rank nothing."""
    rows = session.rows(
        f"{_QUERY} WHERE judge = coalesce(?, judge) AND form IS DISTINCT FROM 'summary' "
        "AND form IS DISTINCT FROM 'timeline' ORDER BY id DESC LIMIT ?",
        judge,
        count,
    )
    return [Query(*row) for row in reversed(rows)]


def asked_after(session: Session, query_id: int) -> int:
    """The last change before the query."""
    return int(session.value("SELECT seq FROM queries WHERE id = ?", query_id))


def vectors(session: Session, ids: Iterable[int], space: str) -> dict[int, Vectors]:
    table = session.table(
        f"SELECT id, vector FROM queries WHERE space = ? AND id IN {id_list(ids)}", space
    )
    found = table["vector"].to_numpy(zero_copy_only=False)
    return dict(zip(table["id"].to_pylist(), found, strict=True))


def set_vector(session: Session, query_id: int, space: str, vector: Vectors) -> None:
    session.run(
        "UPDATE queries SET space = ?, vector = CAST(? AS VARCHAR)::FLOAT[] WHERE id = ?",
        space,
        str(vector.tolist()),
        query_id,
    )


def columns(session: Session, ids: Iterable[int]) -> pa.Table:
    """Every ranked cell of these queries, query by query. What the user said of a cell, or an
    answer's citing it, counts for more than the judge's score."""
    cell = "USING (query_id, item_kind, item_id)"
    return session.table(
        f"SELECT query_id, {_KEY}, first_stage, coalesce(relevant::INT, "
        f"if(quote != '', greatest(score, {_WORTH_OF_A_CITATION}), score))::DOUBLE, version "
        f"FROM cells LEFT JOIN corrections {cell} "
        f"LEFT JOIN (SELECT query_id, item_kind, item_id, quote FROM evidence) {cell} "
        f"WHERE query_id IN {id_list(ids)} AND place IS NOT NULL ORDER BY query_id, place"
    )


def marked_cells(session: Session, ids: Iterable[int]) -> pa.Table:
    """The cells of memories that are still in the vault, with every mark but STALE."""
    wanted = f"query_id IN {id_list(ids)}"
    conditions = {
        Mark.JUDGED: "score IS NOT NULL",
        Mark.ESTIMATED: "score IS NULL AND estimate IS NOT NULL",
        Mark.SENT: "quote IS NOT NULL",
        Mark.CITED: "quote != ''",
        Mark.RELEVANT: "relevant",
        Mark.NOT_RELEVANT: "NOT relevant",
    }
    marks = " + ".join(f"if({test}, {mark.value}, 0)" for mark, test in conditions.items())
    return session.table(
        "SELECT query_id, key, found_at, place, first_stage, coalesce(score, estimate) AS score, "
        f"coalesce(leaning, 0) AS leaning, version, ({marks})::BIGINT AS marks "
        f"FROM (SELECT *, {_KEY} FROM cells WHERE {wanted}) "
        "LEFT JOIN (SELECT query_id, item_kind, item_id, quote FROM evidence) "
        "USING (query_id, item_kind, item_id) "
        f"LEFT JOIN corrections USING (query_id, item_kind, item_id) WHERE key IN {LIVE_KEYS} "
        "ORDER BY query_id, place NULLS LAST, key"
    )


def _ensure_cell(session: Session, query_id: int, item: ItemId) -> None:
    session.run(
        "INSERT INTO cells (query_id, item_kind, item_id, version) SELECT $1, $2, $3, 0 "
        f"WHERE NOT EXISTS (FROM cells WHERE {_IS_CELL})",
        *_cell(query_id, item),
    )


def set_score(session: Session, query_id: int, item: ItemId, score: float, version: int) -> None:
    _ensure_cell(session, query_id, item)
    session.run(
        "UPDATE cells SET score = $4, estimate = if(version = $5, estimate, NULL), version = $5 "
        f"WHERE {_IS_CELL}",
        *_cell(query_id, item),
        score,
        version,
    )
    session.run(
        "UPDATE queries SET judged = (SELECT count(score) FROM cells WHERE query_id = $1) "
        "WHERE id = $1",
        query_id,
    )


def correct(session: Session, query_id: int, item: ItemId, relevant: bool | None) -> None:
    session.run(f"DELETE FROM corrections WHERE {_IS_CELL}", *_cell(query_id, item))
    if relevant is not None:
        _ensure_cell(session, query_id, item)
        session.run(
            "INSERT INTO corrections VALUES (?, ?, ?, ?, ?)",
            *_cell(query_id, item),
            relevant,
            time.time(),
        )


def corrections(session: Session, count: int) -> list[tuple[int, ItemId, bool]]:
    """The query, item and verdict of the latest, newest first."""
    rows = session.rows(
        f"SELECT query_id, {_KEY}, relevant FROM corrections ORDER BY made_at DESC LIMIT ?", count
    )
    return [(query_id, item_keys.unpack_one(key), relevant) for query_id, key, relevant in rows]


def summary(session: Session, latest: int) -> RelevanceSummary:
    """The error is that of the latest queries."""
    [row] = session.rows(
        "FROM (SELECT count(*) FILTER (found > 0), coalesce(sum(found) FILTER (judge != ''), 0), "
        "coalesce(sum(judged), 0) FROM queries), "
        "(SELECT count(score - estimate), avg(abs(score - estimate)) "
        "FROM cells WHERE query_id > ?)",
        _last_id(session) - latest,
    )
    return RelevanceSummary(*row)


def forget(session: Session, ids: Collection[int] | None) -> None:
    """Delete these queries, or all, with what was asked of the model for them."""
    among = "IS NOT NULL" if ids is None else f"IN {id_list(ids)}"
    session.run("INSERT OR REPLACE INTO meta VALUES ('last_query_id', ?)", _last_id(session))
    for table in OF_A_QUESTION:
        session.run(f"DELETE FROM {table} WHERE query_id {among}")
    session.run(f"DELETE FROM queries WHERE id {among}")
    session.run(
        "DELETE FROM model_calls WHERE purpose LIKE 'answer%' "
        "AND id NOT IN (SELECT unnest(call_ids) FROM exchanges)"
    )


def _last_id(session: Session) -> int:
    """No id is used twice, or an answer under way could land on another question."""
    forgotten = "(SELECT value::BIGINT FROM meta WHERE key = 'last_query_id')"
    return int(session.value(f"SELECT greatest(max(id), {forgotten}, 0) FROM queries"))


def _cell(query_id: int, item: ItemId) -> tuple[int, str, int]:
    return query_id, item.kind.value, item.number
