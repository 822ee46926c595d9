"""Seeded kills of a process at work on a vault, which is then opened and checked.

.venv/bin/python -m tests.bench.crashes [KILLS] [SEED] [KIND]...
"""

import json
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

from amem_desktop.bench.speed.timing import seconds
from amem_desktop.engine import check, closed_vault
from amem_desktop.engine.engine import Engine
from amem_desktop.erasure.records import Erasure
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import NoteEdit
from amem_desktop.vault.backups import backup_files
from amem_desktop.vault.backups.listing import backup_folder
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.storage.database import Database
from amem_desktop.vault.storage.migrations import MIGRATIONS
from amem_desktop.watching.records import Folder
from tests.bench.parallel import turns
from tests.support.samples import add_turns, process, wait_for
from tests.support.scripted_ollama import MODEL, ScriptedOllama
from tests.support.vault_state import vault_state
from tests.support.word_embedder import STAND_INS

TURNS_AN_IMPORT = 40
OLD_FORMAT = 2
CHATS, TURNS_A_CHAT = 5, 8  # to erase
LONGEST_DELAY = 1.5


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


def watching(engine, vault, choice):
    """An agent writes a log, in half lines. It yields how many turns a client has seen."""
    engine.watching.keep(Folder(str(log_of(vault).parent)))
    engine.subscribe(ModelChoice(), lambda _: None)
    with log_of(vault).open("ab", buffering=0) as log:
        for number in count():
            line = f"{json.dumps(logged(number))}\n".encode()
            for half in (line[:40], line[40:]):
                log.write(half)
                time.sleep(0.06)
            if seen := len(watched_texts(engine)):
                yield seen


def erasing(engine, vault, choice):
    engine.close()
    for number in range(1, CHATS + 1):
        closed_vault.erase(vault, Erasure((number,)), Task())
        yield number
    time.sleep(60)


def log_of(vault):
    (folder := vault.with_name(f"{vault.name} logs")).mkdir(exist_ok=True)
    return folder / "agent.jsonl"


def logged(number):
    message = {"role": ("user", "assistant")[number % 2], "content": f"Step {number} of the work."}
    row = {"type": message["role"], "sessionId": "s", "uuid": f"{number:036}", "message": message}
    return row | {"parentUuid": f"{number - 1:036}" if number else None}


def watched_texts(engine):
    chats = (each.id for each in engine.conversations.listed() if each.id > 1)
    return [turn.text for chat in chats for turn in engine.conversations.read(chat, 0, None)]


def lost_of_watching(engine, vault, acknowledged):
    """The log then goes on, and each of its turns must be taken in once."""
    if len(watched_texts(engine)) < max(acknowledged, default=0):
        return True
    (log := log_of(vault)).touch()
    lines = range(log.read_bytes().count(b"\n") + 2)
    with log.open("ab") as file:
        file.write("".join(f"{json.dumps(logged(n))}\n" for n in lines).encode()[file.tell() :])
    wanted = [logged(number)["message"]["content"] for number in lines]
    engine.watching.keep(Folder(str(log.parent)))
    leave = engine.subscribe(ModelChoice(), lambda _: None)
    wait_for(lambda: wanted[-1] in watched_texts(engine))
    leave()
    return watched_texts(engine) != wanted


def lost_of_erasing(engine, vault, acknowledged):
    """What was erased stays so, in the backup too. Of the rest only the next may be gone."""
    stored = {each.id: each.turns for each in engine.conversations.listed()}
    [backup] = backup_folder(vault).glob("*")
    with backup_files.working_copy(backup, vault) as copy, copy.read() as session:
        check.read_everything(session)
        backed_up = dict(session.rows("SELECT conversation_id, count(*) FROM turns GROUP BY 1"))
    before, after = (
        dict.fromkeys(range(len(acknowledged) + step, CHATS + 1), TURNS_A_CHAT) for step in (1, 2)
    )
    return (stored, backed_up) not in ((before, before), (before, after), (after, after))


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
    "watching": (watching, lost_of_watching),
    "erasing": (erasing, lost_of_erasing),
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


def killed_after(delay, kind, vault, choice):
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
        time.sleep(delay)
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


def run(folder, kills, choice, seed=0, kinds=tuple(WORK)):
    """For each kind of work: the kills, what was acknowledged before them, and the failures."""
    with closing(Engine(folder / "new", STAND_INS)) as engine:
        add_turns(engine, folder, turns(TURNS_AN_IMPORT))
        whole = vault_state(engine)
    with closing(Engine(folder / "several", STAND_INS)) as engine:
        said = turns(CHATS * TURNS_A_CHAT)
        for number in range(CHATS):
            add_turns(engine, folder, said[number::CHATS], f"Chat {number}")
        engine.vault.back_up()
    # The old format has no titles.
    whole["notes"] = {i: replace(note, given_title="") for i, note in whole["notes"].items()}
    write_old_format(folder / "new", folder / "old")
    old, several = (shutil.copytree(folder / e, folder / f"timed {e}") for e in ("old", "several"))
    delays = {
        "migration": seconds(lambda: Engine(old, STAND_INS).close()),
        "erasing": 2 * seconds(lambda: closed_vault.erase(several, Erasure((1,)), Task())),
    }
    chance, tally = random.Random(seed), {kind: Counter() for kind in kinds}
    for number in range(kills):
        kind = kinds[number % len(kinds)]
        migrates = kind == "migration"
        start = {"migration": "old", "erasing": "several"}.get(kind, "new")
        vault = shutil.copytree(folder / start, folder / str(number))
        delay = chance.uniform(0, delays.get(kind, LONGEST_DELAY))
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


def main(kills=1000, seed=0, *kinds):
    server = ScriptedOllama()
    choice = ModelChoice(MODEL, server.host)
    with tempfile.TemporaryDirectory() as folder:
        tally = run(Path(folder), int(kills), choice, int(seed), kinds or tuple(WORK))
    for kind, counts in tally.items():
        print(f"{kind}: {', '.join(f'{number} {name}' for name, number in counts.items())}")
    server.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
