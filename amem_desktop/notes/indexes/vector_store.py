"""Vectors, keyed by their space and their text."""

from collections.abc import Iterator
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


def load(session: Session, space: str) -> Iterator[tuple[Ints, Ints, Ints, Vectors]]:
    """A space's vectors in batches, after their texts' keys, their passage numbers and where those
    start."""
    query = "SELECT text_key, part, start, vector FROM vectors WHERE space = ?"
    for batch in filter(len, session.stream(query, 8192, [space])):
        keys, parts, starts = (column.to_numpy().astype(np.int64) for column in batch.columns[:3])
        yield keys, parts, starts, batch["vector"].flatten().to_numpy().reshape(len(keys), -1)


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
