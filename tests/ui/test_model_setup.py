import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from amem_desktop.ui import theme
from amem_desktop.ui.setup import appearance, preferences
from amem_desktop.vault.settings import SUGGESTED_MODEL, ModelChoice, Settings
from tests.support.pointing import control, pick, retype, tap
from tests.support.samples import add_turns
from tests.support.scripted_ollama import MODEL, Pull, Reply, ScriptedOllama


@pytest.fixture
def choice(ollama, engine):
    """Nothing overrides the vault's settings, which name the scripted server."""
    engine.vault.set_settings(Settings(host=ollama.host))
    return ModelChoice()


def test_from_no_ollama_to_a_downloaded_and_tried_model(open_window, engine, ollama):
    ollama.stop()
    ollama.models = []
    ollama.script("pull", pull := Pull(held=True))
    user = open_window(engine)
    user.wait_for_text("No language model yet")
    user.click("Set up a model")
    dialog = user.dialog()
    user.wait_for_text("Install Ollama")

    ollama.start()
    tap(user, "Download")
    user.wait_for_text("Downloading: 1.2 GB of 2.5 GB")
    assert dialog.download.bar.value() == 500
    pull.release.set()
    user.click("Try this model")
    user.wait_for_text("Hana · from the sample")
    user.wait_for_text("for 1,000 notes")
    user.click("Use this model")

    assert engine.vault.settings().model == SUGGESTED_MODEL
    user.wait_for_text(f"{SUGGESTED_MODEL} is ready")
    user.wait_for_text(f"Local: {SUGGESTED_MODEL}")


def test_a_download_can_be_stopped_break_and_be_started_again(user, ollama):
    ollama.script("pull", Pull(held=True), Pull(broken=True))
    tap(user, "Model set-up")
    dialog = user.dialog()
    QTest.keyClick(retype(user, "Model to download", "tiny"), Qt.Key.Key_Return)
    user.wait_for_text("Downloading")

    user.click("Stop")
    user.wait_for_text("Stopped.")
    user.click("Download")
    user.wait_for_text("tiny was interrupted")
    user.click("Download")

    user.wait(lambda: dialog.models.chosen.name == "tiny:latest")


def test_closing_the_dialog_stops_its_download_and_its_trial(user, ollama, garden):
    ollama.script("pull", Pull(held=True))
    ollama.script("construct", Reply(held=True))
    pick(user, "Set up a model…")
    user.dialog()
    tap(user, "Download")
    tap(user, "Try this model")
    user.wait(lambda: ollama.pulled and ollama.asked("construct"))

    user.press("Esc")

    assert user.state.bridge.idle
    assert (len(ollama.models), garden.vault.settings().model) == (1, None)


def test_a_cloud_model_is_marked_and_never_chosen_unasked(user, ollama):
    ollama.models = [{"name": "<b>big</b>", "size": 384, "remote_host": "elsewhere"}]
    tap(user, "Model set-up")
    dialog = user.dialog()
    user.wait_for_text("Text leaves this computer", dialog)
    assert not user.buttons("Use this model")[0].isEnabled()

    tap(user, "<b>big</b>")

    user.wait_for_text("That turn leaves this computer")
    assert ollama.requests == []


def test_a_waiting_queue_offers_set_up_and_goes_on_after_it(user, garden, ollama):
    garden.vault.set_settings(Settings("absent", ollama.host))
    user.click("Refine everything")
    user.click("Set up a model", user.window.status_line)

    tap(user, MODEL)
    user.click("Use this model")

    user.wait_for_text("Refined 4 of 4")


def test_a_failed_trial_can_be_repeated_and_refining_turned_on(user, garden, ollama):
    garden.refinement.set_paused(True)
    ollama.script("construct", *[Reply("nonsense")] * 3)
    tap(user, "Model set-up")
    user.click("Try this model")
    user.wait_for_text("wrote no usable note")
    user.click("Try again")
    user.wait_for_text("for your 4 drafts")
    assert garden.vault.status().refined == 0

    tap(user, "Refine continuously")
    user.click("Use this model")

    user.wait_for_text("Refined 4 of 4")


