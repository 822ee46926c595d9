"""Seeded kills of a process that is importing, refining, editing, backing up or migrating.

.venv/bin/python -m tests.bench.crashes [KILLS]
"""

import multiprocessing
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from amem_desktop.engine import check
from amem_desktop.engine.engine import Engine
from amem_desktop.notes.records import NoteEdit
from amem_desktop.vault.backups import backup_files
from amem_desktop.vault.backups.listing import backup_folder
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.storage.database import Database
from amem_desktop.vault.storage.migrations import MIGRATIONS
from tests.bench.parallel import turns
from tests.support.samples import add_turns, process
from tests.support.scripted_ollama import MODEL, ScriptedOllama
from tests.support.vault_state import vault_state
from tests.support.word_embedder import STAND_INS

TURNS_AN_IMPORT = 40
OLD_FORMAT = 2


def importing(engine, vault, choice):
    for number in count():
        add_turns(engine, vault.parent, turns(TURNS_AN_IMPORT), f"Chat {number}")
        yield TURNS_AN_IMPORT * (number + 2)


def refining(engine, vault, choice):
    yield from (done for done in count(1) if process(engine, choice, 1).refined)


def editing(engine, vault, choice):
    for number in count():
        engine.edits.edit(1 + number % 5, NoteEdit(content=f"Edit {number}"))
        yield f"Edit {number}"


def backing_up(engine, vault, choice):
    while True:
        yield engine.vault.back_up().name


def lost_of_imports(engine, vault, acknowledged):
    stored = engine.vault.status().turns
    return stored < max(acknowledged, default=0) or stored % TURNS_AN_IMPORT != 0


def lost_of_refining(engine, vault, acknowledged):
    return engine.vault.status().refined < len(acknowledged)


def lost_of_edits(engine, vault, acknowledged):
    versions = (each for i in range(1, 6) for each in engine.notes.detail(i).versions)
    return bool(set(acknowledged) - {each.note.content for each in versions})


def lost_of_backups(engine, vault, acknowledged):
    for path in (stored := list(backup_folder(vault).glob("*"))):
        with backup_files.working_copy(path, vault) as copy, copy.read() as session:
            check.read_everything(session)
            if session.value("SELECT count(*) FROM live_notes") != TURNS_AN_IMPORT:
                return True
    return bool(set(acknowledged) - {path.name for path in stored})


WORK = {
    "import": (importing, lost_of_imports),
    "refinement": (refining, lost_of_refining),
    "editing": (editing, lost_of_edits),
    "backup": (backing_up, lost_of_backups),
    "migration": (None, lost_of_backups),
}


def victim(kind, vault, choice, pipe):
    if kind == "migration":
        pipe.send("begun")
        Engine(vault, STAND_INS)
        pipe.send("too late")
        time.sleep(60)
    engine = Engine(vault, STAND_INS)
    pipe.send("begun")
    for acknowledged in WORK[kind][0](engine, vault, choice):
        pipe.send(acknowledged)


def killed_after(seconds, kind, vault, choice):
    """What it had acknowledged."""
    has_forks = sys.platform != "win32"
    context = multiprocessing.get_context("forkserver" if has_forks else "spawn")
    context.set_forkserver_preload(["tests.bench.parallel", "ollama"])
    ours, theirs = context.Pipe(duplex=False)
    child = context.Process(target=victim, args=(kind, vault, choice, theirs))
    child.start()
    theirs.close()
    said = []
    with ours, suppress(EOFError):
        ours.recv()
        time.sleep(seconds)
        child.kill()
        while True:
            said.append(ours.recv())
    child.join()
    assert child.exitcode not in (0, 1), "it ended by itself"
    return said


def write_old_format(source, vault):
    with (
        closing(Database(source)) as new,
        closing(Database(vault, MIGRATIONS[:OLD_FORMAT])) as old,
        new.read() as reading,
        old.write() as writing,
    ):
        for table in writing.tables():
            columns = ", ".join(writing.table(f"FROM {table}").column_names)
            kept = "key != 'format_version'" if table == "meta" else "true"
            rows = reading.table(f"SELECT {columns} FROM {table} WHERE {kept}")
            writing.run_with(rows, f"INSERT INTO {table} FROM incoming")


def run(folder, kills, choice):
    """For each kind of work: the kills, what was acknowledged before them, and the failures."""
    with closing(Engine(folder / "new", STAND_INS)) as engine:
        add_turns(engine, folder, turns(TURNS_AN_IMPORT))
        whole = vault_state(engine)
    # The old format has no titles.
    whole["notes"] = {i: replace(note, given_title="") for i, note in whole["notes"].items()}
    write_old_format(folder / "new", folder / "old")
    started = time.monotonic()
    Engine(shutil.copytree(folder / "old", folder / "timed"), STAND_INS).close()
    migration_seconds = time.monotonic() - started
    chance, tally = random.Random(0), {kind: Counter() for kind in WORK}
    for number in range(kills):
        kind = list(WORK)[number % len(WORK)]
        migrates = kind == "migration"
        vault = shutil.copytree(folder / ("old" if migrates else "new"), folder / str(number))
        delay = chance.uniform(0, migration_seconds if migrates else 1.5)
        said = killed_after(delay, kind, vault, choice)
        with closing(Engine(vault, STAND_INS)) as engine:
            has_lost = WORK[kind][1](engine, vault, [] if migrates else said)
            tally[kind].update(
                kills=1,
                acknowledged=len(said),
                losses=int(has_lost or (migrates and vault_state(engine) != whole)),
                unsound=int(bool(engine.vault.check())),
            )
        shutil.rmtree(vault)
    return tally


def main(kills=100):
    server = ScriptedOllama()
    with tempfile.TemporaryDirectory() as folder:
        for kind, counts in run(Path(folder), int(kills), ModelChoice(MODEL, server.host)).items():
            print(f"{kind}: {', '.join(f'{number} {name}' for name, number in counts.items())}")
    server.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
