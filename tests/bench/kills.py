"""Several client processes write while their engine is killed.

.venv/bin/python -m tests.bench.kills [CLIENTS [WRITES EACH]]
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from amem_desktop.service import endpoint
from amem_desktop.service.client import connect, stop_engine

CLIENT = """
import sys
from amem_desktop import Memory
vault, name, writes = sys.argv[1:]
with Memory(vault, name=name) as memory:
    for n in range(int(writes)):
        print(memory.add(f"{name} wrote {n}").id, f"{name} wrote {n}", flush=True)
"""


def run(vault, clients, writes):
    """What was acknowledged, what is stored, the engines that were killed, and any problems."""
    acknowledged, killed, counter = [], set(), count(1)
    moments = {clients * writes // 3, 2 * clients * writes // 3}

    def client(number):
        command = [sys.executable, "-c", CLIENT, str(vault), f"client{number}", str(writes)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            for line in process.stdout:
                note_id, content = line.strip().split(" ", 1)
                acknowledged.append((int(note_id), content))
                if next(counter) in moments:
                    killed.add(pid := endpoint.find(vault).pid)
                    with suppress(ProcessLookupError):
                        os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))

    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(client, range(clients)))
    with closing(connect(vault)) as engine:
        notes = [engine.notes.detail(n + 1).note for n in range(engine.vault.status().notes)]
        stored = [(note.id, note.content) for note in notes]
        problems = engine.vault.check()
    stop_engine(vault)
    return Counter(acknowledged), Counter(stored), killed, problems


def main(clients=8, writes=500):
    with tempfile.TemporaryDirectory() as folder:
        started = time.monotonic()
        acknowledged, stored, killed, problems = run(Path(folder), int(clients), int(writes))
    print(
        f"{acknowledged.total()} acknowledged, {(acknowledged - stored).total()} lost, "
        f"{(stored - acknowledged).total()} extra, {len(killed)} kills, {len(problems)} problems, "
        f"{time.monotonic() - started:.0f} s"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
