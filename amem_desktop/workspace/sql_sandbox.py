"""The process in which a stranger's SQL runs: it has a copy of the turns and nothing else.

DuckDB can neither interrupt a scalar function nor count its memory, which is why this is a process.
"""

import json
import math
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import duckdb

from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.text.strings import one_line

_MOST_BYTES = 1_500_000_000
_LONGEST_CELL = 20_000
_HARMLESS_TABLE_FUNCTIONS = {"range", "generate_series", "unnest"}
_TELLING_FUNCTIONS = {"current_setting", "getenv", "json_serialize_plan"}


class _RefusedError(Exception):
    pass


def _connect(path: str) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "allow_community_extensions": False,
            "python_enable_replacements": False,
            "memory_limit": "400MB",
            "temp_directory": "",
            "threads": 1,
        }
    )
    connection.read_parquet(path).create_view("turns")
    connection.execute("SET allowed_paths = [?]", [path])
    connection.execute("SET enable_external_access = false; SET lock_configuration = true")
    return connection


def _nodes(tree: object) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        yield tree
    if isinstance(tree, dict | list):
        for child in tree.values() if isinstance(tree, dict) else tree:
            yield from _nodes(child)


def _check(connection: duckdb.DuckDBPyConnection, sql: str) -> None:
    if [each.type for each in connection.extract_statements(sql)] != [duckdb.StatementType.SELECT]:
        raise _RefusedError("only one SELECT statement may be run")
    [(serialised,)] = connection.execute("SELECT json_serialize_sql(?)", [sql]).fetchall()
    if (tree := json.loads(serialised))["error"]:
        raise _RefusedError("only one SELECT statement may be run")
    _check_names(tree, frozenset({"turns"}))
    for node in _nodes(tree):
        is_table_function = node.get("type") == "TABLE_FUNCTION"
        name = str((node["function"] if is_table_function else node).get("function_name")).lower()
        if (
            name not in _HARMLESS_TABLE_FUNCTIONS
            if is_table_function
            else name in _TELLING_FUNCTIONS
        ):
            raise _RefusedError(f"the function {name} is not allowed")


def _check_names(tree: object, visible: frozenset[str]) -> None:
    """A table must be `turns`, or one that an enclosing WITH has defined by then."""
    if isinstance(tree, list):
        for child in tree:
            _check_names(child, visible)
    if not isinstance(tree, dict):
        return
    if tree.get("type") == "RECURSIVE_CTE_NODE":
        _check_names(tree["left"], visible)
        visible |= {tree["cte_name"].lower()}
    for defined in (tree.get("cte_map") or {}).get("map", ()):
        _check_names(defined["value"], visible)
        visible |= {defined["key"].lower()}
    is_qualified = tree.get("schema_name") or tree.get("catalog_name")
    if tree.get("type") == "BASE_TABLE" and (
        is_qualified or tree["table_name"].lower() not in visible
    ):
        raise _RefusedError(f"the only table is turns, not {tree['table_name']}")
    if tree.get("type") == "SHOW_REF" and not tree.get("query"):
        raise _RefusedError("the only table is turns")
    _check_names([child for name, child in tree.items() if name != "cte_map"], visible)


def _plain(value: object) -> object:
    is_number = isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
    if value is None or (is_number and abs(value) < 2**63):  # type: ignore[arg-type]
        return value
    text = str(value)
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"


def answer(path: str, most_rows: int, sql: str, task: Task) -> tuple[Any, ...]:
    """The fields of a `Table`, whose module would take longer to import than most queries."""
    connection = _connect(path)
    if sys.platform == "linux":  # Windows has no such limit, and macOS refuses it
        import resource

        with suppress(ValueError, OSError):  # a lower one is in force
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    try:
        _check(connection, sql)
        rows = connection.execute(sql).fetchmany(most_rows + 1)
        columns = tuple(column[0] for column in connection.description)
        plain_rows = tuple(tuple(map(_plain, row)) for row in rows[:most_rows])
        return columns, plain_rows, len(rows) > most_rows
    except (duckdb.OutOfMemoryException, MemoryError) as error:
        raise not_run("it needs too much memory") from error
    except (duckdb.Error, _RefusedError, RecursionError) as error:
        raise not_run(str(error).partition("\n\n")[0].replace(path, "turns")) from error


def not_run(why: str) -> InvalidRequestError:
    return InvalidRequestError(f"The query was not run: {one_line(why, 300).rstrip('.')}.")
