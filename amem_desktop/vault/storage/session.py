"""One thread's connection to the database."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import duckdb
import pyarrow as pa

T = TypeVar("T")

# Parsing takes a fifth of a short query's time, so all sessions share the parsed statements.
_parsed: dict[str, duckdb.Statement] = {}
_MOST_PARSED = 1000
_LONGEST_LIST = 200
_LONGEST_PARSED = 3000  # a longer one lists ids, and is unlikely to come again


class Session:
    def __init__(self, cursor: duckdb.DuckDBPyConnection, tables: Iterable[str] = ()) -> None:
        self._cursor = cursor
        self._tables = tables

    def run(self, sql: str, *parameters: object) -> None:
        self._execute(sql, parameters)

    def rows(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        return self._execute(sql, parameters).fetchall()

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *parameters)]

    def value(self, sql: str, *parameters: object) -> Any:
        return next(iter(self.column(sql, *parameters)), None)

    def tables(self) -> list[str]:
        return list(self._tables)

    def table(self, sql: str, *parameters: object) -> pa.Table:
        return self._cursor.sql(sql, params=list(parameters)).to_arrow_table()

    def stream(
        self, sql: str, rows_a_batch: int = 2048, parameters: Iterable[object] = ()
    ) -> pa.RecordBatchReader:
        """The session can run nothing else until all of it has been read."""
        return self._cursor.sql(sql, params=list(parameters)).to_arrow_reader(rows_a_batch)

    def batches(self, sql: str, *parameters: object, size: int = 2048) -> Iterator[tuple[Any, ...]]:
        """Stream rows. The session can run nothing else until they are all read."""
        self._execute(sql, parameters)
        while rows := self._cursor.fetchmany(size):
            yield from rows

    def run_with(
        self, incoming: pa.Table | pa.RecordBatchReader, sql: str, *values: object
    ) -> None:
        """Run SQL that reads Arrow data as the table `incoming`: the only fast way to insert.
        DuckDB holds on to it until the commit, so much data must come as one stream."""
        self._cursor.register("incoming", incoming)
        self.run(sql, *values)
        self._cursor.unregister("incoming")

    def name_ids(self, name: str, ids: Iterable[int]) -> None:
        """For the rest of the session, a table with the one column `id`. For many ids it is far
        quicker than `id_list`."""
        self._cursor.register(name, pa.table({"id": pa.array(list(ids), pa.int64())}))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._cursor.begin()
        try:
            yield
            self._cursor.commit()
        except BaseException:
            with suppress(duckdb.Error):  # a failed commit has rolled back already
                self._cursor.rollback()
            raise

    def close(self) -> None:
        self._cursor.close()

    def _execute(self, sql: str, parameters: tuple[object, ...]) -> duckdb.DuckDBPyConnection:
        statement = _parsed.get(sql)
        if statement is None and len(sql) <= _LONGEST_PARSED:
            statements = self._cursor.extract_statements(sql)
            if len(statements) == 1:
                if len(_parsed) >= _MOST_PARSED:
                    _parsed.clear()
                _parsed[sql] = statement = statements[0]
        return self._cursor.execute(statement or sql, parameters)


def id_list(ids: Iterable[int]) -> str:
    """Integers for SQL's IN. Inline, they let DuckDB skip blocks; a parameter does not. It would
    parse and look up a long list number by number, so that becomes a table."""
    numbers = [int(number) for number in ids]
    if len(numbers) > _LONGEST_LIST:
        return id_table(numbers)
    return f"({', '.join(map(str, numbers)) or 'NULL'})"


def id_table(ids: Iterable[int]) -> str:
    """A subquery with the one column `id`."""
    return f"(SELECT unnest('{[int(number) for number in ids]}'::BIGINT[]) AS id)"


def batched_by_size(sized: Iterable[tuple[T, int]], most: int = 8_000_000) -> Iterator[list[T]]:
    """The items in batches of about that many bytes, since one row may be as long as thousands."""
    batch: list[T] = []
    total = 0
    for item, size in sized:
        batch.append(item)
        if (total := total + size) >= most or len(batch) >= 8192:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