def test_overrides_are_named(user, ollama):
    user.state.bridge.choice = ModelChoice(MODEL, ollama.host)
    for title in ("Set up a model…", "Settings…"):
        pick(user, title)
        shown = " ".join(user.texts(user.dialog()))
        assert f"AMEM_MODEL={MODEL} and OLLAMA_HOST={ollama.host}" in shown
        user.click("Cancel")


def test_settings_are_checked_and_take_effect(user, garden):
    other = ScriptedOllama()
    other.models = [{"name": "other:1b", "size": 1}]
    user.press("Ctrl+,")
    dialog = user.dialog()
    user.wait_for_text("all-MiniLM-L6-v2", dialog)
    retype(user, "Server address", "box:port")
    user.click("Save")
    user.wait_for_text("“box:port” is not a server address")
    retype(user, "Server address", "box")
    assert "Text leaves this computer" in user.texts(dialog)
    retype(user, "Server address", other.host)
    retype(user, "Reply timeout", "soon")
    user.click("Save")
    user.wait_for_text("from 1 to 3,600")

    retype(user, "Reply timeout", "45")
    tap(user, "Light")
    user.click("Save")

    user.wait_for_text("Local: other:1b")
    other.stop()
    assert garden.vault.settings().reply_timeout == 45
    assert (theme.colors(), preferences.load().theme) == (theme.LIGHT, "light")


def test_the_key_goes_to_a_new_server_only_when_its_switch_is_turned_on(user, ollama):
    ollama.key = "sk-heron"
    user.state.bridge.choice = ModelChoice(api_key=ollama.key)
    user.press("Ctrl+,")
    retype(user, "Server address", f"{ollama.host}/v1")
    user.click("Save")
    user.wait_for_text("No model")
    assert not any(each["Authorization"] for each in ollama.headers)

    user.window.activateWindow()
    user.press("Ctrl+,")
    tap(user, "Send AMEM_API_KEY")
    user.click("Save")

    user.wait_for_text(f"Local: {MODEL}")
    user.window.activateWindow()
    user.press("Ctrl+,")
    assert control(user, "Send AMEM_API_KEY").isChecked()
    retype(user, "Server address", "http://localhost:9/v1")
    assert not control(user, "Send AMEM_API_KEY").isChecked()


def test_a_queue_that_paused_itself_says_why_and_resumes(user, garden, ollama, tmp_path):
    add_turns(garden, tmp_path, [("Theo", f"The kiln reached cone {n}.") for n in "67"], "Kiln")
    ollama.script("construct", *[Reply("", done_reason="length", thought="Hmm")] * 15)
    user.wait_for_notes(6)

    user.click("Refine everything")

    user.wait_for_text(f"5 notes in a row failed. {MODEL} spent its reply on thinking")
    user.click("Resume")
    user.wait_for_text("Refined 1 of 6")


def test_turning_continuous_refinement_off_stops_it(user, garden, ollama):
    ollama.script("construct", Reply(held=True))
    garden.vault.set_settings(Settings(host=ollama.host, refine_continuously=True))
    user.wait(lambda: ollama.requests)
    user.press("Ctrl+,")
    assert control(user, "Refine continuously").isChecked()

    tap(user, "Refine continuously")
    user.click("Save")

    assert (garden.vault.status().queued, garden.vault.status().refined) == (0, 0)


def test_a_switched_theme_is_the_next_launchs(user):
    appearance.switch_theme()
    theme.apply(theme.DARK)

    appearance.apply_saved_theme()

    assert theme.colors() is theme.LIGHT


def test_the_welcome_screen_leads_to_a_first_note(open_window, engine):
    user = open_window(engine)
    tap(user, "Write a note")
    user.dialog()

    user.type("Buy tomato fertiliser")
    user.press("Ctrl+Return")

    user.wait_for_notes(1)
    assert "Bring your conversations" not in user.texts()
