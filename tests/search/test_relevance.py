from operator import attrgetter

import numpy as np
import pytest

from amem_desktop.errors import CancelledError, InvalidRequestError, JudgeUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.records import ItemId, NoteEdit
from amem_desktop.search.records import AS_YOU_TYPE, Rerank
from amem_desktop.search.reranking import score_store
from amem_desktop.search.reranking.records import Mark, Stage
from amem_desktop.vault.settings import (
    ENGLISH_EMBEDDER,
    ENGLISH_JUDGE,
    MULTILINGUAL_JUDGE,
    JudgeKind,
    ModelChoice,
)
from tests.support.samples import (
    GARDEN,
    add_turns,
    ask,
    configure,
    export,
    import_files,
    last_query,
    rerank,
    write_log,
)
from tests.support.scripted_ollama import Reply
from tests.support.word_embedder import WordJudge

SHELVES = [("Mina", f"Shelf row{n % 7} holds jar{n} with glaze{n % 11}.") for n in range(1, 261)]
BY_ID = attrgetter("memory.id.number")
QUERIES = [f"shelf row{n % 7} glaze{n % 5}" for n in range(14)]


@pytest.fixture
def shelves(engine, tmp_path):
    add_turns(engine, tmp_path, SHELVES)
    return engine


def found(result):
    return [hit.id for hit in result.hits]


def cells(engine, query_id):
    placings = engine.relevance.ranking(query_id).placings
    return [(p.memory.id, p.marks, round(p.score, 5)) for p in sorted(placings, key=BY_ID)]


def use_judge(engine, kind):
    configure(engine, judge=kind)


@pytest.mark.parametrize("how", ["earm", "published"])
def test_no_later_query_affects_an_earlier_ranking(shelves, other, tmp_path, how):
    add_turns(other, tmp_path, SHELVES)
    for query in QUERIES[:12]:
        rerank(shelves, query, how), rerank(other, query, how)
    before = cells(shelves, 12)
    for query in QUERIES[:3]:
        rerank(shelves, f"{query} jar5", how)

    assert cells(shelves, 12) == before == cells(other, 12)
    assert {marks for _, marks, _ in before} == {Mark.JUDGED, Mark.ESTIMATED}


def test_a_query_learns_from_exactly_those_before_it(shelves, other, tmp_path):
    add_turns(other, tmp_path, SHELVES)
    for query in QUERIES[:11]:
        rerank(shelves, query), rerank(other, query)
    rerank(other, QUERIES[12])

    rerank(shelves, QUERIES[12]), rerank(shelves, QUERIES[12])
    assert cells(shelves, 13) != cells(other, 12)
    shelves.relevance.forget(12), shelves.relevance.forget(13)
    rerank(shelves, QUERIES[12])

    assert cells(shelves, 14) == cells(other, 12)


def test_the_matrix_survives_a_restart_and_an_archive(shelves, open_engine, other, tmp_path):
    for query in QUERIES[:12]:
        rerank(shelves, query)
    shelves.relevance.correct(2, ItemId.of_turn(250), True)
    matrix = shelves.relevance.matrix(20, None)
    export(shelves, "archive", tmp_path / "all.zip")
    rerank(other, "asked while it was empty")
    import_files(other, tmp_path / "all.zip")
    restarted = open_engine()

    for engine in (restarted, other):
        np.testing.assert_equal(vars(engine.relevance.matrix(20, None)), vars(matrix))
        assert 0 < rerank(engine, QUERIES[1]).judged <= 80
        assert engine.vault.check() == []
    assert cells(restarted, 13) == cells(other, 13)


def test_a_restart_does_not_change_what_comes_next(shelves, open_engine, other, tmp_path):
    add_turns(other, tmp_path, SHELVES)
    for query in QUERIES[:12]:
        rerank(shelves, query), rerank(other, query)
    restarted = open_engine()

    rerank(restarted, QUERIES[12]), rerank(other, QUERIES[12])

    assert cells(restarted, 13) == cells(other, 13)


def test_only_a_reranked_search_adds_a_column_and_full_judges_all(shelves):
    shelves.search.search("shelf", 5, AS_YOU_TYPE)
    assert rerank(shelves, "shelf", "off").judged == rerank(shelves, "  ").judged == 0
    assert shelves.relevance.summary().queries == 0
    for query in QUERIES[:10]:
        rerank(shelves, query)

    assert [rerank(shelves, "shelf", how).judged for how in ("published", "full")] == [80, 200]
    assert len(rerank(shelves, "shelf", k=230).hits) == 230
    summary = shelves.relevance.summary()
    assert (summary.queries, summary.candidates) == (13, 2600)
    assert 0 < summary.checked < summary.judged < 1300


