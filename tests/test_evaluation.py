import json

import pytest

from amem_desktop.domain.errors import InvalidRequestError
from amem_desktop.domain.task import Task
from amem_desktop.engine.core import Adapters
from amem_desktop.evaluation.datasets import beam_cases, locomo_cases
from amem_desktop.evaluation.recall import measure_recall
from amem_desktop.evaluation.workbench import Workbench
from tests.support.word_embedder import WordEmbedder


def test_recall_is_the_mean_share_of_evidence_found_and_a_second_run_embeds_no_turn(tmp_path):
    turns = [
        {"dia_id": f"D1:{n}", "speaker": "Ola", "text": f"Shelf {n} holds item{n}"}
        for n in range(1, 31)
    ]
    questions = [
        {"question": "item7", "evidence": ["D1:7"], "category": 4},
        {"question": "item3 item9", "evidence": ["D:1:03; D1:9", "D8:1", "D8:2"], "category": 1},
        {"question": "item5", "evidence": ["D1:5"], "category": 5},
    ]
    sample = {"sample_id": "s", "qa": questions, "conversation": {"session_1": turns}}
    (tmp_path / "locomo.json").write_text(json.dumps([sample]))
    embedded = []

    class Counting(WordEmbedder):
        def embed(self, documents):
            embedded.extend(documents)
            return super().embed(documents)

    for _ in range(2):
        embedded.clear()
        workbench = Workbench(tmp_path / "work", Adapters(Counting), Task())
        default, *_ = measure_recall(
            workbench, locomo_cases(tmp_path / "locomo.json"), ablations=False
        )

        assert (default.questions, default.recall) == (2, 0.75)
        assert default.by_category == {"multi-hop": 0.5, "single-hop": 1.0}
    assert not any("Shelf" in text for (text,) in embedded)


def test_a_beam_chat_loses_its_markers_and_its_evidence_is_flattened(tmp_path):
    (folder := tmp_path / "1").mkdir()
    exchange = [
        {"role": "user", "id": 0, "time_anchor": "March-15-2024", "content": "Plan it ->-> 1,1"},
        {"role": "assistant", "id": 1, "content": "Done"},
    ]
    (folder / "chat.json").write_text(json.dumps([{"batch_number": 1, "turns": [exchange]}]))
    asked = {"knowledge_update": [{"question": "?", "source_chat_ids": {"old": [0], "new": [[1]]}}]}
    (folder / "probing_questions.json").write_text(json.dumps(asked))

    [case] = beam_cases(tmp_path)

    turns = [json.loads(line) for line in case.log.splitlines()]
    assert [(turn["text"], turn["time"][:10]) for turn in turns] == [
        ("Plan it", "2024-03-15"),
        ("Done", "2024-03-15"),
    ]
    assert case.questions[0].evidence == {"0", "1"}


@pytest.mark.parametrize("read", [locomo_cases, beam_cases])
def test_something_else_is_refused_by_name(tmp_path, read):
    (tmp_path / "other.json").write_text('[{"a": 1}]')

    with pytest.raises(InvalidRequestError, match=r"other\.json is not"):
        read(tmp_path / "other.json")
