import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial import KDTree

from amem_desktop.arrays import positions_in
from amem_desktop.errors import CancelledError, InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.maps import fit_process
from amem_desktop.maps.records import LayoutChanged, LayoutProgress, LayoutStatus, Level, View
from amem_desktop.notes.records import Description
from amem_desktop.notes.saving import save_notes
from amem_desktop.vault.changes import Actor, Cause, ChangeKind
from amem_desktop.vault.settings import ModelChoice
from tests.support import child_work
from tests.support.samples import add_turns, note, wait_for

SUBJECTS = {
    "kiln": ["clay", "glaze", "bowl", "wheel", "vase"],
    "violin": ["bow", "sonata", "rosin", "recital", "scale"],
    "tomato": ["seedling", "compost", "mildew", "balcony", "trellis"],
}
NOTES = 30
MAP = View.TSNE
REAL_FITTER = fit_process._project_all
INSTANT, ENDLESS = child_work.quick_map, child_work.endless


def turns_about(subjects):
    return [
        ("Mina", f"The {subject} goes with the {first} and the {second}.")
        for subject, words in subjects.items()
        for first, second in combinations(words, 2)
    ]


@pytest.fixture(autouse=True)
def use_fitter(monkeypatch):
    def use(work):
        monkeypatch.setattr(fit_process, "_project_all", work)

    child_work.make_importable(monkeypatch)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    use(INSTANT)
    return use


