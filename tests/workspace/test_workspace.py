from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from amem_desktop.errors import CancelledError, InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import Citation, ItemId, NoteEdit
from amem_desktop.search.records import AS_YOU_TYPE, SearchOptions
from amem_desktop.workspace.records import Budget, Ending, Flaw, Tool
from tests.support.samples import GARDEN, KILN, add_chat, add_turns, import_files, write_log
from tests.support.scripted_ollama import Reply, action, question_of

OLD, NEW = "Mina's kiln budget is $100.", "Mina's kiln budget is $150."
BUDGET = [
    ("Mina", "Hello again. My kiln budget is $100."),
    ("Theo", "My violin teacher assigned a slow Bach sonata."),
    ("Mina", "I raised the kiln budget to $150."),
    ("Theo", "The recital hall's door code is QX-4471."),
]


@pytest.fixture
def run(engine, ollama, choice):
    """Takes exactly these actions, and returns their steps."""

    def take(*actions):
        ollama.script("workspace", *actions)
        engine.workspace.run(Budget(steps=len(actions), every_turn=True), choice, Task())
        return engine.workspace.steps(len(actions), None)[::-1]

    return take


@pytest.fixture
def budget(engine, tmp_path, run):
    """One entry with the old budget; the turn that changes it is next."""
    add_turns(engine, tmp_path, BUDGET)
    run(action("add", OLD, section="Plans"), action("skip"))
    return engine


def entries(engine):
    return [entry.content for entry in engine.workspace.overview().entries]


def entry_id(engine, index=0):
    return engine.workspace.overview().entries[index].id


def offered(request):
    return request["format"]["properties"]["tool"]["enum"]


def test_a_changed_fact_replaces_the_old_one_which_is_kept_as_out_of_date(budget, run, ollama):
    [first] = budget.workspace.overview().entries
    assert (first.section, first.citations) == ("plans", (Citation(1, "My kiln budget is $100."),))

    run(action("replace", NEW, "A"))

    assert "The message may change entry A." in question_of(ollama.asked("workspace")[-1])
    detail = budget.notes.detail(entry_id(budget))
    old, new = detail.facts
    assert (old.text, old.is_current, old.replaced_by) == (OLD, False, new.id)
    assert (old.subject, old.time[:10], old.held_until[:10]) == ("Mina", "2025-03-01", "2025-03-03")
    assert (new.text, new.is_current, new.source) == (NEW, True, Citation(3, BUDGET[2][1]))
    assert budget.notes.detail(1).facts == (old,)
    budget.drafts.finish(Task())
    assert budget.vault.check() == []
    budget.history.revert(detail.versions[0].change.seq, None)
    assert budget.workspace.overview().entries == (first,)


def test_a_fact_is_retired_and_a_replaced_one_made_current_again(budget, run):
    old = entry_id(budget)
    run(action("replace", NEW, "A"))

    budget.edits.set_fact_holds(entry_id(budget), False)
    assert entries(budget) == []
    budget.edits.set_fact_holds(old, True)
    assert entries(budget) == [OLD]
    budget.history.undo()
    budget.history.undo()
    assert entries(budget) == [NEW]
    budget.edits.archive([entry_id(budget)])
    assert entries(budget) == []
    with pytest.raises(InvalidRequestError, match="not a fact"):
        budget.edits.set_fact_holds(1, False)


def test_a_fact_that_matches_brings_up_the_turn_that_it_cites(budget):
    budget.edits.edit(entry_id(budget), NoteEdit(content="Mina's furnace allowance is $100."))

    [hit] = budget.search.search("furnace", 1, SearchOptions()).hits

    assert (hit.id, hit.note.id) == (ItemId.of_turn(1), 1)


def test_an_agent_is_not_given_a_replaced_fact(budget, run):
    run(action("replace", NEW, "A"))
    budget.sharing.share("log.jsonl", True)

    listed = [note.content for note in budget.agents.latest(99, None, None)]

    assert (NEW in listed, OLD in listed) == (True, False)


