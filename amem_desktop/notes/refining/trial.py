"""Trying a model on one note, to see what it writes and how fast. No note changes."""

import time
from dataclasses import replace
from functools import partial

from amem_desktop.errors import BadReplyError, ModelUnavailableError, NoReplyError
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.jobs.scheduler import Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.llm.language_models import PROBE, LanguageModels
from amem_desktop.llm.records import LanguageModel, ModelIdentity, OnText, Prompt, Reply
from amem_desktop.notes import note_store
from amem_desktop.notes.records import Note
from amem_desktop.notes.refining import construction
from amem_desktop.notes.refining.records import Trial
from amem_desktop.sources import turn_store
from amem_desktop.sources.formats.reading import read_logs
from amem_desktop.sources.records import LoggedConversation
from amem_desktop.system.resources import resource_path
from amem_desktop.text.strings import one_line
from amem_desktop.vault import job_queue
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault

_TURNS_COMPARED = 51
_CHARACTERS_SHOWN = 400
# Describing is one of several steps; all of them took this much longer with SmolLM2.
_NOTE_TO_DESCRIPTION_TIME = 3.0


def run_trial(vault: Vault, models: LanguageModels, model: LanguageModel, task: Task) -> Trial:
    name = model.identify(task).name
    with vault.read() as session:
        own, drafts_left = _own_notes(session), note_store.pending(session)
    by_length = sorted(own or _sample_notes(task), key=lambda note: len(note.content))
    note = by_length[len(by_length) // 2]
    material = construction.Material(note, lines=tuple(note.content.splitlines()) * note.is_summary)
    task.report("Loading the model")  # apart, so that the time to load is not projected
    timed = _TimedModel(model)
    try:
        with models.scheduler.turn(Urgency.INTERACTIVE, task):
            model.complete(replace(PROBE, max_tokens=1), task)
        task.report("Writing a note")
        answer = models.asker(timed, Urgency.INTERACTIVE, task).ask(
            construction.prompt(material),
            partial(construction.read, material=material),
        )
    except NoReplyError as error:
        raise ModelUnavailableError(f"{name} did not answer. {error}") from error
    except BadReplyError as error:
        raise BadReplyError(f"{name} wrote no usable note. {error}") from error
    return Trial(
        name,
        note.speaker,
        one_line(note.content, _CHARACTERS_SHOWN),
        not own,
        answer.value,
        timed.seconds * _NOTE_TO_DESCRIPTION_TIME,
        drafts_left,
    )


class _TimedModel:
    """Counts the model's own time, without the wait for a turn at it."""

    def __init__(self, model: LanguageModel) -> None:
        self.seconds = 0.0
        self._model = model

    def identify(self, task: Task) -> ModelIdentity:
        return self._model.identify(task)

    def chance_of_yes(self, prompt: Prompt, task: Task) -> float:
        return self._model.chance_of_yes(prompt, task)

    def complete(self, prompt: Prompt, task: Task, on_text: OnText | None = None) -> Reply:
        started = time.monotonic()
        try:
            return self._model.complete(prompt, task, on_text)
        finally:
            self.seconds += time.monotonic() - started


def _own_notes(session: Session) -> list[Note]:
    """Notes from all over the vault, or before the first is drafted, turns as notes."""
    if note_ids := note_store.live_ids(session):
        return list(
            note_store.get(session, note_ids[:: len(note_ids) // _TURNS_COMPARED + 1]).values()
        )
    waiting = turn_store.get(
        session, job_queue.next_subjects(session, JobKind.DRAFT, _TURNS_COMPARED)
    )
    return [Note(0, turn.text, turn.speaker, turn.time) for turn in waiting.values()]


def _sample_notes(task: Task) -> list[Note]:
    task.raise_if_cancelled()
    read = read_logs(resource_path("sample") / "history.jsonl", Task())
    first = next(item for item in read if isinstance(item, LoggedConversation))
    return [Note(0, t.text, t.speaker, t.time) for t in first.turns if t.role == "user"]
