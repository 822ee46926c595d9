"""Build the sample vault from its model-written history, with the app's own pipeline.

    AMEM_MODEL=smollm2:1.7b .venv/bin/python packaging/build_sample.py [FOLDER]

It needs a running Ollama and takes about an hour on two cores. The vault is built in FOLDER
(default: the user's cache), so a run that was interrupted goes on where it stopped.
"""

import lzma
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import platformdirs

from amem_desktop.domain.api import EngineApi
from amem_desktop.domain.files import replacing
from amem_desktop.domain.folders import DATABASE_FILE
from amem_desktop.domain.graph import View
from amem_desktop.domain.resources import resource_path
from amem_desktop.domain.settings import ModelChoice
from amem_desktop.domain.task import Task
from amem_desktop.domain.transfer import ImportOptions
from amem_desktop.engine.engine import Engine
from amem_desktop.store.database import Database


def refine(engine: EngineApi) -> None:
    task = Task(lambda progress: print(progress.stage, progress.done, progress.total, flush=True))
    engine.logs.import_files([str(resource_path("sample/history.jsonl"))], ImportOptions(), task)
    print(engine.refinement.process(None, ModelChoice.from_environment(), False, task))
    engine.drafts.finish(task)


def lay_out(engine: EngineApi) -> None:
    leave = engine.attend(ModelChoice(), lambda _: None)
    for view in View:
        engine.atlas.refit(view)
        while (status := engine.atlas.status(view)).stage:
            time.sleep(0.5)
        if status.problem or status.quick:
            sys.exit(f"The {view} layout failed. {status.problem}")
    leave()


def pack(vault: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, closing(Database(vault)) as database:
        database.copy_to(compact := Path(scratch, DATABASE_FILE))
        with replacing(resource_path("sample") / f"{DATABASE_FILE}.xz") as packed:
            packed.write(lzma.compress(compact.read_bytes(), preset=9))


def main(folder: str = "") -> None:
    vault = Path(folder or platformdirs.user_cache_path("amem-desktop") / "sample-build")
    with closing(Engine(vault)) as engine:
        refine(engine)
        lay_out(engine)
        if problems := engine.vault.check():
            sys.exit(f"The vault is not sound: {problems}")
    pack(vault)


if __name__ == "__main__":
    main(*sys.argv[1:2])
