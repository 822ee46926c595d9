"""`amem bench import`: how long a large ChatGPT export takes until it can be searched."""

import json
import multiprocessing
import random
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from amem_desktop.cli.shell import JsonOption, print_json, progress_task, say
from amem_desktop.domain.errors import EngineError
from amem_desktop.domain.search import AS_YOU_TYPE
from amem_desktop.domain.task import Task

_TURNS_A_CONVERSATION = 20
_VOCABULARY = 30_000
_MARKER = "needle"  # the last turn's last word, to search for


def import_speed(
    turns: Annotated[
        int, typer.Option(min=_TURNS_A_CONVERSATION, help="How many turns to invent.")
    ] = 40_000,
    words: Annotated[int, typer.Option(min=1, help="The mean number of words in a turn.")] = 150,
    baseline: Annotated[
        bool, typer.Option(help="Also load the file whole with Python's json.")
    ] = True,
    as_json: JsonOption = False,
) -> None:
    """Time an import without embedding, and measure its memory."""
    with tempfile.TemporaryDirectory(prefix="amem-bench-") as scratch, progress_task() as task:
        export = Path(scratch, "conversations.json")
        write_chatgpt_export(export, turns, words, task)
        figures: dict[str, Any] = {"turns": turns, "file_mb": round(export.stat().st_size / 1e6)}
        task.report("Importing")
        figures["seconds"], figures["peak_mb"] = _in_new_process(_import, export)
        if baseline:
            task.report("Loading the file with json")
            figures["json_load_seconds"], figures["json_load_peak_mb"] = _in_new_process(
                _load, export
            )
    if as_json:
        print_json(figures)
        return
    say(f"{turns:,} turns in {figures['file_mb']:,} MB")
    say(f"Stored and searchable  {figures['seconds']} s, at most {figures['peak_mb']} MB")
    if baseline:
        seconds, peak = figures["json_load_seconds"], figures["json_load_peak_mb"]
        say(f"json.load alone        {seconds} s, at most {peak} MB")


def write_chatgpt_export(path: Path, turns: int, words: int, task: Task) -> None:
    """Word frequencies follow Zipf's law, and answers are longer than questions."""
    from amem_desktop.engine.synthetic import invented_word

    chance = random.Random(0)
    ranks = range(1, _VOCABULARY + 1)
    text = chance.choices(
        [*map(invented_word, ranks)], [1 / rank for rank in ranks], k=2_000_000 + 2 * words
    )
    with path.open("w", encoding="utf-8") as file:
        for first in range(0, turns, _TURNS_A_CONVERSATION):
            task.report("Inventing an export", first, turns)
            said = []
            for index in range(first, min(first + _TURNS_A_CONVERSATION, turns)):
                start, length = chance.randrange(2_000_000), round(words * (0.3, 1.7)[index % 2])
                marker = [_MARKER] * (index == turns - 1)
                said.append(" ".join([str(index), *text[start : start + length], *marker]))
            file.write(("," if first else "[") + json.dumps(_conversation(first, said)))
        file.write("]")


def _conversation(first: int, said: list[str]) -> dict[str, object]:
    ids = [f"{first + offset:036}" for offset in range(len(said))]
    mapping = {
        node: {
            "id": node,
            "parent": ids[index - 1] if index else None,
            "children": ids[index + 1 : index + 2],
            "message": {
                "id": node,
                "author": {"role": ("user", "assistant")[index % 2], "name": None, "metadata": {}},
                "create_time": 1.67e9 + 200.0 * (first + index),
                "content": {"content_type": "text", "parts": [text]},
                "status": "finished_successfully",
                "weight": 1.0,
                "metadata": {},
                "recipient": "all",
            },
        }
        for index, (node, text) in enumerate(zip(ids, said, strict=True))
    }
    return {
        "id": f"chat-{first}",
        "title": f"Chat {first}",
        "mapping": mapping,
        "current_node": ids[-1],
    }


def _in_new_process(work: Callable[[Path], None], export: Path) -> tuple[float, int | None]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measured, work, export).result()


def _measured(work: Callable[[Path], None], export: Path) -> tuple[float, int | None]:
    started = time.perf_counter()
    work(export)
    seconds = round(time.perf_counter() - started, 1)
    return seconds, _peak_megabytes()


def _peak_megabytes() -> int | None:
    if sys.platform == "linux":  # where getrusage would count the parent's memory too
        status = Path("/proc/self/status").read_text(encoding="ascii")
        return round(int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6)
    if sys.platform == "darwin":
        import resource

        return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6)
    return None


def _import(export: Path) -> None:
    from amem_desktop.domain.transfer import ImportOptions
    from amem_desktop.engine.engine import Engine

    with closing(Engine(export.with_name("vault"))) as engine:
        engine.logs.import_files([str(export)], ImportOptions(), Task())
        if not engine.search.search(_MARKER, 1, AS_YOU_TYPE).hits:
            raise EngineError("The last turn of the import could not be found.")


def _load(export: Path) -> None:
    with export.open(encoding="utf-8") as file:
        json.load(file)
