"""Each sample gives what expected.json says, however it was saved."""

import json
import unicodedata
from datetime import datetime
from pathlib import Path

import pytest

EXPECTED = json.loads(Path(__file__).with_name("expected.json").read_text("utf-8"))
FILES = [name for name in EXPECTED if name != "obsidian_vault"]
TEXT_FILES = [name for name in FILES if not name.endswith((".zip", "cp949.txt"))]
SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "cp949": lambda text: text.replace("\u202f", " ").encode("cp949"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "nfd": lambda text: unicodedata.normalize("NFD", text).encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
}
BEYOND_CP949 = ("chatgpt_branches.json", "openai_messages.jsonl")


@pytest.mark.parametrize("name", EXPECTED)
def test_sample(read, samples, name):
    expected, result = EXPECTED[name], read(samples / name)
    assert {each.format for each in result.conversations} == {expected["format"]}
    assert len(result.conversations) == expected["conversations"]
    assert len(result.turns) == expected["turns"]
    text = "\n".join(result.texts)
    assert [wanted for wanted in expected["must_contain"] if wanted not in text] == []
    assert [unwanted for unwanted in expected["must_not_contain"] if unwanted in text] == []
    speakers = {turn.speaker for turn in result.turns}
    assert speakers == set(expected.get("speakers", speakers))
    first = min(map(datetime.fromisoformat, filter(None, result.times)), default=None)
    assert first == (expected["first_time"] and datetime.fromisoformat(expected["first_time"]))
    assert result.skipped == []


@pytest.mark.parametrize("name", FILES)
def test_a_renamed_sample_keeps_its_keys_and_turns(read, samples, name):
    original, renamed = read(samples / name), read((samples / name).read_bytes(), "renamed")
    assert renamed.turns == original.turns
    assert [c.key for c in renamed.conversations] == [c.key for c in original.conversations]


@pytest.mark.parametrize("name", TEXT_FILES)
def test_other_ways_of_saving_give_the_same(read, samples, name):
    text = (samples / name).read_text("utf-8-sig")
    clean = read(samples / name).conversations
    for way, save in SAVED_AS.items():
        if way != "cp949" or name not in BEYOND_CP949:
            assert read(save(text), name).conversations == clean, way


def test_a_folder_of_different_logs_gives_them_all(read, samples):
    result = read(samples)
    turns = [turn for c in result.conversations if c.format != "amem" for turn in c.turns]
    assert len(turns) == sum(expected["turns"] for expected in EXPECTED.values())
    assert result.skipped == []


@pytest.mark.parametrize(
    ("name", "account"),
    [
        ("chatgpt_split.zip", "user-demo"),
        ("chatgpt_branches.json", ""),
        ("claude_ai_blocks.zip", "a529b8bf-91df-576c-8494-7354106a6b25"),
        ("openwebui_tree.json", "d9a1e755-268e-55ed-bedf-3007f15cf3de"),
        ("discord_channel.json", "1"),
        ("slack_export.zip", "T0DEMO001"),
    ],
)
def test_the_account_is_given_where_an_export_names_one(read, samples, name, account):
    assert {each.account for each in read(samples / name).conversations} == {account}
