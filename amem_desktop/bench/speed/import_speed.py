"""How long a large ChatGPT export takes until it can be searched."""

from contextlib import closing
from functools import partial
from pathlib import Path

from amem_desktop.bench.speed import baselines
from amem_desktop.bench.speed.invented_export import LAST_WORD, write_chatgpt_export
from amem_desktop.bench.speed.timing import in_new_process
from amem_desktop.engine.engine import Engine
from amem_desktop.errors import EngineError
from amem_desktop.jobs.task import Task
from amem_desktop.search.records import AS_YOU_TYPE
from amem_desktop.sources.previews import ImportOptions


def measure_import(
    folder: Path, turns: int, words: int, task: Task, *, baseline: bool
) -> dict[str, float | None]:
    export = folder / "conversations.json"
    write_chatgpt_export(export, turns, words, task)
    figures: dict[str, float | None] = {
        "turns": turns,
        "file_mb": round(export.stat().st_size / 1e6),
    }
    task.report("Importing")
    figures["seconds"], figures["peak_mb"] = in_new_process(
        partial(import_export, export, folder / "vault")
    )
    if baseline:
        task.report("Loading the file with json")
        figures["json_load_seconds"], figures["json_load_peak_mb"] = in_new_process(
            partial(baselines.load_json, export)
        )
    return figures


def import_export(export: Path, vault: Path) -> None:
    with closing(Engine(vault)) as engine:
        engine.imports.import_files([str(export)], ImportOptions(), Task())
        if not engine.search.search(LAST_WORD, 1, AS_YOU_TYPE).hits:
            raise EngineError("The last turn of the import could not be found.")
