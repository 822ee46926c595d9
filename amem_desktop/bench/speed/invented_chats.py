"""A vault of invented conversations for the library's benchmark: one very long, and many short."""

from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, timedelta
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from amem_desktop.bench.speed.synthetic import (
    clustered_vectors,
    invented_word,
    lay_out,
    similarity_links,
)
from amem_desktop.engine.engine import Engine
from amem_desktop.jobs.task import Task
from amem_desktop.notes.indexes import vector_store
from amem_desktop.notes.indexes.vector_space import space_name
from amem_desktop.notes.indexes.vector_store import Passage
from amem_desktop.notes.records import Note
from amem_desktop.notes.saving import save_notes
from amem_desktop.sources import source_store, turn_store
from amem_desktop.text.keys import document_key
from amem_desktop.text.times import epoch_seconds
from amem_desktop.vault.changes import Actor, Cause, ChangeKind
from amem_desktop.vault.settings import ENGLISH_EMBEDDER
from amem_desktop.vault.vault import Vault

LONG_CONVERSATION = 1
_TURNS_A_CHAT, _TURNS_A_NOTE = 20, 10
_VOCABULARY = [invented_word(number) for number in range(30_000)]
_START, _LENGTH = datetime(2023, 1, 1), timedelta(days=3 * 365)


def invented_words(count: int, random: np.random.Generator) -> str:
    """As in real text, a few words are in most turns, and most words in few."""
    ranks = (len(_VOCABULARY) ** random.random(count)).astype(int) - 1
    return " ".join(_VOCABULARY[rank] for rank in ranks.tolist())


def fill_vault(folder: Path, count: int, task: Task) -> list[str]:
    """Half of the turns are one conversation. Returns the texts of all."""
    task.report("Inventing conversations")
    turns, vault = list(_turns(count)), Vault(folder)
    chats = dict.fromkeys(turn["conversation_id"] for turn in turns)
    rows = [
        turn_store.ConversationRow(i, str(i), f"About {invented_word(i)}", "amem", 1) for i in chats
    ]
    runs = groupby(turns, key=lambda turn: (turn["conversation_id"], turn["id"] // _TURNS_A_NOTE))
    notes = [_note(number, list(run)) for number, (_, run) in enumerate(runs, 1)]
    groups, vectors = clustered_vectors(len(notes))
    rows_by_key = {turns[i - 1]["text_key"]: note.id - 1 for note in notes for i in note.turn_ids}
    rows_by_key |= {document_key(note.embedded_parts): note.id - 1 for note in notes}
    with closing(vault.database):
        vault.update_settings(embedder=ENGLISH_EMBEDDER)
        with vault.transaction() as transaction:
            session = transaction.session
            seq = transaction.record(Cause(ChangeKind.IMPORT, Actor.APP, "Invented turns")).seq
            source_store.put(session, source_store.Source(1, ("Invented",), "", ""))
            table = pa.Table.from_pylist(turns, turn_store.TURN_SCHEMA)
            turn_store.add(session, rows, table.to_reader(), seq)
            drafting = Cause(ChangeKind.DRAFT, Actor.APP, "Invented notes")
            save_notes(transaction, drafting, notes, similarity_links(groups))
        with vault.write() as session:
            passages = [Passage(key, 0, 0, 1) for key in rows_by_key]
            vector_store.add(
                session, space_name(ENGLISH_EMBEDDER), passages, vectors[[*rows_by_key.values()]]
            )
    with closing(Engine(folder)) as engine:
        lay_out(engine, len(notes), task)
    return [turn["text"] for turn in turns]


def _turns(count: int) -> Iterator[dict[str, Any]]:
    random, half = np.random.default_rng(0), count // 2
    for index in range(count):
        is_answer = index % 2 and (index >= half or index % 10 == 1)
        text = (
            _answer(random)
            if is_answer
            else f"{invented_words(int(random.integers(3, 25)), random)}."
        )
        time = (_START + _LENGTH * (index % half) / half).isoformat(timespec="seconds")
        yield {
            "id": index + 1,
            "conversation_id": LONG_CONVERSATION + max((index - half) // _TURNS_A_CHAT + 1, 0),
            "source_id": str(index),
            "speaker": ("User", "Assistant")[index % 2],
            "time": time,
            "epoch": epoch_seconds(time),
            "text": text,
            "text_key": document_key((text,)),
        }


def _answer(random: np.random.Generator) -> str:
    points = "\n".join(
        f"- **{invented_words(2, random)}** {invented_words(12, random)}" for _ in range(3)
    )
    code = "\n".join(f"{invented_words(1, random)} = call({n}, 'text')  # why" for n in range(6))
    return f"{invented_words(50, random)}.\n\n{points}\n\n```python\n{code}\n```"


def _note(number: int, turns: list[dict[str, Any]]) -> Note:
    first, ids = turns[0], tuple(turn["id"] for turn in turns)
    content = " ".join(turn["text"][:60] for turn in turns[:3])
    return Note(number, content, "User", first["time"], turn_ids=ids, given_title=content[:30])