def test_related_questions_stand_side_by_side_and_rankings_follow_their_scores(shelves):
    for query in ("row1 glaze1", "row5 glaze9", "row1 glaze1 shelf", "row5 glaze9 holds"):
        rerank(shelves, query)
    shelves.relevance.judge(
        1, shelves.relevance.ranking(1).placings[-1].memory.id, ModelChoice(), Task()
    )

    matrix, ranking = shelves.relevance.matrix(20, 40), shelves.relevance.ranking(1)

    subjects = [query.text[:4] for query in matrix.queries]
    assert subjects in (["row1"] * 2 + ["row5"] * 2, ["row5"] * 2 + ["row1"] * 2)
    assert subjects[0] in shelves.relevance.memories([matrix.item(0)])[0].text
    shown = [each.overall for each in ranking.placings]
    assert shown == sorted(shown, reverse=True)


def test_a_citation_counts_as_a_high_score_for_later_questions(shelves, other, tmp_path, choice):
    add_turns(other, tmp_path, SHELVES)
    question = "Which shelf in row3 holds glaze4 or clay or sand?"
    [cited] = ask(shelves, question, choice).citations
    rerank(other, question)

    def learnt(engine):
        with engine._vault.read() as session:
            cells = score_store.columns(session, [1])
        return dict(
            zip(item_keys.unpack(cells["key"].to_numpy()), cells[3].to_pylist(), strict=True)
        )

    assert learnt(other)[cited.memory.id] < learnt(shelves)[cited.memory.id] == 0.8


def test_a_correction_changes_later_rankings_for_similar_queries_only(shelves):
    query, unrelated = "shelf row3 glaze4", "jar17 jar59"
    best = found(rerank(shelves, query))[0]
    considered = {item.number for item, *_ in cells(shelves, 1)}
    missed = ItemId.of_turn(min(set(range(1, 261)) - considered))
    before = found(rerank(shelves, unrelated))

    shelves.relevance.correct(1, best, False)
    shelves.relevance.correct(1, missed, True)

    after = found(rerank(shelves, f"the {query}?"))
    assert (after[0], best in after) == (missed, False)
    assert found(rerank(shelves, unrelated)) == before
    assert shelves.relevance.explain(1, missed).placing.marks == Mark.RELEVANT
    shelves.relevance.correct(1, best, None)
    shelves.relevance.correct(1, missed, None)
    assert found(rerank(shelves, query))[0] == best


def test_a_cell_goes_stale_when_its_text_changes_until_it_is_judged_again(garden):
    rerank(garden, "kiln")
    garden.edits.edit(1, NoteEdit(tags=("plants",)))
    assert garden.relevance.explain(1, ItemId.of_turn(1)).placing.marks == Mark.JUDGED

    garden.edits.edit(1, NoteEdit(content="The kiln is cold."))

    assert garden.relevance.explain(1, ItemId.of_turn(1)).placing.marks == Mark.JUDGED | Mark.STALE
    assert (garden.relevance.matrix(1, None).marks & Mark.STALE > 0).sum() == 1
    garden.relevance.judge(1, ItemId.of_turn(1), ModelChoice(), Task())
    placing = garden.relevance.explain(1, ItemId.of_turn(1)).placing
    assert (placing.marks, placing.score) == (Mark.JUDGED, pytest.approx(0.95))


def test_each_stage_that_drops_a_memory_is_named(shelves):
    for query in QUERIES[:11]:
        rerank(shelves, query)
    late = shelves.notes.create("A new shelf")
    best = cells(shelves, 11)[0][0]
    shelves.relevance.correct(11, best, False)
    rerank(shelves, QUERIES[10])

    items = ItemId.of_note(late.id), *map(ItemId.of_turn, range(1, 261, 2))
    stages = [shelves.relevance.explain(11, item).stage for item in items]

    assert stages[0] is Stage.ADDED_LATER
    assert set(stages[1:]) - {Stage.JUDGE} == {Stage.RETRIEVAL, Stage.ESTIMATE, Stage.RANKING}
    assert shelves.relevance.explain(12, best).stage is Stage.CORRECTION


