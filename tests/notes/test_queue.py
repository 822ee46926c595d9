import pytest

from amem_desktop.errors import ModelUnavailableError
from amem_desktop.jobs.progress import QueueState
from amem_desktop.maps.records import View
from amem_desktop.notes.events import Considering
from amem_desktop.vault.events import Changed
from amem_desktop.vault.settings import ModelChoice
from tests.support.samples import add_turns, links_of, note, process, wait_for
from tests.support.scripted_ollama import MODEL, Reply


@pytest.fixture
def events(garden, choice):
    heard = []
    garden.subscribe(choice, heard.append)
    return heard


def refined_in_order(engine):
    entries = reversed(engine.history.activity(100, None))
    return [each.change.cause.note_id for each in entries if each.change.cause.kind == "refine"]


def wait_for_state(engine, state):
    wait_for(lambda: engine.refinement.status().state is state)
    return engine.refinement.status()


def wait_for_refined(engine, count):
    wait_for(lambda: engine.vault.status().refined == count)


def test_process_reports_what_it_did_and_spent(garden, choice):
    report = process(garden, choice)

    assert (report.refined, report.links, report.evolved, report.failed) == (4, 2, 2, 0)
    assert (report.model_calls, report.prompt_tokens, report.output_tokens) == (9, 900, 90)
    assert (report.turns, report.facts) == (4, 2)
    assert garden.vault.status().pending == 0
    assert process(garden, choice).model_calls == 0


def test_links_have_a_relation_and_a_reason_and_point_back_in_time(garden, choice):
    process(garden, choice)

    link = links_of(garden, 2)[4]
    assert (link.source, link.target, link.relation) == (4, 2, "updates")
    assert link.reason == "Violin teacher slow."


def test_nothing_is_refined_until_it_is_asked_for(events, garden, ollama):
    wait_for(lambda: len(garden.maps.graph(View.GRAPH, None).ids) == 4)

    assert ollama.requests == []


def test_the_queue_announces_candidates_links_and_evolutions(events, garden):
    garden.refinement.enqueue(None)

    wait_for(lambda: Considering(4, ()) in events)
    kinds = [event.change.cause.kind for event in events if isinstance(event, Changed)]
    assert kinds == ["refine", "refine", "refine", "evolve", "refine", "evolve"]
    assert Considering(3, (1,)) in events


def test_what_the_user_opens_goes_next(events, garden, ollama):
    ollama.script("construct", first := Reply(held=True))
    garden.refinement.enqueue(None)
    first.reached.wait(30)

    garden.refinement.prioritise([4])
    first.release.set()

    wait_for_refined(garden, 4)
    assert refined_in_order(garden) == [1, 4, 2, 3]


def test_a_draft_is_linked_but_never_evolved(events, garden):
    garden.refinement.enqueue([3])

    wait_for_refined(garden, 1)
    assert links_of(garden, 3)[1].origin == "model"
    assert (note(garden, 1).state, note(garden, 1).context) == ("draft", "")


def test_pause_abandons_the_call_in_progress_and_outlasts_a_restart(
    events, garden, ollama, choice, open_engine
):
    ollama.script("construct", silent := Reply(held=True))
    garden.refinement.enqueue(None)
    silent.reached.wait(30)

    garden.refinement.set_paused(True)

    assert wait_for_state(garden, QueueState.PAUSED).left == 4
    reopened = open_engine()
    reopened.subscribe(choice, events.append)
    assert wait_for_state(reopened, QueueState.PAUSED).left == 4
    reopened.refinement.set_paused(False)
    wait_for_refined(reopened, 4)


def test_emptying_the_queue_leaves_drafts(events, garden, ollama):
    ollama.script("construct", silent := Reply(held=True))
    garden.refinement.enqueue(None)
    silent.reached.wait(30)

    garden.refinement.clear()

    wait_for_state(garden, QueueState.IDLE)
    status = garden.vault.status()
    assert (status.refined, status.queued, status.pending) == (0, 0, 4)


def test_the_queue_waits_for_a_stopped_server_and_then_goes_on(events, garden, ollama):
    ollama.stop()
    garden.refinement.enqueue(None)

    assert "Ollama is not running" in wait_for_state(garden, QueueState.WAITING).reason
    ollama.start()
    wait_for_refined(garden, 4)
    assert garden.vault.status().failed == 0


def test_the_queue_waits_for_a_missing_model(events, garden, ollama):
    installed, ollama.models = ollama.models, []
    garden.refinement.enqueue(None)

    assert f"ollama pull {MODEL}" in wait_for_state(garden, QueueState.WAITING).reason
    ollama.models = installed
    garden.refinement.retry_now()
    wait_for_refined(garden, 4)


@pytest.fixture
def seven_drafts(garden, tmp_path):
    add_turns(
        garden, tmp_path, [("Theo", f"The kiln reached cone {n} overnight.") for n in "678"], "Kiln"
    )


def test_the_queue_pauses_after_five_failures_in_a_row_and_says_why(
    events, garden, ollama, seven_drafts
):
    ollama.script("construct", *[Reply(status=500, error="out of memory")] * 15)
    garden.refinement.enqueue(None)

    paused = wait_for_state(garden, QueueState.PAUSED)

    assert (paused.left, garden.vault.status().failed) == (2, 5)
    assert paused.reason == "5 notes in a row failed. The server reported “out of memory”."
    garden.refinement.set_paused(False)
    wait_for_refined(garden, 2)


def test_process_gives_up_after_five_failures_and_next_time_tries_the_others_first(
    garden, choice, ollama, seven_drafts
):
    ollama.script("construct", *[Reply("?")] * 30)

    first, second = process(garden, choice), process(garden, choice)

    assert (first.failed, first.gave_up, second.failed) == (5, True, 5)
    assert [len(garden.notes.model_calls(n)) > 0 for n in range(1, 8)] == [True] * 7
    assert process(garden, choice).refined == 7


def test_a_success_ends_a_run_of_failures(garden, choice, ollama, seven_drafts):
    ollama.script("construct", *[Reply("?")] * 12, Reply(), *[Reply("?")] * 6)

    report = process(garden, choice)

    assert (report.refined, report.failed, report.gave_up) == (1, 6, False)


def test_process_without_a_server_says_so_and_changes_nothing(garden, choice, ollama):
    ollama.stop()

    with pytest.raises(ModelUnavailableError, match="not running"):
        process(garden, choice)

    assert garden.vault.status().failed == 0


def test_the_queue_and_a_command_never_refine_a_note_twice(events, garden, ollama):
    garden.refinement.enqueue(None)
    process(garden, ModelChoice(host=ollama.host))

    wait_for_refined(garden, 4)
    assert sorted(refined_in_order(garden)) == [1, 2, 3, 4]


def test_continuous_refinement_takes_new_drafts(events, garden, tmp_path):
    garden._vault.update_settings(refine_continuously=True)

    add_turns(garden, tmp_path, [("Theo", "The kiln reached cone six overnight.")], "Pottery")

    wait_for_refined(garden, 5)
