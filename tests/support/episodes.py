"""A tiny game, and episodes of it."""

import json
from functools import partial

from amem_desktop.episodes.records import Agent, EpisodeImport, Situation, play
from amem_desktop.jobs.task import Task

TASK = "Open the safe."
ROOM = "You are in a study with a desk, a painting and a locked safe."
KEY = "Behind the painting hangs a small brass key, which you take along."


class Safe:
    """Lifting the painting gives the key, and then the safe opens."""

    def reset(self):
        self.has_key = False
        return self._seen(ROOM)

    def step(self, action):
        if action == "unlock safe" and self.has_key:
            return Situation("It swings open.", TASK, score=1, done=True)
        if action == "lift painting" and not self.has_key:
            self.has_key = True
            return self._seen(KEY)
        return self._seen("Nothing happens.")

    def _seen(self, text):
        return Situation(
            text, TASK, ("kick desk", "lift painting", "unlock safe"), self.has_key / 2
        )


def trajectory(name, reward, *pairs):
    steps = [{"action": action, "observation": seen} for action, seen in pairs]
    return {"id": name, "reward": reward, "steps": steps}


WON = trajectory(7, 1, ("reset", ROOM), ("lift painting", KEY), ("unlock safe", "It swings open."))
LOST = trajectory("rash", 0.5, ("reset", ROOM), ("burn painting", "The study is on fire."))


def write_lines(path, *records):
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records), encoding="utf-8")
    return str(path)


def add_episodes(engine, folder, *records, **options):
    path = write_lines(folder / "episodes.jsonl", *records)
    return engine.episodes.import_files([path], EpisodeImport(**options), Task())


def play_safe(engine, choice, mode, steps=6, **options):
    decide = partial(engine.games.decide, Agent(mode, **options), choice=choice, task=Task())
    return play(Safe(), decide, steps)