def test_a_korean_question_fills_a_column_with_the_multilingual_judge(garden, tmp_path):
    rerank(garden, "tomato")
    add_turns(garden, tmp_path, [("민아", "다음 달에 부산으로 이사해요")], "이사")

    result = rerank(garden, "부산 이사는 언제야?")

    matrix = garden.relevance.matrix(20, 40)
    assert [query.judge for query in matrix.queries] == [ENGLISH_JUDGE, MULTILINGUAL_JUDGE]
    assert matrix.queries[1].text == "부산 이사는 언제야?"
    assert (matrix.marks[matrix.columns == 1] == Mark.JUDGED).sum() == result.judged == 6
    assert found(result)[0] == ItemId.of_turn(6)
    assert ItemId.of_turn(6) in map(matrix.item, matrix.rows[matrix.columns == 1])
    with pytest.raises(InvalidRequestError, match="cannot be mixed"):
        garden.relevance.judge(1, ItemId.of_turn(6), ModelChoice(), Task())


def test_the_language_model_judges_a_few_by_its_chance_of_yes(shelves, ollama, choice):
    use_judge(shelves, JudgeKind.LANGUAGE_MODEL)

    result = rerank(shelves, "jar17", choice=choice)

    assert result.judged == len(ollama.asked("judge")) == 12
    assert (ItemId.of_turn(17), Mark.JUDGED, round(0.91 / 0.95, 5)) in cells(shelves, 1)
    assert last_query(shelves).judge.startswith(choice.model)
    assert ollama.asked("judge")[0]["options"]["num_predict"] == 1


@pytest.mark.parametrize(
    ("reply", "cause"),
    [(Reply({}), "log-probabilities"), (Reply(status=500, error="busy"), "busy")],
)
def test_a_failing_judge_leaves_the_first_stage_and_says_why(garden, ollama, choice, reply, cause):
    use_judge(garden, JudgeKind.LANGUAGE_MODEL)
    ollama.script("judge", Reply(), reply)

    result = rerank(garden, "violin recital", choice=choice)

    assert (result.judged, cause in result.warning) == (0, True)
    assert found(result) == found(rerank(garden, "violin recital", "off"))
    assert np.isnan(garden.relevance.matrix(1, None).scores).all()


def test_a_cross_encoder_that_cannot_load_does_not_stop_a_search(garden, monkeypatch):
    def refuse(*_):
        raise JudgeUnavailableError("It needs a network.")

    monkeypatch.setattr(WordJudge, "scores", refuse)

    result = rerank(garden, "violin recital")

    assert (result.hits[0].turn.id, result.warning) == (4, "Not reranked. It needs a network.")


def test_a_cancelled_query_leaves_no_column(garden, monkeypatch):
    monkeypatch.setattr(WordJudge, "scores", lambda _, __, ___, task: task.sleep(0))
    task = Task(lambda _: task.cancel())

    with pytest.raises(CancelledError):
        garden.search.rerank("violin", 3, Rerank.EARM, ModelChoice(), task)

    assert garden.relevance.summary().queries == 0


def test_turns_that_were_taken_out_leave_the_matrix(garden):
    rerank(garden, "violin")

    garden.history.undo()

    assert len(garden.relevance.matrix(20, 40).keys) == 0
    assert garden.relevance.ranking(1).placings == rerank(garden, "violin").hits == ()


def test_a_chosen_embedder_stays_and_past_queries_go_with_it(garden, tmp_path):
    rerank(garden, "violin recital")
    garden.relevance.correct(1, ItemId.of_turn(1), True)
    garden.search.use_embedder("multilingual")
    assert found(rerank(garden, "violin recital"))[:2] == [ItemId.of_turn(1), ItemId.of_turn(4)]
    assert garden.vault.check() == []

    garden.search.use_embedder("english")
    add_turns(garden, tmp_path, [("민아", "다음 달에 부산으로 이사해요")], "이사")

    assert garden.vault.settings().embedder == ENGLISH_EMBEDDER
    assert garden.vault.check() == []


def test_a_search_that_cannot_do_its_best_says_so(engine, tmp_path):
    import_files(engine, write_log(tmp_path / "log.jsonl", GARDEN))
    assert "keywords alone" in rerank(engine, "violin").warning
    assert engine.relevance.summary().candidates == 0

    engine.drafts.finish(Task())

    assert rerank(engine, "violin").warning == ""
    assert "multilingual embedder" in rerank(engine, "바이올린").warning
