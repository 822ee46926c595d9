"""Vectors, keyed by their space and their text."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from amem_desktop.arrays import Ints, Vectors
from amem_desktop.notes.records import NOTE_FACTS
from amem_desktop.vault.storage.session import Session


@dataclass(frozen=True)
class Passage:
    text_key: int
    part: int
    start: int
    stop: int


def add(session: Session, space: str, passages: list[Passage], vectors: Vectors) -> None:
    if not passages:
        return
    table = pa.Table.from_pylist([vars(passage) for passage in passages]).append_column(
        "vector", pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])
    )
    session.run_with(table, "INSERT INTO vectors BY NAME SELECT *, ? AS space FROM incoming", space)


def load(session: Session, space: str) -> tuple[Ints, Ints, Ints, Vectors]:
    """Every vector of a space, after its text's key, its passage number and where that starts."""
    table = session.table(
        "SELECT text_key, part, start, vector FROM vectors WHERE space = ?", space
    )
    flat = [chunk.flatten().to_numpy() for chunk in table["vector"].chunks]
    matrix = np.concatenate(flat) if flat else np.empty(0, np.float32)
    width = len(matrix) // max(table.num_rows, 1)
    keys, parts, starts = (column.to_numpy().astype(np.int64) for column in table.columns[:3])
    return keys, parts, starts, matrix.reshape(table.num_rows, width)


def note_keys(session: Session, since: int) -> list[tuple[int, int | None, bool]]:
    """Each note that changed after change `since`: its id, its text key or None if it is not
    live, and whether it is a fact inside a note."""
    return session.rows(
        "SELECT id, any_value(text_key) FILTER (valid_to IS NULL AND NOT archived), "
        "bool_or(section = $2) FROM note_versions "
        "WHERE valid_from > $1 OR valid_to > $1 GROUP BY id",
        since,
        NOTE_FACTS,
    )
