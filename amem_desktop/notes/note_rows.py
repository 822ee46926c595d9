"""Notes as rows of the table note_versions. The columns follow from the fields of `Note`."""

from collections.abc import Sequence
from enum import EnumMeta
from typing import Any, get_type_hints

import msgspec
import pyarrow as pa

from amem_desktop.notes.records import Note
from amem_desktop.text.keys import document_key
from amem_desktop.text.times import epoch_seconds

_FIELDS = get_type_hints(Note)
_PLAIN_TYPES = {
    str: pa.string(),
    int: pa.int64(),
    float: pa.float64(),
    bool: pa.bool_(),
}
_NOT_WORDS = "locked", "section", "item_key", "item"

COLUMNS = ", ".join(_FIELDS)
# SQL for all that a note says. Keyword search and erasing read it, so they see a new field too.
WORDS = "concat_ws(chr(10), {})".format(
    ", ".join(
        name if kind is str else f"array_to_string({name}, ' ')"
        for name, kind in _FIELDS.items()
        if kind in (str, tuple[str, ...]) and name not in _NOT_WORDS
    )
)


def _column_type(field_type: Any) -> pa.DataType | None:
    """None for a field that holds records."""
    for plain, column in _PLAIN_TYPES.items():
        if field_type == tuple[plain, ...]:  # type: ignore[valid-type]
            return pa.list_(column)
        if field_type == plain | None or field_type is plain:
            return column
    return pa.string() if isinstance(field_type, EnumMeta) else None


# Nested columns are slow to read, so these hold JSON, or NULL for their empty default.
_AS_JSON = [name for name, kind in _FIELDS.items() if _column_type(kind) is None]
_SCHEMA = pa.schema(
    {name: _column_type(kind) or pa.string() for name, kind in _FIELDS.items()}
    | {"epoch": pa.float64(), "text_key": pa.int64()}
)


def as_table(notes: Sequence[Note]) -> pa.Table:
    return pa.Table.from_pylist([_as_row(note) for note in notes], _SCHEMA)


def as_note(row: Sequence[Any]) -> Note:
    """From the values of `COLUMNS`."""
    values = dict(zip(_FIELDS, row, strict=True))
    for name in _AS_JSON:
        values[name] = msgspec.json.decode(values[name]) if values[name] else getattr(Note, name)
    return msgspec.convert(values, Note)


def _as_row(note: Note) -> dict[str, Any]:
    derived = {"epoch": epoch_seconds(note.time), "text_key": document_key(note.embedded_parts)}
    row = vars(note) | derived
    for name in _AS_JSON:
        row[name] = msgspec.json.encode(row[name]).decode() if row[name] else None
    return row
