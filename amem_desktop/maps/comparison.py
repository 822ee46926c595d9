"""Map the refined notes twice, by their raw turns and by the model's description, to compare."""

from dataclasses import dataclass

import numpy as np

from amem_desktop.arrays import Floats, Ints, Vectors
from amem_desktop.jobs.scheduler import Scheduler, Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.maps import fit_process, graph_store
from amem_desktop.maps.algorithms.names import name_clusters
from amem_desktop.maps.algorithms.projection import sample_of
from amem_desktop.maps.algorithms.terms import NoteText, Vocabulary
from amem_desktop.maps.records import Comparison, Graph, Level, Places, View
from amem_desktop.notes import note_store
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.records import Note
from amem_desktop.text.keys import Document
from amem_desktop.vault.vault import Vault

MOST_COMPARED = 2000
FEWEST_SCORED = 12
_TEXTS_BETWEEN_PAUSES = 32


@dataclass(frozen=True)
class _Side:
    places: Places
    names: dict[int, str]
    quality: float | None


@dataclass(frozen=True)
class _Result:
    key: int  # a hash of the embedder and all the text that was compared
    raw: _Side
    refined: _Side


class Comparer:
    def __init__(self, vault: Vault, embeddings: Embeddings) -> None:
        self._vault, self._embeddings = vault, embeddings
        self._one_at_a_time = Scheduler()
        self._closing = Task()
        self._last: dict[View, _Result] = {}

    def compare(self, view: View, task: Task) -> Comparison:
        with (
            self._closing.on_cancel(task.cancel),
            self._one_at_a_time.turn(Urgency.BACKGROUND, task),
        ):
            with self._vault.read() as session:
                refined = graph_store.refined_ids(session)
                ids = refined[sample_of(len(refined), MOST_COMPARED)]
                found, turn_texts = (
                    note_store.get(session, ids),
                    graph_store.raw_texts(session, ids),
                )
            pairs = [(turn_texts[i], found[i]) for i in ids.tolist()]
            texts = ((text, note.id, note.embedded_parts) for text, note in pairs)
            key = hash((self._embeddings.space_name, *texts))
            if view not in self._last or self._last[view].key != key:
                self._last[view] = _Result(key, *self._sides(view, pairs, task))
            result = self._last[view]
        return Comparison(
            self._graph(view, ids, result.raw),
            self._graph(view, ids, result.refined),
            result.raw.quality,
            result.refined.quality,
        )

    def close(self) -> None:
        self._closing.cancel()

    def _sides(self, view: View, pairs: list[tuple[str, Note]], task: Task) -> tuple[_Side, _Side]:
        same = np.arange(len(pairs))
        if not pairs:
            nothing = _Side(Places(np.empty((0, 2)), same, same), {}, None)
            return nothing, nothing
        task.report("Reading notes")
        from amem_desktop.maps.algorithms.alignment import renumbered, turned_onto
        from amem_desktop.maps.algorithms.quality import cluster_count, scored_clusters
        from amem_desktop.maps.algorithms.spreading import spread

        vectors = [
            self._vectors([(text,) for text, _ in pairs], task),
            self._vectors([note.embedded_parts for _, note in pairs], task),
        ]
        raw_xy, refined_xy = fit_process.fit(view, vectors, task)
        task.report("Finding clusters")
        count = cluster_count(len(pairs)) if len(pairs) >= FEWEST_SCORED else 1
        (raw, raw_quality), (refined, refined_quality) = (
            scored_clusters(v, count) for v in vectors
        )
        task.raise_if_cancelled()
        raw_texts = [NoteText(text[: graph_store.CHARACTERS_NAMED_BY]) for text, _ in pairs]
        refined_texts = [
            NoteText(f"{text.prose}\n{note.context}", note.keywords + note.tags)
            for text, (_, note) in zip(raw_texts, pairs, strict=True)
        ]
        raw_xy = spread(raw_xy)
        refined_xy = spread(turned_onto(refined_xy, raw_xy, same))
        return (
            self._side(raw_xy, raw, raw_texts, raw_quality),
            self._side(refined_xy, renumbered(refined, raw, same), refined_texts, refined_quality),
        )

    def _side(
        self, xy: Floats, labels: Ints, texts: list[NoteText], quality: float | None
    ) -> _Side:
        with self._vault.read() as session:
            speakers = graph_store.frequent_speakers(session)
        names = name_clusters(labels.tolist(), Vocabulary(texts, speakers))
        return _Side(Places(xy, labels, labels), names, quality)

    def _vectors(self, documents: list[Document], task: Task) -> Vectors:
        """The vectors of the texts. Nearly all are stored, so few need embedding."""
        made = []
        for start in range(0, len(documents), _TEXTS_BETWEEN_PAUSES):
            task.raise_if_cancelled()
            made.append(
                self._embeddings.space().vectors_of(documents[start:][:_TEXTS_BETWEEN_PAUSES])
            )
        return np.concatenate(made)

    def _graph(self, view: View, ids: Ints, side: _Side) -> Graph:
        with self._vault.read() as session:
            return graph_store.placed_at(
                session, view, ids, side.places, dict.fromkeys(Level, side.names)
            )
