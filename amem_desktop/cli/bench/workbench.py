"""What the `amem eval` commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from amem_desktop.cli.shell import progress_task, say
from amem_desktop.system.folders import cache_folder
from amem_desktop.vault.settings import JudgeKind, ModelChoice

if TYPE_CHECKING:
    from amem_desktop.bench.quality.workbench import Workbench

Work = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", help="Where vaults and scores are kept. Default: the user's cache."
    ),
]


@contextmanager
def open_workbench(
    work: Path | None, judge: JudgeKind = JudgeKind.CROSS_ENCODER
) -> Iterator["Workbench"]:
    from amem_desktop.bench.quality.workbench import Workbench
    from amem_desktop.engine.adapters import Adapters

    with progress_task() as task:
        folder = work or cache_folder() / "evaluation"
        yield Workbench(folder, Adapters(), task, ModelChoice.from_environment(), judge)


def print_parts(*groups: dict[str, float]) -> None:
    for parts in groups:
        say(f"    {', '.join(f'{name} {value:.2f}' for name, value in parts.items())}")
