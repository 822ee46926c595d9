import json
from contextlib import closing
from pathlib import Path

import pytest

from amem_desktop.bench.quality.answers import measure_answers, token_f1
from amem_desktop.bench.quality.bursts import in_bursts
from amem_desktop.bench.quality.datasets import beam_cases, locomo_cases
from amem_desktop.bench.quality.policies import compare_policies
from amem_desktop.bench.quality.rare_words import measure_rare_words
from amem_desktop.bench.quality.recall import measure_recall
from amem_desktop.bench.quality.rewinding import copy_without
from amem_desktop.bench.quality.stages import measure_stages
from amem_desktop.bench.quality.workbench import Workbench
from amem_desktop.bench.quality.workspace import measure_workspace
from amem_desktop.engine.adapters import Adapters
from amem_desktop.engine.engine import Engine
from amem_desktop.episodes.evaluation.modes import paired_interval
from amem_desktop.episodes.evaluation.next_action import measure_next_action
from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import LinkOrigin
from amem_desktop.vault.changes import ChangeKind
from tests.support.episodes import KEY, ROOM, trajectory, write_lines
from tests.support.samples import links_of, note, process, write_log
from tests.support.word_embedder import STAND_INS, WordEmbedder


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
    assert not any(text.startswith("Shelf") for (text,) in embedded)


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


@pytest.fixture
def case(tmp_path):
    turns = [
        {"dia_id": f"D1:{n}", "speaker": "Ola", "text": f"The clay shelf{n} holds a blue item{n}"}
        for n in range(1, 46)
    ]
    questions = [
        {
            "question": f"What is on shelf{n}?",
            "answer": f"Blue item{n}s",
            "evidence": [f"D1:{n}"],
            "category": 4,
        }
        for n in range(1, 46)
    ]
    questions.append({"question": "Who is the dentist?", "evidence": [], "category": 5})
    sample = {"sample_id": "s", "qa": questions, "conversation": {"session_1": turns}}
    (tmp_path / "locomo.json").write_text(json.dumps([sample]))
    return locomo_cases(tmp_path / "locomo.json")[0]


@pytest.mark.parametrize(
    ("answer", "expected", "f1"),
    [("The painted cups!", "painting a cup", 1), ("red van", "red red car", 0.4), ("", "no", 0)],
)
def test_token_f1(answer, expected, f1):
    assert token_f1(answer, expected) == f1


def test_answers_are_scored_and_a_second_run_asks_the_model_nothing(case, tmp_path, ollama, choice):
    for _ in range(2):
        workbench = Workbench(tmp_path / "work", STAND_INS, Task(), choice)
        [score] = measure_answers(workbench, [case], 3, 1, baseline=False)

        assert (score.questions, score.declined, score.wrongly_declined) == (3, 1, 0)
        assert (score.f1, score.unstemmed_f1) == (100, 50)
        assert len(ollama.requests) == 3
        with (tmp_path / "work" / "replies.jsonl").open("a") as journal:
            journal.write('\n{"cut sho')


@pytest.mark.parametrize("from_cosine", [False, True])
def test_policies_are_compared_from_the_41st_question_on(case, tmp_path, from_cosine):
    workbench = Workbench(tmp_path / "work", STAND_INS, Task())

    results = compare_policies(workbench, [case], from_cosine=from_cosine, with_full=True)

    judged = {each.setting: each.judged for each in results}
    guided = [judged.pop(name) for name in ("guided", "guided, without experience")]
    assert list(judged.values()) == [0, 15, 35, 35, 45]
    assert all(0 < each <= 35 for each in guided)
    assert {(each.questions, each.recall) for each in results} == {(5, 1)}


