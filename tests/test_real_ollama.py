"""The whole path against a real Ollama server. The small model's wording is not asserted."""

from contextlib import closing

from amem_desktop.domain.task import Task
from amem_desktop.service.client import connect
from tests.support.samples import GARDEN, write_log


def test_a_real_model_refines_an_imported_log(real_ollama, amem, vault, tmp_path, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", real_ollama.host)
    monkeypatch.setenv("AMEM_MODEL", real_ollama.model)
    amem("import", write_log(tmp_path / "log.jsonl", GARDEN))

    [report] = amem("process", "--json")

    assert report["refined"] + report["failed"] == 4
    assert report["refined"] >= 3
    assert report["links"] >= 1
    assert report["prompt_tokens"] > report["output_tokens"] > 0
    with closing(connect(vault)) as engine:
        details = [engine.notes.detail(note_id) for note_id in (1, 2, 3, 4)]
        assert engine.vault.check() == []
    for detail, subject in zip(details, ["tomato", "sonata"] * 2, strict=True):
        if not detail.failure:
            assert subject in " ".join([detail.note.context, *detail.note.keywords]).lower()
            assert detail.versions[0].model == real_ollama.model
    pairs = {(each.link.source, each.link.target) for d in details for each in d.neighbours}
    assert {frozenset(pair) for pair in pairs} == {frozenset({1, 3}), frozenset({2, 4})}


def test_a_real_model_is_listed_and_tried(real_ollama, garden):
    survey = garden.models.survey(real_ollama)
    trial = garden.models.try_out(real_ollama, Task())

    assert survey.current == trial.model == real_ollama.model
    assert any(model.size > 10**8 and not model.remote for model in survey.models)
    assert trial.description.context
    assert garden.vault.status().refined == 0
