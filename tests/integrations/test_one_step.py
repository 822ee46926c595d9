"""Connecting a client, and the briefing that an agent begins with."""

import json
import tomllib

import pytest

from amem_desktop.text.strings import most_tokens
from tests.support.samples import add_turns

OTHER = {"theme": "dark", "mcpServers": {"other": {"command": "x", "env": {"KEY": "hunter2"}}}}


def test_a_clients_file_changes_only_when_agreed_and_is_kept(amem, home, vault):
    (home / ".cursor").mkdir()
    (file := home / ".cursor" / "mcp.json").write_text(before := json.dumps(OTHER))
    assert amem("connect").startswith("Cursor: not connected")

    shown = amem("connect", "cursor")
    assert ('"amem"' in shown, "hunter2" in shown, file.read_text()) == (True, False, before)
    amem("connect", "Cursor", "--yes")
    amem("connect", "Cursor", "--yes")

    after = json.loads(file.read_text())
    assert after["mcpServers"].pop("amem")["args"][-3:] == ["--vault", str(vault), "mcp"]
    assert after == OTHER
    assert [each.read_text() for each in file.parent.glob("*.bak")] == [before]
    assert amem("connect").startswith("Cursor: connected")


def test_codexs_comments_and_other_servers_stay(amem, home):
    (home / ".codex").mkdir()
    before = '# mine\nmodel = "a"\n\n[mcp_servers.other]\ncommand = "x"\n'
    (file := home / ".codex" / "config.toml").write_text(before)

    amem("connect", "codex", "--yes")

    assert file.read_text().startswith(before)
    assert tomllib.loads(file.read_text())["mcp_servers"]["amem"]["args"][-1] == "mcp"


@pytest.mark.parametrize("content", ["{ // mine\n}", "[1]", '{"mcpServers": 3}'])
def test_a_file_that_cannot_be_written_back_whole_is_left_alone(amem, home, content):
    (home / ".gemini").mkdir()
    (file := home / ".gemini" / "settings.json").write_text(content)

    assert "by hand" in amem("connect", "gemini-cli", "--yes", fails=True)
    assert file.read_text() == content


@pytest.mark.parametrize("tokens", [120, 400])
def test_a_briefing_is_current_cited_and_within_its_budget(engine, tool, tmp_path, tokens):
    parts = "door", "shelf", "burner", "chimney", "floor", "roof", "gauge", "valve", "hinge", "vent"
    said = [("Mina", "My kiln budget is $900."), ("Mina", "I raised the kiln budget to $1,200.")]
    said += [("Mina", f"I ordered the kiln {part} from shop {n}.") for n, part in enumerate(parts)]
    add_turns(engine, tmp_path, said)
    engine.sharing.share_conversations([1], True)

    briefing = tool("get_briefing", subject="kiln", tokens=tokens)

    assert tokens / 3 < most_tokens(json.dumps(briefing)) <= tokens
    assert briefing["left_out"] > 0
    assert "$900" not in str(briefing)
    assert all(line.endswith("]") and line.startswith("2025-03") for line in briefing["lines"])