def test_adding_a_changed_fact_is_refused_with_advice(budget, run, ollama):
    steps = run(action("add", NEW), action("replace", NEW, "A"))

    assert "replace it" in steps[0].feedback
    assert steps[0].feedback in question_of(ollama.asked("workspace")[-1])
    assert "add" not in offered(ollama.asked("workspace")[-1])
    assert entries(budget) == [NEW]


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (action("add", "Mina owns a sailing boat."), "No message says that"),
        (action("add", "Mina raised the kiln budget to $15."), "“15”"),
        (action("add", "Mina raised the kiln budget in Paris."), "“Paris”"),
        (action("add", "Theo raised the kiln budget to $150."), "“Theo”"),
        (action("replace", NEW, "F"), "not shown"),
        (action("add", ""), "says nothing"),
        (action("record", "kiln budget to $510"), "exactly those words"),
        (action("replace", "Mina raised $150.", "A"), "about something else"),
        (action("replace", NEW), "Name the entry"),
        (action("refine", "Mina's kiln budget is $900.", "A"), "do not say that"),
        (action("refine", "Mina has a kiln budget.", "A"), "loses"),
        (action("finish"), "not offered"),
        (Reply("{"), "not valid JSON"),
    ],
)
def test_what_was_never_said_is_not_written(budget, run, attempt, reason):
    before = budget.workspace.overview()

    [step] = run(attempt)

    assert (step.succeeded, reason in step.feedback) == (False, True), step.feedback
    assert budget.workspace.overview() == before


def test_an_exact_fact_keeps_its_words(budget, run):
    run(action("skip"), action("record", "door  code is QX-4471"))

    fact = budget.workspace.overview().entries[1]
    assert (fact.section, fact.citations) == ("exact facts", (Citation(4, "door code is QX-4471"),))


def test_entries_are_shown_refined_and_merged(engine, tmp_path, run):
    add_turns(engine, tmp_path, GARDEN)
    pots, mildew = (
        "Mina's tomato seedlings sit in clay pots.",
        "Mina's tomato seedlings caught mildew.",
    )
    reworded = "Mina's tomato seedlings sit in small clay pots."
    merged = "Mina's tomato seedlings in small clay pots caught mildew."
    run(action("add", pots), action("skip"), action("add", mildew), action("skip"))

    shown = action("workspace", "tomato")
    run(shown, action("refine", reworded, "A"), shown, action("merge", merged, "AB"))

    [entry] = engine.workspace.overview().entries
    assert (entry.content, [each.turn_id for each in entry.citations]) == (merged, [1, 3])
    assert engine.notes.detail(engine.notes.archived()[0]).note.content == reworded


def test_only_what_a_message_or_the_review_speaks_against_is_archived(budget, run):
    run(action("skip"), action("skip"))

    steps = run(action("workspace", "kiln"), action("archive", "", "A"))
    assert (steps[1].succeeded, entries(budget)) == (False, [OLD])
    steps = run(action("review"), action("archive", "", "A"))
    assert ("stale" in steps[0].feedback, entries(budget)) == (True, [])


def test_the_transcript_is_read_by_manifest_sql_and_search(budget, run, ollama):
    steps = run(
        action("manifest"),
        action("sql", "SELECT id FROM turns WHERE text LIKE '%violin%'"),
        action("add", "Theo's violin teacher assigned a Bach sonata."),
        action("sql", "DROP TABLE turns"),
        action("search", "hello"),
        action("skip"),
    )

    assert "Garden | 4 | 2025-03-04" in steps[0].feedback
    assert [step.succeeded for step in steps] == [True, True, True, False, True, True]
    assert budget.workspace.overview().entries[1].citations[0].turn_id == 2
    assert "Message: Mina: Hello again." in question_of(ollama.asked("workspace")[-1])


def test_a_self_test_passes_or_shows_what_is_missing(budget, run, ollama):
    run(action("skip"), action("skip"))

    steps = run(
        action("test", "What is the kiln budget?"),
        action("test", "Which sonata?"),
        action("finish"),
    )

    assert [step.succeeded for step in steps[:2]] == [True, False]
    assert "Bach sonata" in question_of(ollama.asked("workspace")[-1])
    assert budget.workspace.steps(9, Tool.TEST) == steps[1::-1]


def test_the_review_finds_each_flaw_and_changes_nothing(budget, run, tmp_path):
    assert [(f.flaw, f.turn_id) for f in budget.workspace.review(Task())] == [(Flaw.STALE, 3)]
    run(action("skip"), action("record", "door code is QX-4471"))
    budget.edits.edit(entry_id(budget, 1), NoteEdit(content="The violin teacher charges $40."))
    add_turns(budget, tmp_path, [("Theo", "The violin teacher charges $55.")], "Lessons")
    run(action("add", "The violin teacher charges $55."))
    flaws = [[finding.flaw for finding in budget.workspace.review(Task())]]
    budget.edits.edit(entry_id(budget, 1), NoteEdit(content="A violin teacher charges $55."))
    before = budget.history.activity(1, None)

    flaws.append([finding.flaw for finding in budget.workspace.review(Task())])

    assert flaws == [[Flaw.CONTRADICTION, Flaw.STALE], [Flaw.DUPLICATE, Flaw.STALE]]
    assert budget.history.activity(1, None) == before


