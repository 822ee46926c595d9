"""Build the sample vault from its model-written history, with the app's own pipeline.

    AMEM_MODEL=smollm2:1.7b .venv/bin/python packaging/build_sample.py [--limit N] [--afresh]

It needs a running Ollama, and up to a minute a note without a GPU. It goes on from the sample as
shipped, or from a run that was interrupted.
"""

import argparse
import lzma
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from amem_desktop.bench.speed.waiting import refit_and_wait
from amem_desktop.engine.engine import Engine
from amem_desktop.jobs.task import Task
from amem_desktop.maps.records import View
from amem_desktop.service.api import EngineApi
from amem_desktop.sources.previews import ImportOptions
from amem_desktop.system.files import replacing
from amem_desktop.system.folders import DATABASE_FILE, cache_folder, is_vault
from amem_desktop.system.resources import resource_path
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.storage.database import Database
from amem_desktop.workspace.records import Budget

ARCHIVE = resource_path("sample") / f"{DATABASE_FILE}.xz"


def draft(engine: EngineApi, task: Task) -> None:
    engine.imports.import_files([str(resource_path("sample/history.jsonl"))], ImportOptions(), task)
    engine.drafts.finish(task)


def refine(engine: EngineApi, limit: int | None, task: Task) -> None:
    print(engine.refinement.process(limit, ModelChoice.from_environment(), False, task))
    engine.refinement.clear()  # or opening the sample would set a model to work
    engine.drafts.finish(task)


def ask(engine: EngineApi, task: Task) -> None:
    """Each line of the file is a question and its follow-ups. Those asked already are kept."""
    choice, asked = ModelChoice.from_environment(), {t.question for t in engine.ask.threads(1000)}
    for line in resource_path("sample/questions.txt").read_text(encoding="utf-8").splitlines():
        questions, follows = line.split(" | "), None
        for question in () if questions[0] in asked else questions:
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
    cache = cache_folder()
    parser.add_argument("--folder", type=Path, default=cache / "sample-build", help="where to work")
    parser.add_argument("--limit", type=int, help="refine at most so many more notes")
    parser.add_argument(
        "--afresh", action="store_true", help="do not start from the shipped sample"
    )
    parser.add_argument("--steps", type=int, default=400, help="of the workspace's loop, at most")
    parser.add_argument("--ask-again", action="store_true", help="forget the questions first")
    arguments = parser.parse_args()
    vault: Path = arguments.folder
    if not (is_vault(vault) or arguments.afresh) and ARCHIVE.exists():
        vault.mkdir(parents=True, exist_ok=True)
        (vault / DATABASE_FILE).write_bytes(lzma.decompress(ARCHIVE.read_bytes()))
    task = Task(lambda progress: print(progress.stage, progress.done, progress.total, flush=True))
    with closing(Engine(vault)) as engine:
        draft(engine, task)
        refine(engine, arguments.limit, task)
        if arguments.steps:
            budget = Budget(arguments.steps, 10**9)
            print(engine.workspace.run(budget, ModelChoice.from_environment(), task).sentence)
            engine.drafts.finish(task)
        if arguments.ask_again:
            engine.relevance.forget(None)
        ask(engine, task)
        lay_out(engine)
        if problems := engine.vault.check():
            sys.exit(f"The vault is not sound: {problems}")
    pack(vault)


if __name__ == "__main__":
    main()
