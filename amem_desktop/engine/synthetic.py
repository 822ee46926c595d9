"""A vault of invented notes, of any size, for benchmarks."""

import time
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np

from amem_desktop.domain.graph import Ints, View
from amem_desktop.domain.history import Actor, Cause, ChangeKind
from amem_desktop.domain.notes import Link, LinkOrigin, Note, NoteState, Relation
from amem_desktop.domain.ports import Vectors, document_key
from amem_desktop.domain.settings import ENGLISH_EMBEDDER, ModelChoice
from amem_desktop.domain.task import Task
from amem_desktop.engine.core import Adapters, Core
from amem_desktop.engine.engine import Engine
from amem_desktop.engine.vector_space import space_name
from amem_desktop.store import vectors
from amem_desktop.store.vectors import Passage

LINKS_A_NOTE = 3
_GROUP = 100  # notes on one subject
_SHARE_INSIDE_GROUP = 0.9
_THEMES = 10
_DIMENSIONS = 384
_BATCH = 10_000
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_START, _LENGTH = datetime(2023, 1, 1), timedelta(days=3 * 365)


def fill_vault(vault: Path, count: int, task: Task) -> None:
    """Store `count` linked notes, and let the engine lay them out."""
    store_notes(vault, count, task)
    with closing(Engine(vault)) as engine:
        engine.attend(ModelChoice(), lambda _: None)
        while len(engine.atlas.graph(View.GRAPH, None).ids) < count:
            task.report("Laying out the graph")
            time.sleep(1)


def store_notes(vault: Path, count: int, task: Task) -> None:
    random = np.random.default_rng(0)
    groups = random.permutation(count) // _GROUP
    themes = random.standard_normal((_THEMES, _DIMENSIONS), np.float32)
    centres = themes[np.arange(groups.max() + 1) % _THEMES]
    centres += random.standard_normal(centres.shape, np.float32)
    targets = _link_targets(groups, random)
    core = Core(vault, Adapters())
    with closing(core.database):
        core.update_settings(embedder=ENGLISH_EMBEDDER)
        for start in range(0, count, _BATCH):
            task.report("Inventing notes", start, count)
            batch = range(start, min(start + _BATCH, count))
            noise = random.standard_normal((len(batch), _DIMENSIONS), np.float32)
            notes = [_note(index, int(groups[index]), count) for index in batch]
            links = [_link(index, target) for index in batch for target in targets[index].tolist()]
            _store(core, notes, links, centres[groups[batch]] + noise)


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
    """Each note's links go a few places on around its group, or now and then to a stranger."""
    count = len(groups)
    order = np.argsort(groups, kind="stable")
    place = np.argsort(order)[:, None]
    steps = random.integers(1, 16, (count, LINKS_A_NOTE)) + 16 * np.arange(LINKS_A_NOTE)
    first = place // _GROUP * _GROUP
    inside = first + (place + steps) % _GROUP
    outside = (place + random.integers(1, max(count, 2), steps.shape)) % count
    stays = (random.random(steps.shape) < _SHARE_INSIDE_GROUP) & (inside < count)
    return order[np.where(stays, inside, outside)]


def _store(core: Core, notes: list[Note], links: list[Link], directions: Vectors) -> None:
    unit = directions / np.linalg.norm(directions, axis=1, keepdims=True)
    passages = [Passage(document_key(n.embedded_parts), 0, 0, len(n.content)) for n in notes]
    with core.writer.transaction() as transaction:
        transaction.apply(Cause(ChangeKind.DRAFT, Actor.APP, "Invented notes"), notes, links)
        vectors.add(transaction.session, space_name(ENGLISH_EMBEDDER), passages, unit)