def test_an_entry_follows_its_sources_out_of_the_vault_and_back(budget, run, tmp_path):
    run(action("skip"), action("skip"))
    add_turns(budget, tmp_path, [("Mina", "The budget must cover shelves too.")], "More")
    fuller = "Mina's kiln budget is $100 and must cover shelves."
    run(action("replace", fuller, "A"))
    first_import = budget.history.activity(99, None)[-1].change.seq

    budget.history.undo()
    assert entries(budget) == [OLD]
    budget.history.redo()
    assert entries(budget) == [fuller]
    budget.history.revert(first_import, None)
    assert budget.workspace.review(Task())[0].flaw is Flaw.UNSUPPORTED
    budget.history.revert(budget.history.activity(99, None)[-3].change.seq, None)
    assert entries(budget) == []
    assert budget.vault.check() == []


def test_a_turn_gives_several_facts_and_a_denial_replaces_one(engine, tmp_path, run, ollama):
    said = ["I like green tea. Nice day! My sister Lena lives in Oslo.", "I do not like green tea."]
    add_turns(engine, tmp_path, [("Mina", text) for text in said])
    denial, sister = "Mina does not like green tea.", "Mina's sister Lena lives in Oslo."

    steps = run(
        action("add", denial),
        action("add", "Mina likes green tea."),
        action("add", sister),
        action("replace", denial, "A"),
    )

    assert [step.succeeded for step in steps] == [False, True, True, True]
    assert question_of(ollama.asked("workspace")[2]).endswith("Mina: My sister Lena lives in Oslo.")
    assert entries(engine) == [sister, denial]
    engine.edits.merge([entry_id(engine), entry_id(engine, 1)])
    assert len(engine.workspace.overview().entries[0].citations) == 2
    with pytest.raises(InvalidRequestError, match="only with other facts"):
        engine.edits.merge([entry_id(engine), 1])


def test_unreadable_replies_use_up_no_turn(garden, ollama, choice):
    ollama.script("workspace", *(Reply("{") for _ in range(99)))

    report = garden.workspace.run(Budget(every_turn=True), choice, Task())

    assert (report.ending, report.unread) == (Ending.CIRCLES, 4)


def test_a_locked_or_meanwhile_edited_entry_is_left_alone(budget, run, ollama):
    held = replace(action("replace", NEW, "A"), held=True)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run, held, action("replace", NEW, "A"))
        assert held.reached.wait(30)
        budget.edits.edit(entry_id(budget), NoteEdit(content="Mina's kiln budget is $90."))
        held.release.set()

    assert [
        "meanwhile" in running.result()[0].feedback,
        "locked" in running.result()[1].feedback,
    ] == [True] * 2
    assert entries(budget) == ["Mina's kiln budget is $90."]


def test_an_older_log_does_not_replace_a_newer_fact(budget, run, tmp_path):
    run(action("replace", NEW, "A"), action("skip"))
    add_turns(budget, tmp_path, [("Mina", "My kiln budget is now $70.")], "Long ago")

    [step] = run(action("replace", "Mina's kiln budget is $70.", "A"))

    assert ("newer" in step.feedback, entries(budget)) == (True, [NEW])


def test_budgets_stop_a_run_and_later_runs_read_only_what_is_new(
    garden, open_engine, ollama, choice, tmp_path
):
    by_steps = garden.workspace.run(Budget(steps=1, every_turn=True), choice, Task())
    by_tokens = garden.workspace.run(Budget(tokens=400, every_turn=True), choice, Task())
    assert (by_steps.ending, by_steps.steps, by_steps.unread) == (Ending.STEPS, 1, 3)
    assert (by_tokens.ending, by_tokens.steps, by_tokens.tokens) == (Ending.TOKENS, 2, 440)
    assert "Used 1/200 steps" in question_of(ollama.asked("workspace")[-1])
    assert "Size: 2 entries, 98 characters" in question_of(ollama.asked("workspace")[-1])
    engine = open_engine()
    import_files(
        engine,
        write_log(tmp_path / "more.jsonl", [*GARDEN, ("Assistant", "Try neem oil on the leaves.")]),
    )

    report = engine.workspace.run(Budget(every_turn=True), choice, Task())

    assert (report.ending, report.steps, report.unread) == (Ending.FINISHED, 2, 0)
    assert entries(engine) == [text for _, text in GARDEN[:4]]
    with pytest.raises(InvalidRequestError, match="at least one step"):
        engine.workspace.run(Budget(steps=0, every_turn=True), choice, Task())


