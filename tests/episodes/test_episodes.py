import pytest

from amem_desktop.episodes.records import EpisodeImport, EpisodeQuery, Mode, Outcome
from amem_desktop.errors import InvalidRequestError, UnreadableLogError
from amem_desktop.jobs.task import Task
from amem_desktop.sources.previews import ImportOptions
from amem_desktop.vault.export_records import ExportFormat, Secrets
from amem_desktop.vault.settings import MULTILINGUAL_EMBEDDER
from tests.support.episodes import KEY, LOST, ROOM, WON, add_episodes, play_safe, trajectory
from tests.support.scripted_ollama import question_of


@pytest.fixture
def seasoned(engine, tmp_path):
    add_episodes(engine, tmp_path, WON, LOST)
    return engine


def recall(engine, state, **options):
    return engine.episodes.recall(EpisodeQuery(state, **options), Task())


def outcomes(engine):
    return {each.id: each.outcome for each in engine.episodes.briefs()}


def test_a_state_recalls_the_step_that_followed_it_and_the_rest(seasoned):
    [at_start], [with_key] = recall(seasoned, ROOM), recall(seasoned, KEY)

    assert (at_start.episode_id, at_start.step) == (7, 1)
    assert at_start.actions == ("lift painting", "unlock safe")
    assert (with_key.step, with_key.actions) == (2, ("unlock safe",))


def test_the_task_decides_between_equal_states(engine, tmp_path):
    def task_line(name):
        return trajectory(name, 1, ("reset", f"Fetch {name}"), ("look", ROOM), (f"take {name}", ""))

    add_episodes(engine, tmp_path, task_line("ink"), task_line("paper"))

    for name in ("ink", "paper"):
        assert recall(engine, ROOM, task=f"Fetch {name}")[0].actions == (f"take {name}",)


def test_failures_come_only_when_asked_for_and_as_warnings(seasoned, ollama, choice):
    plain = seasoned.episodes.advise(EpisodeQuery(ROOM), choice, Task())
    warned = seasoned.episodes.advise(EpisodeQuery(ROOM, with_failures=True), choice, Task())

    assert (plain.strategy, len(plain.sources)) == ("Do lift painting", 1)
    assert [(s.episode_id, s.succeeded) for s in warned.sources] == [(7, True), ("rash", False)]
    first, second = map(question_of, ollama.asked("advise"))
    assert "burn painting" not in first
    assert "Failed: " in next(line for line in second.split("\n") if "burn painting" in line)


def test_advice_without_experience_says_so_and_asks_no_model(engine, ollama, choice):
    assert recall(engine, ROOM) == []
    with pytest.raises(InvalidRequestError, match="no successful episode"):
        engine.episodes.advise(EpisodeQuery(ROOM), choice, Task())
    assert not ollama.requests


def test_the_threshold_and_the_given_outcome_decide_success(engine, tmp_path):
    unknown = trajectory("open", None, ("look", ROOM))

    add_episodes(engine, tmp_path, LOST, unknown, threshold=0.5, outcome=Outcome.FAILURE)

    assert outcomes(engine) == {"rash": Outcome.SUCCESS, "open": Outcome.FAILURE}


def test_importing_again_adds_only_what_is_new_even_under_a_known_id(seasoned, tmp_path):
    namesake = trajectory(7, 1, ("reset", "Another study."), ("sit", "You sit."))

    receipt = add_episodes(seasoned, tmp_path, WON, LOST, namesake, namesake)

    assert (receipt.added, receipt.duplicates) == (1, 3)


def test_a_log_that_has_grown_replaces_its_episode_and_keeps_the_mark(engine, tmp_path):
    add_episodes(engine, tmp_path, trajectory("a", None, ("look", "")))
    engine.episodes.mark([1], Outcome.SUCCESS)

    add_episodes(engine, tmp_path, trajectory("a", None, ("look", ROOM), ("sit", "")))

    [brief] = engine.episodes.briefs()
    assert (brief.steps, brief.outcome) == (2, Outcome.SUCCESS)


