"""`amem eval`: retrieval on public benchmarks, through the app's own import and search."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from amem_desktop.cli.shell import JsonOption, print_json, progress_task, say
from amem_desktop.domain.errors import InvalidRequestError

if TYPE_CHECKING:
    from amem_desktop.evaluation.datasets import Case

app = typer.Typer(
    help="Measure retrieval on a benchmark. Your vault is not touched.", no_args_is_help=True
)

Only = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Only this case; may be repeated.")
]
Ablations = Annotated[bool, typer.Option("--ablations", help="Also leave out each signal in turn.")]
Work = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", help="Where the cases' vaults are kept. Default: the user's cache."
    ),
]


@app.command()
def locomo(
    file: Path,
    only: Only = None,
    ablations: Ablations = False,
    work: Work = None,
    as_json: JsonOption = False,
) -> None:
    """Recall@10 on a LoCoMo file."""
    from amem_desktop.evaluation.datasets import locomo_cases

    _evaluate(locomo_cases(file), only, ablations, work, as_json)


@app.command()
def beam(
    folder: Path,
    only: Only = None,
    ablations: Ablations = False,
    work: Work = None,
    as_json: JsonOption = False,
) -> None:
    """Recall@10 on a folder of BEAM chats."""
    from amem_desktop.evaluation.datasets import beam_cases

    _evaluate(beam_cases(folder), only, ablations, work, as_json)


def _evaluate(
    cases: list["Case"], only: list[str] | None, ablations: bool, work: Path | None, as_json: bool
) -> None:
    import platformdirs

    from amem_desktop.engine.core import Adapters
    from amem_desktop.evaluation.recall import measure_recall
    from amem_desktop.evaluation.workbench import Workbench

    names = [case.name for case in cases]
    if unknown := set(only or ()) - set(names):
        raise InvalidRequestError(f"There is no case {min(unknown)}; there are {', '.join(names)}.")
    folder = work or platformdirs.user_cache_path("amem-desktop") / "evaluation"
    with progress_task() as task:
        chosen = [case for case in cases if not only or case.name in only]
        results = measure_recall(Workbench(folder, Adapters(), task), chosen, ablations=ablations)
    if as_json:
        print_json({"results": results})
        return
    for result in results:
        say(f"{result.setting:<20}{result.recall:.3f}  ({result.questions:,} questions)")
        for parts in (result.by_category, result.by_case):
            say(f"    {', '.join(f'{name} {share:.2f}' for name, share in parts.items())}")
