"""The whole path against a real Ollama server. The small model's wording is not asserted."""

from contextlib import closing
from dataclasses import replace
from uuid import uuid4

import ollama

from amem_desktop.ask.records import NOT_IN_HISTORY
from amem_desktop.episodes.games import Tuning
from amem_desktop.episodes.records import Advice, Episode, EpisodeQuery, Step
from amem_desktop.jobs.task import Task
from amem_desktop.service.client import connect
from amem_desktop.vault.settings import JudgeKind
from tests.support.samples import GARDEN, configure, write_log


def test_a_real_model_refines_an_imported_log(real_ollama, real_amem, vault, tmp_path, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", real_ollama.host)
    monkeypatch.setenv("AMEM_MODEL", real_ollama.model)
    real_amem("import", write_log(tmp_path / "log.jsonl", GARDEN))

    [report] = real_amem("process", "--json")

    assert report["refined"] + report["failed"] == 4
    assert report["refined"] >= 3
    assert report["links"] >= 1
    assert min(report["prompt_tokens"], report["output_tokens"]) > 0
    with closing(connect(vault)) as engine:
        details = [engine.notes.detail(note_id) for note_id in (1, 2, 3, 4)]
        assert engine.vault.check() == []
    for detail, subject in zip(details, ["tomato", "sonata"] * 2, strict=True):
        if not detail.failure:
            assert subject in " ".join([detail.note.context, *detail.note.keywords]).lower()
            assert detail.versions[0].model == real_ollama.model
    pairs = {(each.link.source, each.link.target) for d in details for each in d.neighbours}
    assert {frozenset(pair) for pair in pairs} == {frozenset({1, 3}), frozenset({2, 4})}


def test_ollamas_own_openai_api_refines_notes(real_ollama, garden):
    choice = replace(real_ollama, host=f"{real_ollama.host}/v1")

    report = garden.refinement.process(2, choice, False, Task())

    assert report.refined >= 1
    assert min(report.prompt_tokens, report.output_tokens) > 0
    assert not garden.refinement.model_status(choice).remote


def test_a_real_model_is_listed_and_tried(real_ollama, garden):
    survey = garden.models.survey(real_ollama)
    trial = garden.models.try_out(real_ollama, Task())

    assert survey.current == trial.model == real_ollama.model
    assert any(model.size > 10**8 and not model.remote for model in survey.models)
    assert trial.description.context
    assert garden.vault.status().refined == 0


def test_a_real_model_streams_an_answer_and_gives_a_chance_of_yes(real_ollama, garden):
    configure(garden, judge=JudgeKind.LANGUAGE_MODEL)
    gathered = garden.ask.gather("In which city is the recital?", None, real_ollama, Task())
    written = []

    exchange = garden.ask.answer(gathered.id, real_ollama, Task(lambda p: written.append(p.text)))

    assert (gathered.warning, gathered.query.judged) == ("", 5)
    with garden._vault.read() as session:  # the evidence may be just the best of them
        assert len({each for each in session.column("SELECT score FROM cells") if 0 < each < 1}) > 1
    assert exchange.model == real_ollama.model
    assert exchange.answer == NOT_IN_HISTORY or exchange.answer in written[-1]


def test_a_real_fine_tune_lowers_the_held_out_loss_and_advises_through_ollama(real_ollama, engine):
    for thing, place in [("cup", "shelf"), ("coat", "hook"), ("pen", "desk"), ("egg", "fridge")]:
        state = f"You take the {thing}."
        advice = Advice(f"Put the {thing} in the {place}.", (), f"Now: {state}")
        step = Step(f"put {thing} in {place}", advice=advice, plain_action="wait")
        engine.episodes.record(Episode("", (step,), start=state, reward=1))
    tuning = Tuning(f"test-{uuid4().hex[:8]}", "HuggingFaceTB/SmolLM2-135M-Instruct")

    tuned = engine.tuning.tune(tuning, real_ollama, Task())

    try:
        assert (tuned.trained_on, tuned.held_out) == (3, 1)
        assert tuned.loss_after < tuned.loss_before
        configure(engine, strategy_model=tuned.name)
        advice = engine.episodes.advise(EpisodeQuery("You take the mug."), real_ollama, Task())
        assert "mug" in advice.strategy  # which weights converted wrongly would not say
    finally:
        ollama.Client(real_ollama.host, trust_env=False).delete(tuned.name)