def test_a_stopped_run_keeps_its_steps(garden, ollama, choice):
    task = Task(lambda progress: progress.done and task.cancel())

    with pytest.raises(CancelledError):
        garden.workspace.run(Budget(every_turn=True), choice, task)

    assert entries(garden) == [GARDEN[0][1]]


def test_a_model_that_loops_is_moved_on_and_then_stopped(engine, tmp_path, ollama, choice):
    add_turns(engine, tmp_path, [("Mina", f"Shelf {n} holds celadon jar{n}.") for n in range(20)])
    ollama.script("workspace", *(action("search", "shelf") for _ in range(99)))

    report = engine.workspace.run(Budget(every_turn=True), choice, Task())

    assert (report.ending, report.steps, report.unread) == (Ending.CIRCLES, 8, 17)
    assert "Going in circles" in question_of(ollama.asked("workspace")[2])


def test_entries_are_found_as_you_type_but_take_no_place_from_a_turn(budget):
    budget.drafts.finish(Task())

    def found(options):
        return {hit.id for hit in budget.search.search("kiln budget", 9, options).hits}

    assert ItemId.of_note(entry_id(budget)) in found(AS_YOU_TYPE)
    assert found(SearchOptions()) == set(map(ItemId.of_turn, [1, 2, 3, 4]))


@pytest.mark.parametrize(("skips_first", "is_adopted"), [(False, True), (True, False)])
def test_a_strategy_is_adopted_only_if_it_does_better_on_the_probes(
    garden, ollama, choice, skips_first, is_adopted
):
    with pytest.raises(InvalidRequestError, match="Update the workspace first"):
        garden.workspace.refine_strategy(choice, Task())
    garden.workspace.run(Budget(steps=1, every_turn=True), choice, Task())
    before, text = garden.workspace.overview(), "Note every single message in full sentences."
    skipping, noting = [action("skip") for _ in range(4)], [Reply() for _ in range(4)]
    ollama.script("strategy", Reply({"strategy": text}))
    ollama.script("workspace", *(skipping + noting if skips_first else noting + skipping))

    version = garden.workspace.refine_strategy(choice, Task())

    assert (version.adopted, version.score, version.rival_score) == (
        is_adopted,
        is_adopted,
        not is_adopted,
    )
    assert "seedlings" not in question_of(ollama.asked("strategy")[0])
    assert garden.workspace.overview() == before
    garden.workspace.run(Budget(steps=1, every_turn=True), choice, Task())
    assert (text in ollama.asked("workspace")[-1]["messages"][0]["content"]) == is_adopted
    assert len(garden.workspace.strategies()) == 2


def test_a_run_starts_from_the_facts_and_asks_the_loop_nothing_if_there_is_no_doubt(
    engine, tmp_path, ollama, choice
):
    add_chat(engine, tmp_path, KILN)

    report = engine.workspace.run(Budget(), choice, Task())

    assert "Mina's kiln budget is $900." in entries(engine)
    assert (report.ending, report.steps, report.unread) == (Ending.FINISHED, 1, 0)
    assert (report.written, report.tokens) == (len(entries(engine)), 110 * len(ollama.requests))
    assert ollama.asked("workspace") == []


def test_the_loop_settles_a_doubt_about_a_notes_fact(engine, tmp_path, ollama, choice):
    add_chat(engine, tmp_path, KILN)
    add_chat(engine, tmp_path, [("Mina", "My kiln budget is $950.")], "Later", day=9)
    ollama.script("replace", Reply({"is_update": False}))
    ollama.script("workspace", action("review"), action("archive", "", "A"), action("finish"))

    report = engine.workspace.run(Budget(), choice, Task())

    assert (report.steps, report.ending) == (5, Ending.FINISHED)
    assert [text for text in entries(engine) if "budget" in text] == ["Mina's kiln budget is $950."]


def test_a_budget_also_stops_the_taking_of_facts(garden, choice):
    report = garden.workspace.run(Budget(steps=2), choice, Task())

    assert (report.ending, report.steps, garden.vault.status().refined) == (Ending.STEPS, 2, 2)
