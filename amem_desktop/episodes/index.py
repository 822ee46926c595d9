"""One entry for each step of an episode, keyed by the state in which it was taken."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from amem_desktop.arrays import Ints
from amem_desktop.episodes import episode_store, same_log
from amem_desktop.episodes.records import Episode, EpisodeQuery, Experience, Outcome
from amem_desktop.jobs.scheduler import Scheduler, Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.indexes.vector_space import VectorSpace
from amem_desktop.text.keys import document_key
from amem_desktop.text.record_texts import map_texts
from amem_desktop.text.strings import one_line
from amem_desktop.vault.secrets.masking import VaultSecrets
from amem_desktop.vault.vault import Vault

_TASK_WEIGHT = 0.25
_TASK_CHARACTERS = 1000
_TEXTS_A_BATCH, _EPISODES_A_BATCH = 32, 50
_MOST_ACTIONS = 12


@dataclass(frozen=True)
class _Entries:
    steps: Ints
    state_rows: Ints
    task_row: int
    start_key: int


class StepIndex:
    """The vectors are the vault's, so this is rebuilt without embedding anything twice."""

    def __init__(self, vault: Vault, embeddings: Embeddings, secrets: VaultSecrets) -> None:
        self._vault, self._embeddings, self._secrets = vault, embeddings, secrets
        self._one_at_a_time = Scheduler()
        self._space: VectorSpace | None = None
        self._entries: dict[int, _Entries] = {}

    def catch_up(
        self, outcome: Outcome, task: Task
    ) -> tuple[VectorSpace | None, dict[int, _Entries]]:
        """The entries of the episodes with that outcome, by their number."""
        with self._one_at_a_time.turn(Urgency.INTERACTIVE, task):
            with self._vault.read() as session:
                wanted = [
                    n for n, found in episode_store.outcomes(session).items() if found is outcome
                ]
            if not wanted:
                return None, {}
            if unseen := [number for number in wanted if number not in self._entries]:
                self._embeddings.follow_language(e.state(0)[:200] for e in self._read(unseen[:50]))
            if (space := self._embeddings.space()) is not self._space:
                self._space, self._entries = space, {}
            missing = [number for number in wanted if number not in self._entries]
            for start in range(0, len(missing), _EPISODES_A_BATCH):
                task.report("Indexing episodes", start, len(missing))
                self._add(self._read(missing[start : start + _EPISODES_A_BATCH]), space, task)
            return space, {n: self._entries[n] for n in wanted if n in self._entries}

    def nearest(
        self, wanted: EpisodeQuery, outcome: Outcome, task: Task, *, for_agent: bool
    ) -> list[Experience]:
        space, entries = self.catch_up(outcome, task)
        if for_agent:
            with self._vault.read() as session:
                hidden = same_log.hidden(session)
            entries = {number: each for number, each in entries.items() if number not in hidden}
        avoided = document_key((wanted.other_than,)) if wanted.other_than else None
        entries = {n: e for n, e in entries.items() if len(e.steps) and e.start_key != avoided}
        if space is None or not entries:
            return []
        texts = wanted.state, wanted.task[:_TASK_CHARACTERS] or wanted.state
        by_state, by_task = space.cosines(space.embedder.embed([(text,) for text in texts]))
        best = {}
        for number, each in entries.items():
            cosines = by_state[each.state_rows]
            likeness = by_task[each.task_row] if each.task_row >= 0 else cosines.max()
            score = (1 - _TASK_WEIGHT) * cosines.max() + _TASK_WEIGHT * likeness
            best[number] = round(float(score), 4), int(each.steps[cosines.argmax()])
        top = sorted(best, key=lambda number: -best[number][0])[: wanted.k]
        found = {episode.number: episode for episode in self._read(top)}
        if for_agent:  # mask first: shortening could cut off the words that mark a secret
            found = map_texts(self._secrets.masker(), found)
        return [_experience(found[number], *best[number]) for number in top if number in found]

    def _read(self, numbers: list[int]) -> list[Episode]:
        with self._vault.read() as session:
            return list(episode_store.get(session, numbers))

    def _add(self, new: list[Episode], space: VectorSpace, task: Task) -> None:
        states = {episode.number: dict(_states(episode)) for episode in new}
        tasks = {episode.number: episode.task[:_TASK_CHARACTERS].strip() for episode in new}
        texts = {*tasks.values(), *(text for each in states.values() for text in each.values())}
        by_length = sorted(texts - {""}, key=lambda text: (len(text), text))  # less padding
        for start in range(0, len(by_length), _TEXTS_A_BATCH):
            task.raise_if_cancelled()
            space.vectors_of([(text,) for text in by_length[start : start + _TEXTS_A_BATCH]])
        for episode in new:
            by_step = states[episode.number]
            keys = [document_key((text,)) for text in (tasks[episode.number], *by_step.values())]
            rows = space.rows_of(np.array(keys, np.int64))
            steps, start_key = np.array(list(by_step), np.int64), document_key((episode.start,))
            self._entries[episode.number] = _Entries(steps, rows[1:], rows[0], start_key)


def _states(episode: Episode) -> Iterator[tuple[int, str]]:
    """Each step's state. A first step that only showed the task is left out."""
    for index, step in enumerate(episode.steps):
        is_opener = index == 0 and not episode.start and step.observation == episode.task
        if not is_opener and (state := episode.state(index)):
            yield index, state


def _experience(episode: Episode, score: float, step: int) -> Experience:
    return Experience(
        episode.id,
        step,
        score,
        episode.number,
        episode.task[:_TASK_CHARACTERS],
        episode.state(step),
        tuple(one_line(each.action, 300) for each in episode.steps[step : step + _MOST_ACTIONS]),
        episode.outcome is Outcome.SUCCESS,
    )
