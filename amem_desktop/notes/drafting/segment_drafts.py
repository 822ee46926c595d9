"""The drafts of some turns: one for each segment that says something."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from amem_desktop.arrays import Vectors
from amem_desktop.jobs.task import Task
from amem_desktop.notes.drafting.keywords import is_substantive, statistical_keywords
from amem_desktop.notes.indexes.vector_space import VectorSpace
from amem_desktop.notes.records import Note, NoteState
from amem_desktop.notes.segments import cutting, summary
from amem_desktop.notes.segments.key_sentences import read_sentences
from amem_desktop.sources.records import Turn

_DRAFTED_FIELDS = "content", "given_title", "keywords", "context", "tags"


@dataclass(frozen=True)
class TurnRun:
    """Turns that follow each other in one conversation."""

    turns: tuple[Turn, ...]
    speakers: tuple[str, ...]  # of the whole conversation
    is_document: bool = False  # each is an imported Markdown note
    extends: Note | None = None  # the untouched draft that has the first of these turns
    goes_on: bool = False  # the turn after the last is waiting for a draft too


def plan_drafts(
    runs: Sequence[TurnRun], space: VectorSpace, rarity: Callable[[str], float], task: Task
) -> tuple[list[Note], set[int]]:
    """The drafts, and the turns that are better cut together with those that follow them."""
    drafts, left_waiting = [], set[int]()
    for run in runs:
        task.raise_if_cancelled()
        found = _segments(run, space.vectors_of([(turn.text,) for turn in run.turns]))
        if run.goes_on and len(found) > 1 + bool(run.extends):
            left_waiting.update(turn.id for turn in found.pop())
        drafts += [draft for turns in found if (draft := _draft_of(run, turns, rarity))]
    return drafts, left_waiting


def _segments(run: TurnRun, vectors: Vectors) -> list[tuple[Turn, ...]]:
    if run.is_document:
        return [(turn,) for turn in run.turns]
    says_something = np.array([is_substantive(turn.text, run.speakers) for turn in run.turns])
    kept_together = len(run.extends.turn_ids) if run.extends else 0
    return [run.turns[at] for at in cutting.cut(run.turns, vectors, says_something, kept_together)]


def _draft_of(run: TurnRun, turns: Sequence[Turn], rarity: Callable[[str], float]) -> Note | None:
    """None for a segment that is only small talk. A new draft's id is 0."""
    if run.is_document:
        return replace(drafted(turns, run.speakers, rarity), given_title=turns[0].conversation)
    if run.extends and run.extends.turn_ids[0] == turns[0].id:
        is_longer = len(turns) > len(run.extends.turn_ids)
        return redrafted(run.extends, turns, run.speakers, rarity) if is_longer else None
    if any(is_substantive(turn.text, run.speakers) for turn in turns):
        return drafted(turns, run.speakers, rarity)
    return None


def drafted(
    turns: Sequence[Turn], speakers: Collection[str], rarity: Callable[[str], float]
) -> Note:
    sentences = read_sentences(turns, speakers)
    by_worth = sorted(sentences, key=lambda each: (each.turn.is_by_assistant, -each.worth))
    prose = "\n".join(each.text for each in by_worth) if len(turns) > 1 else ""
    return Note(
        0,
        summary.content(turns, sentences),
        (by_worth[0].turn if by_worth else turns[0]).speaker,
        turns[0].time,
        statistical_keywords(prose or turns[0].text, speakers, rarity),
        turn_ids=tuple(turn.id for turn in turns),
        given_title=summary.title(turns, sentences),
    )


def redrafted(
    note: Note, turns: Sequence[Turn], speakers: Collection[str], rarity: Callable[[str], float]
) -> Note:
    """The note with these turns in place of its own. Only what is locked stays as it was."""
    fresh = drafted(turns, speakers, rarity)
    open_fields = {f: getattr(fresh, f) for f in _DRAFTED_FIELDS if f not in note.locked}
    moved = replace(note, speaker=fresh.speaker, time=fresh.time, turn_ids=fresh.turn_ids)
    return replace(moved, state=NoteState.DRAFT, **open_fields)
