"""`amem eval`: retrieval and answers on public benchmarks, through the app's own engine."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from amem_desktop.cli.bench.workbench import Work, open_workbench, print_parts
from amem_desktop.cli.shell import JsonOption, print_json, say
from amem_desktop.errors import InvalidRequestError
from amem_desktop.search.records import Rerank
from amem_desktop.vault.settings import JudgeKind

if TYPE_CHECKING:
    from amem_desktop.bench.quality.answers import AnswerScore
    from amem_desktop.bench.quality.datasets import Case
    from amem_desktop.bench.quality.recall import Recall

app = typer.Typer(
    help="Measure retrieval, answers and agents on a benchmark. Your vault is not touched, and "
    "a run that is stopped goes on where it was.",
    no_args_is_help=True,
)

Only = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Only this case; may be repeated.")
]
Ablations = Annotated[bool, typer.Option("--ablations", help="Also leave out each signal in turn.")]
Reranking = Annotated[Rerank, typer.Option(help="Also search with this reranking.")]
JudgeOption = Annotated[JudgeKind, typer.Option(help="What scores relevance.")]
Questions = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Only a seeded sample of each case's.")
]


@app.command()
def locomo(
    file: Path,
    only: Only = None,
    questions: Questions = None,
    ablations: Ablations = False,
    rerank: Reranking = Rerank.OFF,
    judge: JudgeOption = JudgeKind.CROSS_ENCODER,
    bursts: Annotated[
        bool, typer.Option("--bursts", help="As one endless chat, with a message a sentence.")
    ] = False,
    work: Work = None,
    as_json: JsonOption = False,
) -> None:
    """Recall@10 on a LoCoMo file."""
    from amem_desktop.bench.quality.bursts import in_bursts
    from amem_desktop.bench.quality.recall import measure_recall

    cases = _sampled([in_bursts(c) if bursts else c for c in _locomo(file, only)], questions)
    with open_workbench(work, judge) as workbench:
        results = measure_recall(workbench, cases, ablations=ablations, rerank=rerank)
    _print_recall(results, as_json)


@app.command()
def beam(
    folder: Path,
    only: Only = None,
    questions: Questions = None,
    ablations: Ablations = False,
    rerank: Reranking = Rerank.OFF,
    judge: JudgeOption = JudgeKind.CROSS_ENCODER,
    work: Work = None,
    as_json: JsonOption = False,
) -> None:
    """Recall@10 on a folder of BEAM chats."""
    from amem_desktop.bench.quality.datasets import beam_cases
    from amem_desktop.bench.quality.recall import measure_recall

    cases = _sampled(_chosen(beam_cases(folder), only), questions)
    with open_workbench(work, judge) as workbench:
        results = measure_recall(workbench, cases, ablations=ablations, rerank=rerank)
    _print_recall(results, as_json)


@app.command()
def words(
    log: Path,
    count: Annotated[int, typer.Option(min=1, help="How many words to try.")] = 300,
    work: Work = None,
    as_json: JsonOption = False,
) -> None:
    """How often a word that only one turn of a log has brings that turn first."""
    from amem_desktop.bench.quality.rare_words import measure_rare_words

    with open_workbench(work) as workbench:
        found = measure_rare_words(workbench, log, count)
    if as_json:
        print_json(vars(found))
    else:
        missed = ", ".join(found.missed) or "none"
        say(f"First for {found.first} of {found.words} words. Missed: {missed}")


@app.command()
def policies(
    data: Annotated[Path, typer.Argument(help="A LoCoMo file, or a folder of BEAM chats.")],
    only: Only = None,
    cosine: Annotated[
        bool, typer.Option("--cosine", help="Take the candidates from A-MEM's cosine.")
    ] = False,
    full: Annotated[bool, typer.Option(help="Also judge all 200 candidates.")] = True,
    work: Work = None,
    as_json: JsonOption = False,
) -> None:
    """Compare the ways to rerank, from each case's 41st question on."""
    from amem_desktop.bench.quality.datasets import beam_cases
    from amem_desktop.bench.quality.policies import compare_policies

    cases = _chosen(beam_cases(data), only) if data.is_dir() else _locomo(data, only)
    with open_workbench(work) as workbench:
        results = compare_policies(workbench, cases, from_cosine=cosine, with_full=full)
    _print_recall(results, as_json)


@app.command()
def stages(
    file: Path,
    only: Only = None,
    parallel: Annotated[int, typer.Option(metavar="N", help="Requests at a time.")] = 1,
    work: Work = None,
    as_json: JsonOption = False,
) -> None:
    """Refine a LoCoMo file with the language model, and give recall after each step of A-MEM."""
    from amem_desktop.bench.quality.stages import measure_stages

    cases = _locomo(file, only)
    with open_workbench(work) as workbench:
        results = measure_stages(workbench, cases, parallel)
    _print_recall(results, as_json)


