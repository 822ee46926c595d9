"""Name the topics and subtopics from a sample of their notes."""

from typing import TypeAlias

import numpy as np

from amem_desktop.arrays import Ints
from amem_desktop.maps import graph_store
from amem_desktop.maps.algorithms.names import name_clusters
from amem_desktop.maps.algorithms.terms import NoteText, Vocabulary
from amem_desktop.maps.records import Level, Places
from amem_desktop.vault.storage.database import Database

Names: TypeAlias = dict[Level, dict[int, str]]

_NOTES_READ = 12_000
_FEWEST_READ_A_CLUSTER = 2, 6  # of thousands of clusters, and of fewer


def cluster_names(database: Database, ids: Ints, where: Places) -> Names:
    sample = _sample(where.subtopic, _NOTES_READ)
    with database.read() as session:
        texts = graph_store.naming_texts(session, ids[sample])
        speakers = graph_store.frequent_speakers(session)
    read = (texts.get(note_id, NoteText("")) for note_id in ids[sample].tolist())
    vocabulary = Vocabulary(read, speakers)
    topic, subtopic = where.topic[sample], where.subtopic[sample]
    topics = name_clusters(topic.tolist(), vocabulary)
    # Only a subtopic that is the whole of its topic may share that one's name.
    divided = [name for each, name in topics.items() if np.ptp(subtopic[topic == each])]
    subtopics = name_clusters(subtopic.tolist(), vocabulary, taken=divided)
    return {Level.TOPIC: topics, Level.SUBTOPIC: subtopics}


def _sample(clusters: Ints, size: int) -> Ints:
    """About so many positions, with some from even the smallest cluster."""
    shuffled = np.random.default_rng(0).permutation(len(clusters))
    grouped = shuffled[np.argsort(clusters[shuffled], kind="stable")]
    rank = np.arange(len(grouped)) - np.searchsorted(clusters[grouped], clusters[grouped])
    each = np.clip(size // max(len(np.unique(clusters)), 1), *_FEWEST_READ_A_CLUSTER)
    return np.union1d(shuffled[:size], grouped[rank < each])
