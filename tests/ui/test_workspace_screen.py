from amem_desktop.jobs.task import Task
from amem_desktop.vault.settings import Remembering
from amem_desktop.workspace.records import Budget
from tests.support.samples import GARDEN, ask
from tests.support.scripted_ollama import Reply, action

RECITAL = "Where is the violin recital?"


def test_a_run_shows_as_it_happens_and_can_be_stopped_and_resumed(user, ollama):
    ollama.script("construct", Reply(), Reply(), held := Reply(held=True))
    user.click("Workspace")
    user.click("Steps")
    [update] = user.buttons("Update")

    update.click()

    user.wait(held.reached.is_set)
    user.wait_for_text("Took 1 fact from 1 turn.")
    update.click()
    user.wait_for_text("Stopped.")
    user.click("Update")
    user.wait_for_text("Finished after")
    user.click("Entries")
    user.wait_for_text("FACTS · 2")


def test_an_entry_opens_its_source_and_is_edited_in_the_inspector(user, garden, choice):
    garden.workspace.run(Budget(every_turn=True), choice, Task())
    user.click("Workspace")
    user.click("2 Mar 2025")
    assert user.reader.target.turn_id == 2
    user.press("Esc")

    user.click_row(GARDEN[0][1])
    user.press("E")
    user.press("Ctrl+A")
    user.type("The violin teacher assigned a slow Bach sonata.")
    user.click_row(GARDEN[1][1])

    user.wait_for_text("The violin teacher assigned", user.window.workspace)
    assert garden.workspace.overview().entries[0].locked == ("content",)


def test_checks_and_strategies_have_their_tabs(user, garden, ollama, choice):
    ollama.script("workspace", action("test", "Which sonata?"))
    ollama.script("strategy", Reply({"strategy": "Note every single message in full sentences."}))
    garden.workspace.run(Budget(every_turn=True), choice, Task())
    user.click("Workspace")

    user.click("Checks")
    user.wait_for_text("The workspace does not answer it")
    user.click("Strategy")
    user.click("Try a new strategy")

    user.wait_for_text("Not adopted: 100% against 100% of 4 probes")
    user.wait_for_text("Version 2")


def test_without_ollama_the_screen_says_so(user, ollama):
    ollama.stop()
    user.click("Workspace")

    user.click("Update")

    user.wait_for_text("Ollama is not running", user.window.workspace)
    ollama.start()


def test_feedback_on_an_answer_shows_in_the_graph_by_type(user, garden, choice):
    ask(garden, RECITAL, choice)
    user.click("Ask")
    user.click_row(RECITAL)
    user.click("A good answer: keep it as an example")
    user.click("Correct how it answers")
    dialog = user.dialog()
    user.type("name the month")
    user.click("Propose", dialog)
    user.wait_for_text("Always name the month", dialog)
    user.click("Accept", dialog)

    user.click("Graph")
    user.wait_for_notes(6)
    user.window.commands.runner("color_type")()

    for name in ("semantic", "episodic", "procedural"):
        assert user.wait(lambda name=name: user.buttons(name, user.window.graph))


def test_what_to_remember_is_saved(user, garden):
    user.click("Workspace")
    user.click("What to remember")
    dialog = user.dialog()
    user.type("Only music")
    user.click("In the background", dialog)
    user.click("Save", dialog)

    settings = garden.vault.settings()
    assert (settings.what_to_remember, settings.remembering) == (
        "Only music",
        Remembering.BACKGROUND,
    )


def test_a_notes_facts_are_corrected_and_retired_and_the_note_renamed(user, garden, choice):
    garden.workspace.run(Budget(steps=1, every_turn=True), choice, Task())
    user.click_note(1)

    user.click("Correct this fact")
    user.dialog()
    user.type("Mina grows tomatoes.")
    user.press("Return")
    user.window.activateWindow()
    user.wait_for_text("Mina grows tomatoes.")
    user.click("No longer true")
    user.wait_for_text("1 Mar 2025 · retired")
    assert garden.workspace.overview().entries == ()
    user.click("Still true")
    user.wait(lambda: garden.workspace.overview().entries)

    user.click("Rename (F2)")
    user.dialog()
    user.type("Balcony garden")
    user.press("Return")
    user.wait_for_text("Balcony garden")
    assert garden.notes.detail(1).note.locked == ("given_title",)
