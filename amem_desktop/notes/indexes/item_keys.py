"""An `ItemId` packed into one integer, its key, for arrays and the queries that fill them.

Only this module knows the packing. Tables hold `item_kind` and `item_id` in its place. The
keyword index, which is a cache, holds keys and needs a new recipe if the packing changes.
"""

from collections.abc import Iterable

import numpy as np

from amem_desktop.arrays import Ints, Mask
from amem_desktop.notes.records import ItemId, ItemKind

_KINDS = ItemKind.TURN, ItemKind.NOTE  # by the lowest bit

SQL_OF_ROW = "(2 * item_id + (item_kind = 'note')::BIGINT)"
SQL_AS_COLUMNS = "if(key & 1 = 1, 'note', 'turn') AS item_kind, key >> 1 AS item_id"


def sql_of_turn(turn_id: str) -> str:
    return f"(2 * {turn_id})"


def sql_of_note(note_id: str) -> str:
    return f"(2 * {note_id} + 1)"


def of_turns(turn_ids: Ints) -> Ints:
    return 2 * turn_ids


def pack(items: Iterable[ItemId]) -> Ints:
    return np.fromiter((2 * item.number + _KINDS.index(item.kind) for item in items), np.int64)


def unpack(keys: Ints) -> list[ItemId]:
    return [unpack_one(key) for key in keys.tolist()]


def unpack_one(key: int) -> ItemId:
    return ItemId(_KINDS[key & 1], key >> 1)


def are_notes(keys: Ints) -> Mask:
    return keys & 1 == 1


def numbers(keys: Ints) -> Ints:
    return keys >> 1
