"""Values under keys. Each lives in a field of a note that the model never writes."""

import json
import time
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from amem_desktop.agents import agent_store
from amem_desktop.agents.records import Item
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.jobs.task import Task
from amem_desktop.notes import note_store
from amem_desktop.notes.drafting.keywords import statistical_keywords
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.indexes.keyword_index import KeywordIndex
from amem_desktop.notes.operations import checked_content
from amem_desktop.notes.records import Note
from amem_desktop.notes.saving import save_notes
from amem_desktop.operations import Effect, operation
from amem_desktop.text.strings import clean_text, one_line
from amem_desktop.text.times import now_iso
from amem_desktop.vault import job_queue
from amem_desktop.vault.changes import Actor, Caller, Cause, ChangeKind
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Transaction, Vault

_TEXTS_A_BATCH = 32


class Items:
    def __init__(self, vault: Vault, embeddings: Embeddings, keywords: KeywordIndex) -> None:
        self._vault, self._embeddings, self._keywords = vault, embeddings, keywords

    @operation(Effect.DESTROYS)
    def put(self, caller: Caller, items: list[Item]) -> None:
        """All or nothing. An item with an empty value is deleted."""
        rarity = self._keywords.rarity()
        contents = [_readable(item) for item in items]
        keywords = [statistical_keywords(content, (), rarity) for content in contents]
        with self._vault.transaction(caller) as transaction:
            for item, content, words in zip(items, contents, keywords, strict=True):
                _put(transaction, item, Note(0, content, caller.author, now_iso(), words))

    @operation(Effect.READS)
    def get(self, namespace: list[str], key: str) -> Item | None:
        with self._vault.read() as session:
            found = _holders(session, _key(namespace, key))
        return _decoded(found[0].item) if found else None

    @operation(Effect.READS)
    def under(self, prefix: list[str]) -> list[Item]:
        """Namespace by namespace, each in the order first written."""
        start = json.dumps([prefix]).removesuffix("]]")
        with self._vault.read() as session:
            return [_decoded(each) for each in agent_store.items(session, start)]

    @operation(Effect.READS)
    def likeness(self, query: str, texts: list[str], task: Task) -> list[float]:
        """Each text's cosine with the query."""
        space = self._embeddings.space(" ".join(text[:200] for text in texts[:50]))
        [asked], cosines = space.embedder.embed([(query,)]), list[float]()
        for start in range(0, len(texts), _TEXTS_A_BATCH):
            task.raise_if_cancelled()
            some = [(text,) for text in texts[start : start + _TEXTS_A_BATCH]]
            cosines += (space.vectors_of(some) @ asked).tolist()
        return cosines


def _put(transaction: Transaction, item: Item, shown: Note) -> None:
    session, key, now = transaction.session, _key(item.namespace, item.key), time.time()
    holders = _holders(session, key)
    old = next(iter(holders), None)
    if item.value:
        created_at = _decoded(old.item).created_at if old else now
        stored = msgspec.json.encode(replace(item, created_at=created_at, updated_at=now)).decode()
        note_id = old.id if old else note_store.next_id(session)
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
    save_notes(transaction, Cause(kind, Actor.USER, summary, note.id), [note, *stale])
    if not old:
        job_queue.add(session, JobKind.LINK, [note.id])


def _holders(session: Session, key: str) -> list[Note]:
    ids = agent_store.item_notes(session, key)
    found = note_store.get(session, ids)
    return [found[i] for i in ids]


def _readable(item: Item) -> str:
    text = clean_text("\n".join(item.texts)).strip() or item.value
    return checked_content(text) if item.value else ""


def _key(namespace: Sequence[str], key: str) -> str:
    return json.dumps([list(namespace), key])


def _decoded(stored: str) -> Item:
    return msgspec.json.decode(stored, type=Item)
