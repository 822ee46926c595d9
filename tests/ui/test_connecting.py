import asyncio
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from mcp import Client, StdioServerParameters
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from amem_desktop.service.client import connect
from amem_desktop.ui.connect.snippets import snippets
from amem_desktop.vault.changes import Caller
from tests.support.driver import LEFT
from tests.support.episodes import write_lines
from tests.support.samples import GARDEN, import_files, write_log


def test_a_source_is_shared_and_a_visit_reverted(user, garden):
    user.click("Connect")
    user.wait_for_text("Hidden")
    QTest.mouseClick(user.window.connecting.findChild(QCheckBox), LEFT)
    user.wait_for_text("Shared")
    assert garden.agents.status().memories == 4

    garden.agents.add(Caller("<b>Scout</b>", "visit"), "The kiln needs a fuse.", [], "request")
    user.wait_for_text("<b>Scout</b>")
    user.click("Revert all")

    user.wait_for_text("Reverted")
    assert garden.agents.status().memories == 4


def test_an_agents_configuration_carries_the_environment_but_no_secret(vault, monkeypatch):
    monkeypatch.setenv("HF_HOME", "/data/my models")
    monkeypatch.setenv("HF_TOKEN", "hunter2")
    monkeypatch.setenv("HTTPS_PROXY", "http://me:hunter2@127.0.0.1:9")

    texts = {client: text for client, (_, text) in snippets(vault).items()}

    assert json.loads(texts["Cursor"])["mcpServers"]["amem"]["env"]["HF_HOME"] == "/data/my models"
    assert "--env 'HF_HOME=/data/my models'" in texts["Claude Code"]
    assert "hunter2" not in str(texts)


def test_the_window_an_mcp_client_and_the_command_line_share_a_vault(
    open_window, real_amem, vault, tmp_path, record_property
):
    real_amem("import", write_log(tmp_path / "log.jsonl", GARDEN))
    user = open_window(connect=partial(connect, vault))
    user.wait_for_notes(4)
    user.click("Connect")
    user.click("Cursor")
    server = json.loads(user.window.connecting.snippet.toPlainText())["mcpServers"]["amem"]
    user.click("Graph")
    sent_at = []

    async def agent():
        async with Client(StdioServerParameters(**server | {"env": dict(os.environ)})) as client:
            sent_at.append(time.monotonic())
            added = await client.call_tool("add_memory", {"content": "The kiln needs a new fuse."})
            found = await client.call_tool("search_memories", {"query": "kiln tomato"})
            return added.structured_content["id"], found.structured_content["memories"]

    with ThreadPoolExecutor() as pool:
        running = pool.submit(asyncio.run, agent())
        user.wait(lambda: len(user.shown_ids()) == 5 or (running.done() and running.exception()))
        record_property("seconds_to_canvas", time.monotonic() - sent_at[0])
        note_id, found = running.result()

    assert note_id in user.shown_ids()
    assert [each["id"] for each in found] == [note_id]
    assert real_amem("search", "kiln", "--json")[0]["hits"][0]["note_id"] == note_id
    user.click("Activity")
    user.wait_for_text(f"{found[0]['author']} · ")


def test_one_conversation_of_a_source_is_shared(user, garden, tmp_path):
    rows = [{"conversation": c, "speaker": "Ada", "text": f"On {c}."} for c in ("<b>Ops", "Clinic")]
    import_files(garden, write_lines(tmp_path / "work.jsonl", *rows))
    user.click("Connect")
    user.wait_for_text("work.jsonl")

    user.click("Choose…")
    listing = user.dialog().listing
    user.wait(listing.count)
    user.type("ops")
    [shown] = [listing.item(n) for n in range(2) if not listing.item(n).isHidden()]
    listing.setCurrentItem(shown)
    QTest.keyClick(listing, Qt.Key.Key_Space)
    user.click("Save")

    user.wait_for_text("1 shared")
    listed = garden.sharing.conversations("work.jsonl")
    assert [each.title for each in listed if not each.hidden_turns] == ["<b>Ops"]


def test_a_client_is_connected_after_its_change_is_shown(home, user):
    (home / ".cursor").mkdir()
    user.click("Connect")
    user.click("Connect Cursor")
    file = home / ".cursor" / "mcp.json"
    assert not file.exists()

    user.click("Write it")

    user.wait_for_text("Connected")
    assert "amem" in json.loads(file.read_text())["mcpServers"]


def test_an_agents_folder_is_read_only_once_it_is_turned_on(home, user, garden):
    (logs := home / ".codex" / "sessions").mkdir(parents=True)
    write_log(logs / "a.jsonl", [("Ivo", "The ferry leaves at nine.")], "Ferry")
    user.window.commands.runner("watch")()
    user.wait_for_text("Codex", user.dialog())
    assert garden.vault.status().conversations == 1

    QTest.mouseClick(user.dialog().findChild(QCheckBox), LEFT)

    user.wait(lambda: garden.vault.status().conversations == 2)
    user.wait_for_text("Agents may read it", user.dialog())
