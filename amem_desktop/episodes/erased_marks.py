"""The marks by which an import knows an episode that was erased, or a log that was."""

import hashlib
from collections.abc import Iterator

from amem_desktop.episodes.records import Episode
from amem_desktop.sources.tombstones import SHORTEST_UNIQUE_ID, Marker

_SHORTEST_TELLING_TASK = 20


def left_by(episode: Episode, marker: Marker) -> list[int]:
    name = str(episode.id)
    own = [marker.of_entry(name)] if len(name) >= SHORTEST_UNIQUE_ID else []
    return [marker.of_record(list(_digests(episode))[-1]), *own]


def sought_for(episode: Episode, marker: Marker) -> list[int]:
    """Its log may have grown since, or may have been erased as a conversation."""
    marks, name = list(map(marker.of_record, _digests(episode))), str(episode.id)
    if len(name) >= SHORTEST_UNIQUE_ID:
        return [*marks, marker.of_entry(name), marker.of_entry(name.rpartition(":")[0] or name)]
    is_telling = len(episode.task) >= _SHORTEST_TELLING_TASK
    return [*marks, *[marker.of_text(episode.task)] * is_telling]


def _digests(episode: Episode) -> Iterator[str]:
    """Of the episode up to each of its actions."""
    so_far = hashlib.sha256(repr((episode.id, episode.task, episode.start)).encode())
    for step in episode.steps:
        so_far.update(repr(step.action).encode())
        yield so_far.hexdigest()
        so_far.update(repr(step.observation).encode())
