"""Streams the long lists that lie deep inside one JSON value, a batch of items at a time.

`ijson.items` would give the items without the object that has the list, and so without a chat's
name. Building them with `ijson.ObjectBuilder` took a fifth longer.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from amem_desktop.sources.files.json_stream import stream_events
from amem_desktop.sources.files.problems import BadFileError

BATCH_ITEMS = 5000


@dataclass(frozen=True, slots=True)
class Batch:
    owner: dict[str, Any]  # the object that has the list, as far as it has been read
    items: list[Any]
    is_last: bool


def stream_batches(chunks: Iterable[str], list_key: str) -> Iterator[Batch | list[Any]]:
    """Yield the items of each list under `list_key`, except of such lists inside another.

    Last come the top-level values, in which the objects that had such a list are left empty.
    """
    containers: list[Any] = [[]]
    owner: dict[str, Any] = {}
    items: list[Any] | None = None
    key = None
    try:
        for event, value in stream_events(chunks):
            if event == "map_key":
                key = value
            elif event in ("end_map", "end_array"):
                if containers.pop() is owner and items is not None:
                    yield Batch(dict(owner), items, is_last=True)
                    owner.clear()
                    items = None
                elif containers[-1] is items and len(items) >= BATCH_ITEMS:
                    yield Batch(dict(owner), items.copy(), is_last=False)
                    items.clear()
            else:
                parent = containers[-1]
                if event in ("start_map", "start_array"):
                    containers.append({} if event == "start_map" else [])
                member = value if containers[-1] is parent else containers[-1]
                if isinstance(parent, list):
                    parent.append(member)
                elif key == list_key and items is None and isinstance(member, list):
                    owner, items = parent, member
                else:
                    parent[key] = member
    except BadFileError:
        # An item that is still open is incomplete.
        if items and (whole := items[:-1] if containers[-1] is not items else items):
            yield Batch(owner, whole, is_last=True)
        raise
    yield containers[0]