@pytest.fixture
def processes(monkeypatch):
    started = []

    class Recorded(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    return started


@pytest.fixture
def hobbies(engine, tmp_path):
    """Ten notes on each of three subjects, in that order."""
    for subject, words in SUBJECTS.items():
        add_turns(engine, tmp_path, turns_about({subject: words}), subject)
    return engine


def subscribe(engine):
    events = []
    return events, engine.subscribe(ModelChoice("", ""), events.append)


def finished(engine, view, notes=NOTES):
    def is_done():
        placed = len(engine.maps.graph(view, None).ids)
        status = engine.maps.status(view)
        assert not status.problem
        return placed == notes and status == LayoutStatus(view)

    wait_for(is_done, 840)
    return engine.maps.graph(view, None)


def refitted(engine, view, notes=NOTES):
    engine.maps.refit(view)
    return finished(engine, view, notes)


def stuck(engine):
    engine.maps.graph(MAP, None)
    wait_for(lambda: engine.maps.status(MAP).stage == "Stuck")


def refine(engine, note_ids, tag):
    described = [
        note(engine, i).described_by_model(Description((), (tag(i),), f"It is about {tag(i)}."))
        for i in note_ids
    ]
    with engine._vault.transaction() as transaction:
        save_notes(transaction, Cause(ChangeKind.REFINE, Actor.MODEL, "Refined"), described)


@pytest.mark.timeout(900)  # on a new machine UMAP compiles first, at low priority
@pytest.mark.parametrize("view", [View.UMAP, View.TSNE])
@pytest.mark.real_model
def test_a_real_map_follows_a_quick_one_and_keeps_subjects_apart(hobbies, use_fitter, view):
    use_fitter(REAL_FITTER)
    events, _ = subscribe(hobbies)
    graph = finished(hobbies, View.GRAPH)

    made = finished(hobbies, view)

    statuses = [e.status for e in events if isinstance(e, LayoutProgress) and e.status.view == view]
    assert LayoutStatus(view, quick=True, stage="Arranging notes") in statuses
    assert events.count(LayoutChanged(view)) == 2
    assert not KDTree(made.places.xy).query_pairs(0.7)
    assert (made.places.topic == graph.places.topic).all()
    names = [made.topic_names[topic] for topic in made.places.topic[::10]]
    assert [name.split()[0].lower() for name in names] == list(SUBJECTS)


def test_every_view_shows_the_same_topics(hobbies):
    subscribe(hobbies)
    before = finished(hobbies, MAP)

    hobbies.maps.rename(Level.TOPIC, int(before.places.topic[0]), "Pots")
    graph, made = refitted(hobbies, View.GRAPH), refitted(hobbies, MAP)

    assert (made.places.topic == graph.places.topic).all()
    assert (made.places.subtopic == graph.places.subtopic).all()
    assert (made.topic_names, made.subtopic_names) == (graph.topic_names, graph.subtopic_names)
    assert made.topic_names[made.places.topic[0]] == "Pots"
    assert (made.places.xy != graph.places.xy).any()


def test_no_map_is_made_unless_an_attending_client_asks(hobbies):
    hobbies.maps.graph(MAP, None)
    events, _ = subscribe(hobbies)
    finished(hobbies, View.UMAP)

    assert hobbies.maps.status(MAP) == LayoutStatus(MAP)
    assert LayoutChanged(MAP) not in events


@pytest.mark.parametrize("notes", [0, 1, 2, 5])
def test_a_few_notes_make_a_map_without_a_fit(engine, tmp_path, processes, notes):
    if notes:
        add_turns(engine, tmp_path, turns_about(SUBJECTS)[:notes])
    subscribe(engine)
    finished(engine, View.UMAP, notes)

    made = refitted(engine, View.UMAP, notes)

    assert not KDTree(made.places.xy).query_pairs(0.7)
    assert set(made.places.topic) == set(made.topic_names)
    assert not processes


def test_a_cancelled_fit_is_killed_and_waits_for_a_refit(hobbies, use_fitter, processes):
    use_fitter(ENDLESS)
    subscribe(hobbies)
    stuck(hobbies)

    hobbies.maps.cancel_fit(MAP)

    wait_for(lambda: hobbies.maps.status(MAP) == LayoutStatus(MAP, quick=True))
    hobbies.notes.create("The kiln cracked a vase.")
    wait_for(lambda: len(hobbies.maps.graph(MAP, None).ids) == NOTES + 1)
    assert [process.poll() is None for process in processes] == [False]
    use_fitter(INSTANT)
    assert len(refitted(hobbies, MAP, NOTES + 1).ids) == NOTES + 1


def test_notes_are_placed_and_the_other_map_sketched_during_a_fit(hobbies, use_fitter, processes):
    use_fitter(ENDLESS)
    subscribe(hobbies)
    stuck(hobbies)

    hobbies.notes.create("The kiln cracked a vase.")

    for view in View:
        wait_for(lambda view=view: len(hobbies.maps.graph(view, None).ids) == NOTES + 1)
    assert len(processes) == 1


@pytest.mark.parametrize("ending", ["leave", "close"])
def test_an_unfinished_map_is_resumed(hobbies, open_engine, use_fitter, processes, ending):
    use_fitter(ENDLESS)
    _, leave = subscribe(hobbies)
    stuck(hobbies)

    if ending == "leave":
        leave()
    else:
        hobbies = open_engine()

    wait_for(lambda: hobbies.maps.status(MAP) == LayoutStatus(MAP, quick=True))
    assert processes[0].poll() is not None
    use_fitter(INSTANT)
    subscribe(hobbies)
    finished(hobbies, MAP)
    assert len(processes) == 2


@pytest.mark.parametrize(
    ("work", "reason"), [(child_work.crashing, "exit code 9"), (child_work.failing, "no luck")]
)
def test_a_failed_fit_keeps_the_places_and_says_why(hobbies, use_fitter, work, reason):
    subscribe(hobbies)
    before = finished(hobbies, MAP)
    use_fitter(work)

    hobbies.maps.refit(MAP)

    assert reason in wait_for(lambda: hobbies.maps.status(MAP).problem)
    assert (hobbies.maps.graph(MAP, None).places.xy == before.places.xy).all()
    use_fitter(INSTANT)
    refitted(hobbies, MAP)


@pytest.mark.parametrize("view", [View.GRAPH, MAP])
def test_a_new_note_lands_by_its_neighbours_and_moves_none(hobbies, open_engine, view):
    subscribe(hobbies)
    before = finished(hobbies, view)
    engine = open_engine()
    subscribe(engine)

    engine.notes.create("The violin goes with the rosin.")

    after = finished(engine, view, NOTES + 1)
    assert (after.places.xy[:-1] == before.places.xy).all()
    assert 10 <= KDTree(before.places.xy).query(after.places.xy[-1])[1] < 20
    assert after.places.topic[-1] == before.places.topic[10]


def test_a_map_is_fitted_again_when_an_import_outgrows_it(hobbies, tmp_path):
    subscribe(hobbies)
    finished(hobbies, MAP)

    more = {"kayak": ["paddle", "river", "rapids", "helmet", "portage", "eddy", "hull", "spray"]}
    add_turns(hobbies, tmp_path, turns_about(more), "Boats")

    wait_for(lambda: "kayak" in str(hobbies.maps.graph(MAP, None).topic_names).lower())


@pytest.mark.parametrize("view", [View.GRAPH, MAP])
def test_a_replay_shows_notes_that_left_before_a_refit(hobbies, tmp_path, view):
    add_turns(hobbies, tmp_path, turns_about({"kayak": ["paddle", "river", "hull"]}), "Boats")
    all_there = int(hobbies.history.timeline().seqs[-1])
    hobbies.history.undo()
    hobbies.edits.archive([1])
    subscribe(hobbies)
    finished(hobbies, view, NOTES - 1)

    now = refitted(hobbies, view, NOTES - 1)

    then = hobbies.maps.graph(view, all_there)
    assert len(then.ids) == NOTES + 3
    assert (then.places.xy[positions_in(then.ids, now.ids)] == now.places.xy).all()
    assert not KDTree(then.places.xy).query_pairs(0.5)
    assert then.places.topic[0] == then.places.topic[1]


@pytest.mark.parametrize("view", [View.GRAPH, MAP])
def test_a_given_name_outlasts_a_refit_until_it_is_cleared(hobbies, view):
    events, _ = subscribe(hobbies)
    before = finished(hobbies, view)
    topic = int(before.places.topic[0])
    events.clear()

    hobbies.maps.rename(Level.TOPIC, topic, "  My\n\x00pots ")

    assert LayoutChanged(View.GRAPH) in events
    after = refitted(hobbies, view)
    assert after.topic_names[after.places.topic[0]] == "My pots"
    assert np.abs(after.places.xy - before.places.xy).mean() < 1.5
    hobbies.maps.rename(Level.TOPIC, int(after.places.topic[0]), " ")
    assert hobbies.maps.graph(view, None).topic_names == before.topic_names


def test_naming_a_topic_is_undone_and_redone_across_a_refit(hobbies):
    subscribe(hobbies)
    before = finished(hobbies, View.GRAPH)

    def name():
        graph = hobbies.maps.graph(View.GRAPH, None)
        return graph.topic_names[graph.places.topic[0]]

    own = name()
    for given in ("Pots", "Clay"):
        hobbies.maps.rename(Level.TOPIC, int(before.places.topic[0]), given)
    refitted(hobbies, View.GRAPH)

    assert (hobbies.history.undo(), name()) == ("Named a topic “Clay”", "Pots")
    assert (hobbies.history.undo(), name()) == ("Named a topic “Pots”", own)
    assert (hobbies.history.redo(), name()) == ("Named a topic “Pots”", "Pots")


def test_a_name_is_bounded_and_needs_a_cluster(hobbies):
    subscribe(hobbies)
    finished(hobbies, View.GRAPH)

    hobbies.maps.rename(Level.SUBTOPIC, 0, "x" * 5000)

    assert len(hobbies.maps.graph(View.GRAPH, None).subtopic_names[0]) == 60
    with pytest.raises(InvalidRequestError, match="no longer exists"):
        hobbies.maps.rename(Level.TOPIC, 99, "Nothing")


def test_names_follow_refinement_while_places_and_given_names_stay(hobbies):
    subscribe(hobbies)
    before = finished(hobbies, View.GRAPH)
    kiln, violin = before.places.topic[[0, 10]].tolist()
    hobbies.maps.rename(Level.TOPIC, violin, "Music")

    refine(hobbies, range(1, 11), lambda _: "pottery")

    wait_for(lambda: "pottery" in hobbies.maps.graph(View.GRAPH, None).topic_names[kiln].lower())
    after = hobbies.maps.graph(View.GRAPH, None)
    assert after.topic_names[violin] == "Music"
    assert (after.places.xy == before.places.xy).all()


@pytest.mark.parametrize("helpful", [True, False])
def test_the_comparison_favours_refinement_only_when_it_helps(hobbies, helpful):
    tags = ["pottery", "music", "gardening"]
    refine(hobbies, range(1, 31), lambda i: tags[(i - 1) // 10] if helpful else f"noise{i}")

    compared = hobbies.maps.compare(MAP, Task())

    assert (compared.refined_quality > compared.raw_quality) == helpful
    assert compared.raw.ids.tolist() == compared.refined.ids.tolist() == list(range(1, 31))
    assert (compared.raw.places.topic == compared.refined.places.topic).all()
    assert "pottery" not in str(compared.raw.topic_names).lower()
    assert ("pottery" in str(compared.refined.topic_names).lower()) == helpful


def test_a_comparison_is_kept_until_its_notes_change(hobbies, processes):
    refine(hobbies, range(1, 21), str)

    for _ in range(2):
        hobbies.maps.compare(MAP, Task())
    assert len(processes) == 1
    refine(hobbies, [1], lambda _: "pottery")
    hobbies.maps.compare(MAP, Task())
    assert len(processes) == 2


def test_a_comparison_is_made_again_with_another_embedder(hobbies, processes):
    refine(hobbies, range(1, 21), str)
    hobbies.maps.compare(MAP, Task())

    hobbies.search.use_embedder("multilingual")
    hobbies.maps.compare(MAP, Task())

    assert len(processes) == 2


@pytest.mark.parametrize("refined", [0, 1, 5])
def test_too_few_refined_notes_are_not_scored(hobbies, refined):
    refine(hobbies, range(1, refined + 1), str)

    compared = hobbies.maps.compare(View.UMAP, Task())

    assert len(compared.raw.ids) == len(compared.refined.places.xy) == refined
    assert compared.raw_quality is compared.refined_quality is None


def test_a_comparison_can_be_cancelled(hobbies, use_fitter, processes):
    use_fitter(ENDLESS)
    refine(hobbies, range(1, 21), str)
    task = Task(lambda progress: progress.stage == "Stuck" and task.cancel())

    with pytest.raises(CancelledError):
        hobbies.maps.compare(MAP, task)

    assert processes[0].poll() is not None


def test_the_graph_cannot_be_compared(engine):
    with pytest.raises(InvalidRequestError, match="Only a map"):
        engine.maps.compare(View.GRAPH, Task())


def test_showing_the_graph_loads_no_heavy_library(vault):
    script = f"""
import sys
from pathlib import Path
from amem_desktop.maps.records import View
from amem_desktop.engine.engine import Engine
engine = Engine(Path({str(vault)!r}))
engine.maps.graph(View.GRAPH, None)
engine.close()
print(*{{"igraph", "scipy", "sklearn", "umap"}} & set(sys.modules))
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)

    assert not loaded.stdout.strip()
