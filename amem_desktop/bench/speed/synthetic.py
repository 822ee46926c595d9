"""A vault of invented notes, of any size, for benchmarks."""

import time
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pyarrow as pa

from amem_desktop.arrays import Ints, Vectors
from amem_desktop.engine.engine import Engine
from amem_desktop.jobs.task import Task
from amem_desktop.maps.records import View
from amem_desktop.notes.indexes import vector_store
from amem_desktop.notes.indexes.vector_space import space_name
from amem_desktop.notes.indexes.vector_store import Passage
from amem_desktop.notes.records import Link, LinkOrigin, Note, NoteState, Relation
from amem_desktop.notes.saving import save_notes
from amem_desktop.sources import source_store, turn_store
from amem_desktop.text.keys import document_key
from amem_desktop.text.times import epoch_seconds
from amem_desktop.vault.changes import Actor, Cause, ChangeKind
from amem_desktop.vault.settings import ENGLISH_EMBEDDER, ModelChoice
from amem_desktop.vault.vault import Vault

LINKS_A_NOTE = 3
_GROUP = 100  # notes on one subject
_SHARE_INSIDE_GROUP = 0.9
_THEMES = 10
_DIMENSIONS = 384
_BATCH = 10_000
_TURNS_A_CHAT = 20
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_START, _LENGTH = datetime(2023, 1, 1), timedelta(days=3 * 365)


def fill_vault(vault: Path, count: int, task: Task) -> None:
    """Store `count` linked notes, and let the engine lay them out."""
    store_notes(vault, count, task)
    with closing(Engine(vault)) as engine:
        lay_out(engine, count, task)


def lay_out(engine: Engine, count: int, task: Task) -> None:
    engine.subscribe(ModelChoice(), lambda _: None)
    while len(engine.maps.graph(View.GRAPH, None).ids) < count:
        task.report("Laying out the graph")
        time.sleep(1)


def clustered_vectors(count: int) -> tuple[Ints, Vectors]:
    """Each note's group, and a unit vector near those of its group."""
    random = np.random.default_rng(0)
    groups = random.permutation(count) // _GROUP
    themes = random.standard_normal((_THEMES, _DIMENSIONS), np.float32)
    centres = themes[np.arange(groups.max() + 1) % _THEMES]
    centres += random.standard_normal(centres.shape, np.float32)
    directions = centres[groups] + random.standard_normal((count, _DIMENSIONS), np.float32)
    return groups, directions / np.linalg.norm(directions, axis=1, keepdims=True)


def store_notes(vault: Path, count: int, task: Task, *, with_turns: bool = False) -> None:
    groups, unit = clustered_vectors(count)
    targets = _link_targets(groups, np.random.default_rng(0))
    opened = Vault(vault)
    with closing(opened.database):
        # Chosen, or invented words would be taken for another language.
        opened.update_settings(embedder=ENGLISH_EMBEDDER, embedder_is_chosen=True)
        for start in range(0, count, _BATCH):
            task.report("Inventing notes", start, count)
            batch = range(start, min(start + _BATCH, count))
            notes = [_note(index, int(groups[index]), count) for index in batch]
            links = [_link(index, target) for index in batch for target in targets[index].tolist()]
            if with_turns:
                notes = [replace(note, turn_ids=(note.id,)) for note in notes]
                _store_turns(opened, notes)
            _store(opened, notes, links, unit[batch])


def similarity_links(groups: Ints) -> list[Link]:
    targets = _link_targets(groups, np.random.default_rng(0)).tolist()
    return [_link(index, target) for index, own in enumerate(targets) for target in own]


def invented_sentence(index: int, group: int) -> str:
    words = (
        invented_word(group),
        invented_word(group * 7 + index % 5),
        *(invented_word(index * n) for n in range(3, 15)),
    )
    return f"{' '.join(words).capitalize()}."


def invented_word(number: int) -> str:
    return "".join(_SYLLABLES[number * 7919 // 70**place % 70] for place in range(3))


def _note(index: int, group: int, count: int) -> Note:
    content = invented_sentence(index, group)
    words = content.lower().split()
    is_refined = index % 4 == 0
    return Note(
        index + 1,
        content,
        ("User", "Assistant")[index % 2],
        (_START + _LENGTH * index / count).isoformat(timespec="seconds"),
        keywords=(words[2], *words[:2]),
        tags=(words[0],) if is_refined else (),
        context=" ".join(words[:9]) if is_refined else "",
        state=NoteState.REFINED if is_refined else NoteState.DRAFT,
    )


def _link(index: int, target: int) -> Link:
    is_stated = (index + target) % 10 == 0
    kind = (
        (Relation.ELABORATES, LinkOrigin.MODEL)
        if is_stated
        else (Relation.SIMILAR, LinkOrigin.SIMILARITY)
    )
    return Link(index + 1, target + 1, *kind, strength=0.4 + (index * target) % 50 / 100)


def _link_targets(groups: Ints, random: np.random.Generator) -> Ints:
    """Each note links to the next few in its group, and now and then to another group."""
    count = len(groups)
    order = np.argsort(groups, kind="stable")
    place = np.argsort(order)[:, None]
    steps = random.integers(1, 16, (count, LINKS_A_NOTE)) + 16 * np.arange(LINKS_A_NOTE)
    first = place // _GROUP * _GROUP
    inside = first + (place + steps) % _GROUP
    outside = (place + random.integers(1, max(count, 2), steps.shape)) % count
    stays = (random.random(steps.shape) < _SHARE_INSIDE_GROUP) & (inside < count)
    return order[np.where(stays, inside, outside)]


def _store_turns(vault: Vault, notes: list[Note]) -> None:
    rows = [
        {"id": n.id, "conversation_id": 1 + (n.id - 1) // _TURNS_A_CHAT, "source_id": str(n.id)}
        | {"speaker": n.speaker, "time": n.time, "epoch": epoch_seconds(n.time)}
        | {"text": n.content, "text_key": document_key((n.content,))}
        for n in notes
    ]
    chats = range(1 + (notes[0].id - 1) // _TURNS_A_CHAT, 2 + (notes[-1].id - 1) // _TURNS_A_CHAT)
    conversations = [
        turn_store.ConversationRow(i, str(i), invented_word(i), "amem", 1) for i in chats
    ]
    with vault.transaction() as transaction:
        seq = transaction.record(Cause(ChangeKind.IMPORT, Actor.APP, "Invented turns")).seq
        source_store.put(transaction.session, source_store.Source(1, ("Invented",), "", ""))
        table = pa.Table.from_pylist(rows, turn_store.TURN_SCHEMA)
        turn_store.add(transaction.session, conversations, table.to_reader(), seq)


def _store(vault: Vault, notes: list[Note], links: list[Link], unit: Vectors) -> None:
    rows = {document_key(note.embedded_parts): row for row, note in enumerate(notes)}
    rows |= {document_key((note.content,)): row for row, note in enumerate(notes) if note.turn_ids}
    passages = [Passage(key, 0, 0, len(notes[row].content)) for key, row in rows.items()]
    with vault.transaction() as transaction:
        save_notes(transaction, Cause(ChangeKind.DRAFT, Actor.APP, "Invented notes"), notes, links)
        space = space_name(ENGLISH_EMBEDDER)
        vector_store.add(transaction.session, space, passages, unit[list(rows.values())])