def test_imports_marks_and_removals_are_undone_and_redone(seasoned):
    states = [{}, outcomes(seasoned)]
    seasoned.episodes.mark([1, 2], Outcome.SUCCESS)
    states.append(outcomes(seasoned))
    assert len(recall(seasoned, ROOM)) == 2
    seasoned.episodes.remove([1])
    states.append(outcomes(seasoned))
    assert [each.episode_id for each in recall(seasoned, ROOM)] == ["rash"]

    for expected in reversed(states[:-1]):
        seasoned.history.undo()
        assert outcomes(seasoned) == expected
    for expected in states[1:]:
        seasoned.history.redo()
        assert outcomes(seasoned) == expected
    assert seasoned.vault.check() == []


def test_episodes_outlast_a_restart_an_export_and_an_archive(
    seasoned, open_engine, other, tmp_path, choice
):
    run = seasoned.episodes.record(play_safe(seasoned, choice, Mode.LOW))
    engine, path = open_engine(), str(tmp_path / "out.jsonl")
    assert engine.episodes.get(run.number) == run

    engine.exports.write(
        ExportFormat.ARCHIVE, str(tmp_path / "all.zip"), None, Secrets.KEEP, Task()
    )
    other.imports.import_files([str(tmp_path / "all.zip")], ImportOptions(), Task())
    assert other.episodes.get(run.number) == run

    engine.episodes.export(path, Secrets.KEEP, Task())
    engine.episodes.remove([1, 2, 3])
    engine.episodes.import_files([path], EpisodeImport(), Task())
    assert engine.episodes.get(6).steps == run.steps
    assert outcomes(engine) == outcomes(other)


def test_a_file_without_episodes_changes_nothing(engine, tmp_path):
    with pytest.raises(UnreadableLogError, match="line 1: it has no steps"):
        add_episodes(engine, tmp_path, {"id": 1, "steps": []}, {"id": 2, "steps": "none"})
    assert engine.history.activity(5, None) == []


def test_copies_of_a_log_at_any_stage_and_in_any_order_make_one_episode(engine, tmp_path):
    waiting = trajectory("a", None, ("look", ""), ("sit", ""))
    short = trajectory("a", None, ("look", ROOM))
    whole = trajectory("a", 1, ("look", ROOM), ("sit", "You sit."))

    for records in ([waiting], [short, whole, waiting], [short]):
        add_episodes(engine, tmp_path, *records)

    [brief] = engine.episodes.briefs()
    assert engine.episodes.get(brief.number).steps[1].observation == "You sit."
    assert brief.outcome is Outcome.SUCCESS


def test_a_new_threshold_applies_to_what_is_there_but_a_plain_import_keeps_marks(
    seasoned, tmp_path
):
    assert add_episodes(seasoned, tmp_path, WON, LOST, threshold=0.5).marked == 1
    assert add_episodes(seasoned, tmp_path, WON, LOST).marked == 0
    assert set(outcomes(seasoned).values()) == {Outcome.SUCCESS}


def test_an_episode_with_no_state_is_not_recalled(engine, tmp_path):
    add_episodes(engine, tmp_path, trajectory(1, 1, ("act", "seen")))
    assert recall(engine, ROOM) == []


def test_korean_episodes_bring_the_multilingual_embedder(garden, tmp_path):
    add_episodes(garden, tmp_path, trajectory(1, 1, ("reset", "금고를 열어 주세요"), ("열기", "")))
    assert recall(garden, "금고")[0].actions == ("열기",)
    assert garden.vault.settings().embedder == MULTILINGUAL_EMBEDDER


def test_an_episode_that_was_stored_with_the_editors_context_is_not_stored_again(engine, tmp_path):
    episode = WON | {"id": "979e1e3e-61ee-5936-984d-dcd6b102c50b:1"}
    add_episodes(engine, tmp_path, episode | {"task": "# Context\n## My request:\nOpen it"})

    assert add_episodes(engine, tmp_path, episode | {"task": "Open it"}).added == 0
