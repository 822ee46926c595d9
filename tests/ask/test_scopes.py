"""No word from outside a scope, or from outside what is shared, reaches evidence or the model."""

import json
from dataclasses import asdict

import pytest

from amem_desktop.ask.records import SUMMARISE, Scope
from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import ItemId, NoteEdit, Relation
from amem_desktop.workspace.records import Budget
from tests.support.samples import add_turns, ask, import_files, notes_by_turn, write_log

QUESTIONS = [
    "What is the kiln glaze budget?",
    "What is the kiln glaze budget now?",
    "When did the kiln glaze arrive?",
    "Have I mixed the kiln glaze?",
    "Which kiln glazes have I mixed?",
    "How many kiln glazes have I mixed?",
    "How do I mix the kiln glaze?",
    "What do I know about the kiln glaze?",
    "How did the kiln glaze budget change?",
    SUMMARISE,
]
INSIDE = [
    ("Mina", "My kiln glaze budget is $100 for xinside."),
    ("Mina", "I mixed the kiln glaze xinside yesterday."),
]
OUTSIDE = [
    ("Theo", "I raised the kiln glaze budget to $150 for xoutside yesterday."),
    ("Assistant", "To mix the kiln glaze xoutside, run `stir`."),
]


@pytest.fixture
def mixed(engine, tmp_path, choice):
    """The outside is brought in by every way there is: a link, a correction, the workspace and a
    liked answer."""
    add_turns(engine, tmp_path, INSIDE, "Inside")
    other = write_log(tmp_path / "other.jsonl", OUTSIDE, "Outside")
    other.write_text(other.read_text().replace("2025-03", "2025-05"))
    import_files(engine, other)
    engine.drafts.finish(Task())
    notes = notes_by_turn(engine) | notes_by_turn(engine, 2)
    engine.edits.link(notes[3][0], notes[1][0], Relation.UPDATES, "")
    engine.workspace.run(Budget(every_turn=True), choice, Task())
    for entry in engine.workspace.overview().entries:
        engine.edits.edit(entry.id, NoteEdit(content=f"{entry.content} Checked."))
    liked = ask(engine, QUESTIONS[0], choice)
    engine.teaching.mark_good(liked.id, True)
    engine.relevance.correct(liked.id, ItemId.of_turn(3), True)
    return engine


def everything_seen(ollama, ask_one):
    ollama.requests.clear()
    return json.dumps([[ask_one(question) for question in QUESTIONS], ollama.requests], default=str)


@pytest.mark.parametrize("part", ["conversation", "page", "period", "note_ids", None])
def test_no_evidence_comes_from_outside_the_scope(mixed, ollama, choice, part):
    notes = notes_by_turn(mixed) | notes_by_turn(mixed, 2)
    parts = {"conversation": 1, "page": "Mina", "period": "March 2025"}
    parts["note_ids"] = notes[1] + notes[2]
    scope = Scope(**{part: parts[part]}) if part else Scope()

    def ask_one(question):
        preview = mixed.ask.preview_evidence(question, None, scope)
        return [*map(asdict, preview), asdict(ask(mixed, question, choice, scope=scope))]

    seen = everything_seen(ollama, ask_one)

    assert "xinside" in seen
    assert ("xoutside" in seen) == (part is None)


@pytest.mark.parametrize("is_all_shared", [False, True])
def test_an_agent_and_its_model_read_only_what_is_shared(mixed, ollama, choice, is_all_shared):
    mixed.sharing.share_conversations([1, 2] if is_all_shared else [1], True)

    seen = everything_seen(
        ollama,
        lambda question: mixed.ask_tools.ask_memory(question, choice, Task(), use_model=True),
    )

    assert "xinside" in seen
    assert ("xoutside" in seen) == is_all_shared


def test_an_agent_reads_its_turn_and_not_a_note_merged_with_a_hidden_one(mixed, choice):
    notes = notes_by_turn(mixed) | notes_by_turn(mixed, 2)
    mixed.edits.merge([notes[2][0], notes[3][0]])
    mixed.sharing.share_conversations([1], True)

    told = json.dumps([mixed.ask_tools.ask_memory(q, choice, Task()) for q in QUESTIONS])

    assert "mixed the kiln glaze xinside" in told
    assert "xoutside" not in told
    with pytest.raises(InvalidRequestError, match="no conversation 2"):
        mixed.ask_tools.ask_memory(SUMMARISE, choice, Task(), conversation=2)


def test_a_follow_up_keeps_the_scope_until_it_is_given_another(mixed, choice):
    first = ask(mixed, QUESTIONS[0], choice, scope=Scope(1))

    kept = ask(mixed, "And the glaze?", choice, first.id)
    widened = ask(mixed, QUESTIONS[0], choice, kept.id, Scope())

    assert (kept.scope.name, {e.memory.conversation for e in kept.evidence} - {""}) == (
        "Inside",
        {"Inside"},
    )
    assert "Outside" in {each.memory.conversation for each in widened.evidence}


@pytest.mark.parametrize(
    ("scope", "why"),
    [
        (Scope(99), "no conversation 99"),
        (Scope(page="Nobody"), "No page is called"),
        (Scope(period="soonish"), "not a period"),
    ],
)
def test_a_scope_that_names_nothing_is_refused(garden, choice, scope, why):
    with pytest.raises(InvalidRequestError, match=why):
        ask(garden, SUMMARISE, choice, scope=scope)

    assert garden.ask.threads(5) == []