def test_the_stages_of_refinement_are_taken_from_the_history(garden, choice, vault, tmp_path):
    drafts = [note(garden, i) for i in (1, 2, 3, 4)]
    assert process(garden, choice).evolved == 2
    constructed = [garden.notes.detail(i).versions[-2].note for i in (1, 2, 3, 4)]
    garden.close()

    for kinds, notes, origin in (
        ({ChangeKind.EVOLVE}, constructed, LinkOrigin.MODEL),
        ({ChangeKind.EVOLVE, ChangeKind.REFINE}, drafts, LinkOrigin.SIMILARITY),
    ):
        (folder := tmp_path / origin).mkdir()
        copy_without(vault, folder, kinds)
        with closing(Engine(folder, STAND_INS)) as copy:
            assert [note(copy, i) for i in (1, 2, 3, 4)] == notes
            assert (links_of(copy, 1)[3].origin, copy.vault.check()) == (origin, [])


def test_every_stage_is_searched_after_refining_in_parallel(case, tmp_path, choice):
    workbench = Workbench(tmp_path / "work", STAND_INS, Task(), choice)

    results = measure_stages(workbench, [case.sample(3)], 2)

    assert [each.recall for each in results] == [1] * 4
    with workbench.opened(case, "refined") as engine:
        assert engine.vault.status().refined == engine.vault.status().notes > 0
        assert engine.vault.settings().parallel_requests == 2


def test_the_workspace_is_kept_once_and_compared_with_none(case, tmp_path, ollama, choice):
    workbench = Workbench(tmp_path / "work", STAND_INS, Task(), choice)

    result = measure_workspace(workbench, case, 2, 0)

    answering = 110 * len(ollama.asked("answer"))
    assert (result.entries, result.refused) == (12, 0)
    assert result.tokens == 110 * len(ollama.requests) - answering
    assert [(each.questions, each.f1, each.tokens) for each in result.answers] == [
        (2, 100, 110)
    ] * 2


def test_the_recalled_action_is_scored_on_held_out_episodes_beside_the_commonest(tmp_path):
    steps = ("reset", ROOM), ("lift it", KEY), ("unlock it", "Stuck, so push."), ("unlock it", "")
    path = write_lines(tmp_path / "runs.jsonl", *(trajectory(n, 1, *steps) for n in range(5)))

    results = measure_next_action(Workbench(tmp_path, STAND_INS, Task()), Path(path))

    assert [(each.steps, each.accuracy) for each in results] == [(3, 1), (3, 0.667), (3, 1)]


def test_an_interval_is_paired_game_by_game():
    assert paired_interval([0.5, 1.0, 0.25], [0.25, 0.75, 0.0]) == (0.25, 0.25, 0.25)
    assert paired_interval([1, 0], [0, 1]) == (0, -1, 1)


def test_in_bursts_the_evidence_is_the_sentence_with_the_answer(tmp_path):
    turns = [{"dia_id": "D1:1", "speaker": "Ola", "text": "Hi! I fired a bowl. It was celadon."}]
    talk = {"session_1": turns, "session_1_date_time": "1:56 pm on 8 May, 2023"}
    asked = {"question": "Which bowl?", "answer": "celadon", "evidence": ["D1:1"], "category": 4}
    (path := tmp_path / "locomo.json").write_text(
        json.dumps([{"sample_id": "s", "qa": [asked], "conversation": talk}])
    )

    case = in_bursts(locomo_cases(path)[0])

    texts = {line["id"]: line["text"] for line in map(json.loads, case.log.splitlines())}
    assert (len(texts), [texts[i] for i in case.questions[0].evidence]) == (3, ["It was celadon."])


def test_rare_words_are_those_of_one_turn_and_korean_ones_lose_their_particle(tmp_path):
    said = [("Ola", "the kiln glaze"), ("Ola", "the kiln 여행을"), ("Ola", "바다 the")]
    workbench = Workbench(tmp_path / "work", STAND_INS, Task())

    found = measure_rare_words(workbench, write_log(tmp_path / "log.jsonl", said), 10)

    assert (found.words, found.first) == (2, 2)
