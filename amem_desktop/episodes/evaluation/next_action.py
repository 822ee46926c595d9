"""Whether the recalled step has the kind of action that a held-out episode took next."""

import random
import re
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from amem_desktop.bench.quality.recall import means
from amem_desktop.bench.quality.workbench import Workbench
from amem_desktop.engine.engine import Engine
from amem_desktop.episodes.formats.reading import read_episodes
from amem_desktop.episodes.records import Episode, EpisodeQuery, Outcome
from amem_desktop.errors import InvalidRequestError

_HELD_OUT_SHARE = 0.2
_VERB = re.compile(r"[^\s\[(]*")


@dataclass(frozen=True)
class Agreement:
    setting: str
    steps: int
    accuracy: float
    by_kind: dict[str, float]


def kind_of(action: str) -> str:
    """Its verb, such as search, click or think."""
    return "".join(_VERB.findall(action.strip())[:1]).casefold()


def measure_next_action(workbench: Workbench, path: Path) -> list[Agreement]:
    """Successful episodes are both the memory and, held out, the truth."""
    task = workbench.task
    read = [each for each in read_episodes(path, task) if isinstance(each, Episode)]
    won = [e for e in read if e.outcome is Outcome.SUCCESS or (e.reward or 0) >= 1]
    won = [episode for episode in won if len(episode.steps) > 1]
    won = random.Random(0).sample(won, len(won))
    if not (border := round(len(won) * _HELD_OUT_SHARE)):
        raise InvalidRequestError("This takes at least three successful episodes of several steps.")
    held_out, memory = won[:border], won[border:]
    following: dict[str, Counter[str]] = defaultdict(Counter)
    for episode in memory:
        for before, after in pairwise(kind_of(step.action) for step in episode.steps):
            following[before][after] += 1
    overall = sum(following.values(), Counter[str]())
    rows: dict[str, list[tuple[str, float]]] = defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Engine(Path(folder), workbench.adapters)) as engine,
    ):
        for episode in memory:
            engine.episodes.record(episode)
        for done, episode in enumerate(held_out):
            task.report("Recalling", done, len(held_out))
            kinds = [kind_of(step.action) for step in episode.steps]
            for index, (before, true) in enumerate(pairwise(kinds), 1):
                wanted = EpisodeQuery(episode.state(index) or "…", episode.task, k=1)
                guesses = {
                    "recalled step": kind_of(engine.episodes.recall(wanted, task)[0].actions[0]),
                    "most frequent": _commonest(overall),
                    "most frequent after the last": _commonest(following[before] or overall),
                }
                for name, guess in guesses.items():
                    rows[name].append((true, guess == true))
    return [
        Agreement(name, len(found), round(fmean(hit for _, hit in found), 3), means(sorted(found)))
        for name, found in rows.items()
    ]


def _commonest(kinds: Counter[str]) -> str:
    return kinds.most_common(1)[0][0]
