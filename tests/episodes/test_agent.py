import json
import threading
from dataclasses import replace

import pytest

from amem_desktop.bench.quality.workbench import Workbench
from amem_desktop.episodes.evaluation.tuning import measure_tuning
from amem_desktop.episodes.games import Fold, Game, Tuned, Tuning
from amem_desktop.episodes.records import Agent, EpisodeQuery, Mode, Outcome, Trigger
from amem_desktop.episodes.tuning import trainer
from amem_desktop.episodes.tuning.operations import Tuner
from amem_desktop.errors import CancelledError, InvalidRequestError, MissingExtraError
from amem_desktop.jobs.task import Task
from amem_desktop.vault.export_records import Secrets
from tests.support import child_work
from tests.support.episodes import LOST, ROOM, WON, add_episodes, play_safe
from tests.support.samples import configure
from tests.support.scripted_ollama import Reply, question_of
from tests.support.word_embedder import STAND_INS


@pytest.fixture
def seasoned(engine, tmp_path):
    add_episodes(engine, tmp_path, WON, LOST)
    return engine


def act(action="kick desk", advice=False):
    return Reply({"action": action, "advice": advice})


def strategies_shown(ollama):
    return [question_of(each).partition("Strategy: ")[2] for each in ollama.asked("act")]


def helped(engine, ollama, choice):
    """HIGH asks at both steps. Only at the second does the strategy change its mind."""
    ollama.script("act", act("lift painting", True), Reply(), act("kick desk", True), Reply())
    return play_safe(engine, choice, Mode.HIGH)


def test_without_memory_nothing_is_recalled(seasoned, ollama, choice):
    episode = play_safe(seasoned, choice, Mode.NONE, steps=3)

    assert (episode.outcome, len(episode.steps), episode.tokens) == (Outcome.FAILURE, 3, 330)
    assert not any("Worked" in question_of(each) for each in ollama.requests)


def test_static_retrieval_shows_what_it_found_at_the_start_at_every_step(seasoned, ollama, choice):
    ollama.script("act", act("lift painting"), act("unlock safe"))

    episode = play_safe(seasoned, choice, Mode.STATIC)

    assert [bool(step.advice) for step in episode.steps] == [True, False]
    assert not ollama.asked("advise")
    for request in ollama.asked("act"):
        assert question_of(request).endswith("it did: lift painting, unlock safe")


def test_high_discards_its_strategy_after_the_step(seasoned, ollama, choice):
    ollama.script("act", act(advice=True), Reply(), act())

    first, second = play_safe(seasoned, choice, Mode.HIGH, steps=2).steps

    assert strategies_shown(ollama) == ["", "Do lift painting", ""]
    assert (first.plain_action, first.action) == ("kick desk", "lift painting")
    assert (second.strategy, second.advice) == ("", None)


def test_low_keeps_its_strategy_until_it_asks_for_another(seasoned, ollama, choice):
    ollama.script("act", act(), act("lift painting"), act(advice=True))
    ollama.script("advise", Reply({"strategy": "Search the study."}))

    episode = play_safe(seasoned, choice, Mode.LOW, compares=False)

    assert strategies_shown(ollama) == [*["Search the study."] * 3, "Do unlock safe"]
    assert [step.trigger for step in episode.steps] == [Trigger.START, None, Trigger.ASKED]
    assert episode.outcome is Outcome.SUCCESS


def test_low_refreshes_when_it_repeats_itself_and_comparing_is_free(seasoned, ollama, choice):
    ollama.script(
        "advise", Reply({"strategy": "Do kick desk"}), Reply({"strategy": "lift painting"})
    )

    steps = play_safe(seasoned, choice, Mode.LOW, steps=3).steps

    assert [step.trigger for step in steps] == [Trigger.START, None, Trigger.STUCK]
    assert [step.action for step in steps] == ["kick desk", "kick desk", "lift painting"]
    assert "Possible: lift painting, unlock safe" in question_of(ollama.asked("act")[-1])
    assert [step.tokens for step in steps] == [220, 110, 220]


def test_an_impossible_action_is_asked_again_and_a_bad_strategy_is_done_without(
    seasoned, ollama, choice
):
    ollama.script("advise", Reply("no"), Reply({"strategy": " "}))
    ollama.script("act", act("fly away"))

    [step] = play_safe(seasoned, choice, Mode.LOW, steps=1).steps

    assert (step.action, step.advice) == ("kick desk", None)


