"""`AmemStore`: a LangGraph store in a vault."""

import asyncio
import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, Self
from uuid import uuid4

from langgraph.store.base import (
    BaseStore,
    GetOp,
    Item,
    ListNamespacesOp,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
    get_text_at_path,
)
from langgraph.store.memory import InMemoryStore

from amem_desktop.agents import records
from amem_desktop.errors import InvalidRequestError
from amem_desktop.integrations.arguments import PathLike
from amem_desktop.jobs.task import Task
from amem_desktop.service.reconnecting import reconnecting_engine
from amem_desktop.system.folders import chosen_vault
from amem_desktop.text.strings import clean_text
from amem_desktop.vault.changes import Caller


class AmemStore(BaseStore):
    """Each item is also a note, written under `name`. A search by `query` compares it with the
    item's `fields`, or by default with the whole value."""

    def __init__(
        self,
        vault: PathLike | None = None,
        *,
        name: str = "LangGraph",
        fields: Sequence[str] | None = None,
    ) -> None:
        self._engine = reconnecting_engine(chosen_vault(vault))
        self._caller, self._fields = Caller(name, uuid4().hex), fields

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.close()

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        """As in `InMemoryStore`, a batch's reads do not see its writes."""
        ops = list(ops)
        puts = {(op.namespace, op.key): self._item(op) for op in ops if isinstance(op, PutOp)}
        results = [None if isinstance(op, PutOp) else self._read(op) for op in ops]
        if puts:
            self._engine.items.put(self._caller, list(puts.values()))
        return results

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.to_thread(self.batch, list(ops))

    def _read(self, op: GetOp | SearchOp | ListNamespacesOp) -> Result:
        if isinstance(op, GetOp):
            found = self._engine.items.get(list(op.namespace), op.key)
            return Item(**_fields(found)) if found else None
        prefix = op.namespace_prefix if isinstance(op, SearchOp) else ()
        items = {(i.namespace, i.key): i for i in self._engine.items.under(list(prefix))}
        # LangGraph's own store says what its filters and wildcards mean.
        scratch = InMemoryStore()
        scratch.batch(PutOp(*place, json.loads(item.value)) for place, item in items.items())
        if isinstance(op, ListNamespacesOp):
            return scratch.batch([op])[0]
        passing = scratch.search(prefix, filter=op.filter, limit=len(items))
        ranked = self._ranked(op.query, [items[each.namespace, each.key] for each in passing])
        return [
            SearchItem(**_fields(i), score=s) for i, s in ranked[op.offset : op.offset + op.limit]
        ]

    def _ranked(
        self, query: str | None, items: list[records.Item]
    ) -> list[tuple[records.Item, float | None]]:
        """Ordered by each item's most similar text. Items that are not indexed come last."""
        texts = list({text: None for item in items for text in item.texts})
        if not (query and texts):
            return [(item, None) for item in items]
        cosines = dict(zip(texts, self._engine.items.likeness(query, texts, Task()), strict=True))
        scored = [
            (item, max((cosines[text] for text in item.texts), default=None)) for item in items
        ]
        return sorted(scored, key=lambda each: 2.0 if each[1] is None else -each[1])

    def _item(self, op: PutOp) -> records.Item:
        if op.value is None:
            return records.Item(op.namespace, op.key, "")
        value = dict(op.value)
        try:
            encoded = json.dumps(value, ensure_ascii=False)
        except (TypeError, ValueError) as error:
            raise InvalidRequestError(f"A value must be JSON ({error}).") from error
        if not _has_text_keys(value):
            raise InvalidRequestError("A value must be JSON, whose keys are strings.")
        paths = self._fields if op.index is None else op.index or ()
        texts = (
            [_readable(value)]
            if paths is None
            else [t for p in paths for t in get_text_at_path(value, p)]
        )
        return records.Item(
            op.namespace, op.key, encoded, tuple(filter(None, map(clean_text, texts)))
        )


def _fields(item: records.Item) -> dict[str, Any]:
    return {
        "namespace": item.namespace,
        "key": item.key,
        "value": json.loads(item.value),
        "created_at": datetime.fromtimestamp(item.created_at, UTC),
        "updated_at": datetime.fromtimestamp(item.updated_at, UTC),
    }


def _readable(value: dict[str, Any]) -> str:
    return "\n".join(
        f"{name}: {part if isinstance(part, str) else json.dumps(part, ensure_ascii=False)}"
        for name, part in value.items()
    )


def _has_text_keys(value: object) -> bool:
    """JSON would silently turn any other key into a string."""
    if isinstance(value, dict):
        return all(isinstance(k, str) and _has_text_keys(v) for k, v in value.items())
    return not isinstance(value, list | tuple) or all(map(_has_text_keys, value))
