"""Refining against a scripted OpenAI-compatible server, one request at a time and eight.

.venv/bin/python -m tests.bench.parallel [NOTES [SECONDS A REPLY]]
"""

import random
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from amem_desktop.engine.engine import Engine
from amem_desktop.jobs.task import Task
from amem_desktop.vault.changes import ChangeKind
from amem_desktop.vault.settings import ModelChoice
from tests.support.samples import add_turns
from tests.support.scripted_ollama import MODEL, ScriptedOllama, question_of
from tests.support.word_embedder import STAND_INS

TOPICS = ["tomato seedlings balcony", "violin sonata recital", "marathon training shoes"]


def turns(count):
    """Few topics, so that many notes want to evolve the same neighbour."""
    chance = random.Random(0)
    words = ["".join(chance.choices("bdfgklmnprtvz", k=6)) for _ in range(3 * count)]
    return [
        ("Mina", f"The {TOPICS[n % 3]} need {' and '.join(words[3 * n : 3 * n + 3])}.")
        for n in range(count)
    ]


def refine(engine, server, parallel):
    engine.vault.set_settings(replace(engine.vault.settings(), parallel_requests=parallel))
    return engine.refinement.process(None, ModelChoice(MODEL, f"{server.host}/v1"), False, Task())


def overwritten(engine, server, count):
    """Evolutions that were not written from the very version that they replaced."""
    shown = [question_of(request) for request in server.asked("evolve")]
    return [
        new
        for note_id in range(1, count + 1)
        for new, old in pairwise(engine.notes.detail(note_id).versions)
        if new.change.cause.kind is ChangeKind.EVOLVE
        and not any(
            old.note.context in q and new.caused_by.content.split()[-1][:6] in q for q in shown
        )
    ]


def main(count=48, latency=0.5):
    for parallel in (1, 8):
        server = ScriptedOllama()
        server.latency = float(latency)
        with (
            tempfile.TemporaryDirectory() as folder,
            closing(Engine(Path(folder, "vault"), STAND_INS)) as engine,
        ):
            add_turns(engine, Path(folder), turns(int(count)))
            started = time.perf_counter()
            report = refine(engine, server, parallel)
            seconds = time.perf_counter() - started
            print(
                f"{parallel} at a time: {report.refined / seconds:.2f} notes/s, "
                f"{report.model_calls / seconds:.2f} requests/s, {report.evolved} evolutions, "
                f"{len(overwritten(engine, server, int(count)))} overwritten"
            )
        server.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