@app.command()
def answers(
    file: Path,
    only: Only = None,
    questions: Annotated[int, typer.Option(min=2, help="How many that have an answer.")] = 150,
    unanswerable: Annotated[int, typer.Option(min=0, help="How many that have none.")] = 40,
    baseline: Annotated[bool, typer.Option(help="Also answer with a plain prompt.")] = True,
    work: Work = None,
    as_json: JsonOption = False,
) -> None:
    """Answer F1 on a seeded sample of a LoCoMo file's questions."""
    from amem_desktop.bench.quality.answers import measure_answers

    cases = _locomo(file, only)
    with open_workbench(work) as workbench:
        results = measure_answers(workbench, cases, questions, unanswerable, baseline=baseline)
    if as_json:
        print_json({"results": results})
        return
    _print_answers(results)


@app.command()
def workspace(
    file: Path,
    only: Only = None,
    questions: Annotated[int, typer.Option(min=2, help="How many of each case's.")] = 40,
    rounds: Annotated[int, typer.Option(min=0, help="Of refining the strategy.")] = 2,
    every_turn: Annotated[
        bool, typer.Option("--every-turn", help="The loop reads each turn.")
    ] = False,
    work: Work = None,
    as_json: JsonOption = False,
) -> None:
    """Let the model keep a workspace over a LoCoMo file, and answer with it and without."""
    from amem_desktop.bench.quality.workspace import measure_workspace

    cases = _locomo(file, only)
    with open_workbench(work) as workbench:
        results = [
            measure_workspace(workbench, case, questions, rounds, every_turn=every_turn)
            for case in cases
        ]
    if as_json:
        print_json({"results": results})
        return
    for each in results:
        spent = f"{each.steps:,} steps ({each.refused:,} refused) and {each.tokens:,} tokens"
        say(f"{each.case}: {each.entries:,} entries, from {spent}")
        _print_answers(each.answers)
        for version in each.strategies:
            say(f"{version.verdict}\n    {version.text}")


@app.command()
def updates(work: Work = None, as_json: JsonOption = False) -> None:
    """See whether the workspace and Ask follow twenty facts that change, and no others."""
    from amem_desktop.bench.quality.updates import measure_look_alikes, measure_updates

    with open_workbench(work) as workbench:
        results, look_alikes = measure_updates(workbench), measure_look_alikes(workbench)
    if as_json:
        print_json({"results": results, "look_alikes": look_alikes})
        return
    for each in results:
        say(f"{'Yes' if each.succeeded else 'No '}  {each.change}")
        say(f"     {' '.join(each.entries)} Answer: {each.answer}")
    say(f"{sum(each.succeeded for each in results)} of {len(results)} succeeded.")
    wrong = [each for each in look_alikes if each.replaced]
    say(f"{len(wrong)} of {len(look_alikes)} similar facts were wrongly marked as replaced.")
    for pair in wrong:
        say(f"     {pair.first} {pair.second}")


def _print_answers(results: list["AnswerScore"]) -> None:
    for each in results:
        say(
            f"{each.setting}: F1 {each.f1} ± {each.standard_error} on {each.questions:,} questions "
            f"({each.unstemmed_f1} unstemmed; {each.wrongly_declined:.0%} declined; "
            f"{each.tokens:,} tokens each)"
        )
        if each.declined is not None:
            say(f"    declined {each.declined:.0%} of {each.unanswerable:,} with no answer")
        print_parts(each.by_category, each.by_case)


def _locomo(file: Path, only: list[str] | None) -> list["Case"]:
    from amem_desktop.bench.quality.datasets import locomo_cases

    return _chosen(locomo_cases(file), only)


def _chosen(cases: list["Case"], only: list[str] | None) -> list["Case"]:
    names = [case.name for case in cases]
    if unknown := set(only or ()) - set(names):
        raise InvalidRequestError(f"There is no case {min(unknown)}; there are {', '.join(names)}.")
    return [case for case in cases if not only or case.name in only]


def _sampled(cases: list["Case"], count: int | None) -> list["Case"]:
    return cases if count is None else [case.sample(count) for case in cases]


def _print_recall(results: list["Recall"], as_json: bool) -> None:
    if as_json:
        print_json({"results": results})
        return
    if not results:
        say("No case has enough questions with evidence.")
    for each in results:
        judged = f", {each.judged:g} pairs judged for each" if each.judged else ""
        say(f"{each.recall:.3f}  {each.setting} ({each.questions:,} questions{judged})")
        print_parts(each.by_category, each.by_case)