def test_the_filter_drops_failed_episodes_and_unchanged_actions(seasoned, ollama, choice, tmp_path):
    won = seasoned.episodes.record(helped(seasoned, ollama, choice))
    seasoned.episodes.record(replace(won, id="", outcome=Outcome.FAILURE))
    assert [bool(step.advice) for step in won.steps] == [True, True]

    assert seasoned.tuning.export(str(tmp_path / "steps.jsonl"), Secrets.KEEP).count == 1

    *asked, target = json.loads((tmp_path / "steps.jsonl").read_text())["messages"]
    assert asked == ollama.asked("advise")[1]["messages"]
    assert target == {"role": "assistant", "content": '{"strategy":"Do unlock safe"}'}


def test_the_chosen_strategist_writes_strategies_and_does_not_act(seasoned, ollama, choice):
    ollama.models.append({"name": "tuned:latest", "size": 1})
    configure(seasoned, strategy_model="tuned")

    helped(seasoned, ollama, choice)

    assert {each["model"] for each in ollama.asked("advise")} == {"tuned:latest"}
    assert {each["model"] for each in ollama.asked("act")} == {choice.model}


def test_a_tuned_adviser_is_compared_with_the_untuned_and_trained_once(
    tmp_path, ollama, choice, monkeypatch
):
    trained = []

    def tune(_, tuning, *__):
        trained.append(tuning.name)
        ollama.models.append({"name": f"{tuning.name}:latest", "size": 1})
        return Tuned(tuning.name, 2, 1, 0.9, 0.7, "cpu")

    monkeypatch.setattr(Tuner, "tune", tune)
    ollama.models.append({"name": "base:latest", "size": 1})
    game = Game("coin", "numLocations=1,includeDoors=0,numDistractorItems=0", Fold.TEST)

    for _ in range(2):
        workbench = Workbench(tmp_path / "work", STAND_INS, Task(), choice)
        score = measure_tuning(workbench, game, "base", practice=2, count=2, most_steps=2, memory=2)

        assert (score.untuned.games, score.tuned.games, score.training.trained_on) == (2, 2, 2)
        assert score.tuned.gains[0].success == (0, 0, 0)
    [name] = trained
    advisers = dict.fromkeys(each["model"] for each in ollama.asked("advise"))
    assert [*advisers] == [choice.model, "base:latest", f"{name}:latest"]


def test_real_games_are_studied_and_played_and_wins_join_the_memory(engine, ollama, choice):
    game = Game("coin", "numLocations=1,includeDoors=0,numDistractorItems=0")
    assert engine.games.study(game, 3, Task()).successful == 3
    assert engine.episodes.get(1).steps[-1].action == "take coin"

    reports = []
    task = Task(reports.append)
    played = engine.games.run(Agent(Mode.LOW), replace(game, fold=Fold.TEST), 2, choice, task)

    assert reports[-1].stage.startswith("Playing")
    assert [each.outcome for each in played] == [Outcome.SUCCESS] * 2
    recalled = engine.episodes.recall(EpisodeQuery(played[1].start, k=9), Task())
    assert {each.id for each in played} < {each.episode_id for each in recalled}


def test_a_game_says_when_java_is_missing(engine, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(MissingExtraError, match="needs Java"):
        engine.games.study(Game(), 1, Task())
    with pytest.raises(InvalidRequestError, match="no game chess"):
        engine.games.study(Game("chess"), 1, Task())


def test_tuning_needs_steps_never_replaces_a_model_and_can_be_cancelled(
    seasoned, ollama, choice, monkeypatch
):
    won = seasoned.episodes.record(helped(seasoned, ollama, choice))
    with pytest.raises(InvalidRequestError, match="at least two"):
        seasoned.tuning.tune(Tuning(), choice, Task())
    last = replace(won.steps[1], advice=replace(won.steps[1].advice, prompt=ROOM))
    seasoned.episodes.record(replace(won, id="", steps=(last,)))
    with pytest.raises(InvalidRequestError, match="already"):
        seasoned.tuning.tune(Tuning("scripted"), choice, Task())

    child_work.make_importable(monkeypatch)
    monkeypatch.setattr(trainer, "_train", child_work.endless)
    task = Task(lambda _: threading.Thread(target=task.cancel).start())
    with pytest.raises(CancelledError):
        seasoned.tuning.tune(Tuning(), choice, task)


def test_a_tested_agent_never_recalls_a_win_of_the_same_game(seasoned, ollama, choice):
    won = seasoned.episodes.record(helped(seasoned, ollama, choice))

    for is_tested, expected in ((False, {7, won.id}), (True, {7})):
        [step] = play_safe(seasoned, choice, Mode.STATIC, steps=1, is_tested=is_tested).steps
        assert {each.episode_id for each in step.advice.sources} == expected
