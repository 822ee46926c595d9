"""Refining against a scripted OpenAI-compatible server, one request at a time and eight.

.venv/bin/python -m tests.bench.parallel [NOTES [SECONDS A REPLY]]
"""

import random
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from amem_desktop.engine.engine import Engine
from amem_desktop.jobs.task import Task
from amem_desktop.vault.settings import ModelChoice
from tests.support.samples import add_turns
from tests.support.scripted_ollama import MODEL, ScriptedOllama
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


def written(engine):
    """Every note and fact, and every link."""
    with engine._vault.read() as session:
        notes = session.rows("SELECT id, content, context, keywords, tags FROM notes_and_facts")
        links = session.rows("SELECT source, target, relation, reason FROM live_links")
    return sorted(notes), sorted(links)


def main(count=48, latency=0.5):
    results = []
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
                f"{report.model_calls / seconds:.2f} requests/s, {report.evolved} evolutions"
            )
            results.append(written(engine))
        server.stop()
    print("The same notes and links." if results[0] == results[1] else "They differ.")


if __name__ == "__main__":
    main(*sys.argv[1:])
