"""Build the sample vault from its model-written history, with the app's own pipeline.

    AMEM_MODEL=granite3.3:2b .venv/bin/python packaging/build_sample.py

It needs a running model server, and a minute or two a note without a GPU. Replies are kept in the
work folder, so a later run pays only for the prompts that changed. The episodes are taken over from
the sample as shipped, since playing them takes hours.
"""

import argparse
import lzma
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from amem_desktop.bench.quality.workbench import Workbench
from amem_desktop.bench.speed.waiting import refit_and_wait
from amem_desktop.engine.adapters import Adapters
from amem_desktop.engine.engine import Engine
from amem_desktop.episodes.records import EpisodeImport
from amem_desktop.jobs.task import Task
from amem_desktop.maps.records import View
from amem_desktop.notes.grounding import GroundingText
from amem_desktop.service.api import EngineApi
from amem_desktop.sources.previews import ImportOptions
from amem_desktop.system.files import replacing
from amem_desktop.system.folders import DATABASE_FILE, cache_folder
from amem_desktop.system.resources import resource_path
from amem_desktop.vault.export_records import Secrets
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.storage.database import Database
from amem_desktop.workspace.records import Budget

ARCHIVE = resource_path("sample") / f"{DATABASE_FILE}.xz"


def draft(engine: EngineApi, task: Task) -> None:
    engine.imports.import_files([str(resource_path("sample/history.jsonl"))], ImportOptions(), task)
    engine.drafts.finish(task)


def copy_episodes(engine: EngineApi, scratch: Path, task: Task) -> None:
    (shipped := scratch / "shipped").mkdir()
    (shipped / DATABASE_FILE).write_bytes(lzma.decompress(ARCHIVE.read_bytes()))
    with closing(Engine(shipped)) as old:
        old.episodes.export(log := str(scratch / "Household games.jsonl"), Secrets.KEEP, task)
    engine.episodes.import_files([log], EpisodeImport(), task)
    engine.episodes.index(task)


def refine(engine: EngineApi, task: Task) -> None:
    """What has a line of wrong.txt in it is refused, as if it had failed the app's own checks."""
    choice = ModelChoice.from_environment()
    listed = resource_path("sample/wrong.txt").read_text(encoding="utf-8").splitlines()
    own_check = GroundingText.invented_specific

    def check(source: GroundingText, claim: str) -> str | None:
        return next((words for words in listed if words in claim), None) or own_check(source, claim)

    with patch.object(GroundingText, "invented_specific", check):
        steps = Budget(engine.vault.status().notes, 10**9)  # one for each note
        print(engine.workspace.run(steps, choice, task).sentence)
    engine.refinement.clear()  # or opening the sample would set a model to work
    engine.drafts.finish(task)


def ask(engine: EngineApi, task: Task) -> None:
    """Each line of the file is a question and its follow-ups."""
    choice = ModelChoice.from_environment()
    for line in resource_path("sample/questions.txt").read_text(encoding="utf-8").splitlines():
        questions, follows = line.split(" | "), None
        for question in questions:
            exchange = engine.ask.gather(question, follows, choice, Task())
            if exchange.awaits_model:
                exchange = engine.ask.answer(exchange.id, choice, Task())
            follows = exchange.id
            task.report(f"{question} {exchange.answer}")


def lay_out(engine: EngineApi) -> None:
    leave = engine.subscribe(ModelChoice(), lambda _: None)
    for view in View:
        refit_and_wait(engine, view)
    leave()


def pack(vault: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, closing(Database(vault)) as database:
        database.copy_to(compact := Path(scratch, DATABASE_FILE))
        with replacing(ARCHIVE) as packed:
            packed.write(lzma.compress(compact.read_bytes(), preset=9))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    folder = cache_folder() / "sample-build"
    parser.add_argument("--folder", type=Path, default=folder, help="where replies are kept")
    task = Task(lambda progress: print(progress.stage, progress.done, progress.total, flush=True))
    adapters = Workbench(parser.parse_args().folder, Adapters(), task).adapters
    with tempfile.TemporaryDirectory() as scratch:
        with closing(Engine(vault := Path(scratch, "vault"), adapters)) as engine:
            draft(engine, task)
            copy_episodes(engine, Path(scratch), task)
            refine(engine, task)
            ask(engine, task)
            lay_out(engine)
            if problems := engine.vault.check():
                sys.exit(f"The vault is not sound: {problems}")
        pack(vault)


if __name__ == "__main__":
    main()
