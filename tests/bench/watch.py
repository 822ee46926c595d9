"""Time a real `amem watch`: an append to a small log and to a long one, its idle cost, and kills.

python -m tests.bench.watch
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from uuid import uuid4

import psutil

from amem_desktop.errors import EngineStoppedError
from amem_desktop.search.records import SearchOptions
from amem_desktop.service.client import connect, stop_engine

APPENDS, IDLE_FILES, IDLE_SECONDS, KILLS = 9, 10_000, 30, 8


class Log:
    """A coding agent's, which is mostly the output of tools."""

    def __init__(self, path, megabytes):
        self.path, self._last = path, None
        for number in range(max(int(megabytes * 20), 1)):
            self.add("user", f"Look at fault {number} of {path.stem}.")
            self.add("user", [{"type": "tool_result", "content": "line of output\n" * 3300}])
            self.add("assistant", f"Fault {number} of {path.stem} is fixed.")

    def add(self, role, content):
        row = {"type": role, "sessionId": "s", "parentUuid": self._last, "uuid": str(uuid4())}
        self._last = row["uuid"]
        with self.path.open("a") as file:
            file.write(json.dumps(row | {"message": {"role": role, "content": content}}) + "\n")


def engine_process(vault):
    def serves(process):
        with suppress(psutil.Error):
            return any(file.path == str(vault / "vault.duckdb") for file in process.open_files())

    return next(filter(serves, psutil.process_iter()), None)


def wait_until(holds):
    while not holds():
        time.sleep(0.02)


def time_appends(engine, log):
    def is_found():
        hits = engine.search.search(f'"{word}"', 1, SearchOptions()).hits
        return bool(hits)

    seconds = []
    for _ in range(APPENDS):
        time.sleep(1)
        log.add("user", f"Remember {(word := uuid4().hex[:12])} for later.")
        start = time.perf_counter()
        wait_until(is_found)
        seconds.append(time.perf_counter() - start)
    return {"median": round(statistics.median(seconds), 2), "most": round(max(seconds), 2)}


def turns_after_kills(vault, log):
    chance, words = random.Random(0), []
    for _ in range(KILLS):
        wait_until(lambda: engine_process(vault))
        time.sleep(2)
        for _ in range(5):
            words.append(uuid4().hex)
            log.add("user", words[-1])
            time.sleep(chance.uniform(0, 0.3))
        if victim := engine_process(vault):
            victim.kill()
    time.sleep(15)
    with closing(connect(vault)) as engine:
        [own] = (each for each in engine.conversations.listed() if log.path.stem in each.title)
        texts = [turn.text for turn in engine.conversations.read(own.id, 0, None)]
    counts = [texts.count(word) for word in words]
    return {"appended": len(words), "lost": counts.count(0), "doubled": sum(n > 1 for n in counts)}


def main():
    with tempfile.TemporaryDirectory() as scratch:
        vault, folder = Path(scratch).resolve() / "vault", Path(scratch, "logs")
        folder.mkdir()
        small, long = Log(folder / "small.jsonl", 0), Log(folder / "long.jsonl", 100)
        for number in range(IDLE_FILES):
            (other := folder / str(number // 100) / f"{number}.jsonl").parent.mkdir(exist_ok=True)
            other.write_text('{"type": "file-history-snapshot"}\n')
        command = [sys.executable, "-m", "amem_desktop", "--vault", vault, "watch", folder]
        quiet = {"stdout": subprocess.DEVNULL, "env": os.environ | {"AMEM_HOME": scratch}}
        watcher = subprocess.Popen(command, **quiet)
        try:
            with closing(connect(vault)) as engine:
                wait_until(lambda: time.sleep(1) or engine.vault.status().conversations == 2)
                processes = engine_process(vault), psutil.Process(watcher.pid)
                wait_until(lambda: processes[0].cpu_percent(5) < 5)
                before = sum(sum(each.cpu_times()[:2]) for each in processes)
                time.sleep(IDLE_SECONDS)
                used = sum(sum(each.cpu_times()[:2]) for each in processes) - before
                print("idle, % of a core:", round(100 * used / IDLE_SECONDS, 2), flush=True)
                for log in (small, long):
                    megabytes = round(log.path.stat().st_size / 1e6, 1)
                    print(f"seconds, {megabytes} MB:", time_appends(engine, log), flush=True)
            with suppress(EngineStoppedError):
                print("kills:", turns_after_kills(vault, small))
        finally:
            watcher.terminate()
            watcher.wait()
            stop_engine(vault)


if __name__ == "__main__":
    main()
