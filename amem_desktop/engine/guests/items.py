"""Values under keys. Each lives in a field of a note that the model never writes."""

import json
import time
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from amem_desktop.domain.guests import Guest, Item
from amem_desktop.domain.history import ChangeKind
from amem_desktop.domain.notes import Note
from amem_desktop.domain.task import Task
from amem_desktop.domain.text import clean_text, one_line
from amem_desktop.domain.times import now_iso
from amem_desktop.domain.work import JobKind
from amem_desktop.engine.core import Core
from amem_desktop.engine.guests.causes import guest_cause, name_of
from amem_desktop.engine.notes import checked_content
from amem_desktop.engine.writer import Transaction
from amem_desktop.memory.drafts import statistical_keywords
from amem_desktop.store import guests, jobs, notes
from amem_desktop.store.session import Session

_TEXTS_A_BATCH = 32


class Items:
    def __init__(self, core: Core) -> None:
        self._core = core

    def put(self, guest: Guest, items: list[Item]) -> None:
        rarity = self._core.keywords.rarity()
        contents = [_readable(item) for item in items]
        keywords = [statistical_keywords(content, (), rarity) for content in contents]
        with self._core.writer.transaction() as transaction:
            for item, content, words in zip(items, contents, keywords, strict=True):
                _put(transaction, guest, item, Note(0, content, name_of(guest), now_iso(), words))

    def get(self, namespace: list[str], key: str) -> Item | None:
        with self._core.database.read() as session:
            found = _holders(session, _key(namespace, key))
        return _decoded(found[0].item) if found else None

    def under(self, prefix: list[str]) -> list[Item]:
        start = json.dumps([prefix]).removesuffix("]]")
        with self._core.database.read() as session:
            return [_decoded(each) for each in guests.items(session, start)]

    def likeness(self, query: str, texts: list[str], task: Task) -> list[float]:
        space = self._core.space(" ".join(text[:200] for text in texts[:50]))
        [asked], cosines = space.embedder.embed([(query,)]), list[float]()
        for start in range(0, len(texts), _TEXTS_A_BATCH):
            task.raise_if_cancelled()
            some = [(text,) for text in texts[start : start + _TEXTS_A_BATCH]]
            cosines += (space.vectors_of(some) @ asked).tolist()
        return cosines


def _put(transaction: Transaction, guest: Guest, item: Item, shown: Note) -> None:
    session, key, now = transaction.session, _key(item.namespace, item.key), time.time()
    holders = _holders(session, key)
    old = next(iter(holders), None)
    if item.value:
        created_at = _decoded(old.item).created_at if old else now
        stored = msgspec.json.encode(replace(item, created_at=created_at, updated_at=now)).decode()
        note_id = old.id if old else notes.next_id(session)
        note = replace(shown, id=note_id, item_key=key, item=stored)
        if old:  # the user's own description outlasts the value
            kept = {name: getattr(old, name) for name in old.locked if name != "content"}
            note = replace(note, locked=old.locked, **kept)
        kind, verb = ChangeKind.EDIT if old else ChangeKind.CREATE, "Stored"
    elif old:
        note, kind, verb = replace(old, archived=True), ChangeKind.ARCHIVE, "Deleted"
    else:
        return
    summary = f"{verb} {one_line('/'.join([*item.namespace, item.key]), 80)}"
    stale = [replace(twin, archived=True) for twin in holders[1:]]
    transaction.apply(guest_cause(session, guest, kind, summary, note.id), [note, *stale])
    if not old:
        jobs.add(session, JobKind.LINK, [note.id])


def _holders(session: Session, key: str) -> list[Note]:
    ids = guests.item_notes(session, key)
    found = notes.get(session, ids)
    return [found[i] for i in ids]


def _readable(item: Item) -> str:
    text = clean_text("\n".join(item.texts)).strip() or item.value
    return checked_content(text) if item.value else ""


def _key(namespace: Sequence[str], key: str) -> str:
    return json.dumps([list(namespace), key])


def _decoded(stored: str) -> Item:
    return msgspec.json.decode(stored, type=Item)
