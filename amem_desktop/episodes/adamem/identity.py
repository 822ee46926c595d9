"""Telling an episode that is new from a longer or shorter copy of a known one."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from amem_desktop.episodes.records import Episode, Outcome


def merged(stored: Iterable[Episode], read: Iterable[Episode]) -> tuple[list[Episode], list[int]]:
    """What to store, and the numbers of the stored ones that it replaces. One whose log has grown
    keeps the outcome that it was given."""
    known: dict[int | str, list[Episode]] = defaultdict(list)
    for episode in stored:
        known[episode.id].append(episode)
    new: dict[int, Episode] = {}
    outgrown = []
    for episode in read:
        namesakes = known[episode.id]
        if any(is_part_of(episode, other) for other in namesakes):
            continue
        for part in [other for other in namesakes if is_part_of(other, episode)]:
            namesakes.remove(part)
            new.pop(id(part), None)
            outgrown += [part.number] if part.number else []
            if episode.outcome is Outcome.UNMARKED:
                episode = replace(episode, outcome=part.outcome)
        namesakes.append(episode)
        new[id(episode)] = episode
    return list(new.values()), outgrown


def is_part_of(part: Episode, whole: Episode) -> bool:
    """A log may have been read before its last results, steps or reward were written."""
    is_open = part.reward is None
    return (
        (part.id, part.start) == (whole.id, whole.start)
        # A task may have been stored with the editor's context before it.
        and (part.task.endswith(f"\n{whole.task}") or f"\n{whole.task}".endswith(f"\n{part.task}"))
        and (is_open or part.reward == whole.reward)
        and (
            len(part.steps) == len(whole.steps) or (is_open and len(part.steps) < len(whole.steps))
        )
        and all(
            a.action == b.action and b.observation.startswith(a.observation)
            for a, b in zip(part.steps, whole.steps, strict=False)
        )
    )
