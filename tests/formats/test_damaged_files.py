"""Whatever is done to a file, the result is sound conversations or a refusal."""

import json
import random
from contextlib import suppress

import pytest

from amem_desktop.domain.errors import UnreadableLogError
from amem_desktop.domain.text import clean_text

ROUNDS = 120
SPLINTERS = [b'"', b"\\", b"\\ud83d", b"[", b"}", b"\n", b"\0", b"\xff", b"NaN", b": ", b"9" * 400]
WRONG_VALUES = [None, True, -1, 1e300, float("nan"), 10**30, "", " ", "\ud800", [], [[]], {"a": {}}]


def damage_bytes(data, chance):
    start = chance.randrange(len(data))
    end = chance.choice([start, start + 1, start + 30, len(data)])
    return data[:start] + chance.choice([b"", chance.randbytes(1), *SPLINTERS]) + data[end:]


def damage_values(value, chance):
    if chance.random() < 0.04:
        return chance.choice(WRONG_VALUES)
    if isinstance(value, dict):
        return {key: damage_values(item, chance) for key, item in value.items()}
    if isinstance(value, list):
        return [damage_values(item, chance) for item in value]
    return value


def check(read, content):
    with suppress(UnreadableLogError):
        result = read(content)
        assert result.conversations
        assert all(each.turns and each.title.strip() for each in result.conversations)
        strings = [text for each in result.conversations for text in (each.title, each.key)]
        strings += [text for turn in result.turns for text in (turn.id, turn.speaker, turn.text)]
        strings += [text for skip in result.skipped for text in (skip.where, skip.why)]
        assert all(text is None or text == clean_text(text) for text in strings)


@pytest.mark.parametrize(
    "sample",
    [
        "amem_log.jsonl",
        "chatgpt_branches.json",
        "chatgpt_split.zip",
        "openai_messages.jsonl",
        "transcript.txt",
    ],
)
def test_truncated_and_mutated_bytes(read, samples, sample, caplog):
    chance, data = random.Random(sample), (samples / sample).read_bytes()
    for _ in range(ROUNDS):
        check(read, damage_bytes(data, chance))
    assert not caplog.records  # an unexpected exception is logged before it becomes a refusal


@pytest.mark.parametrize(
    "sample", ["amem_log.jsonl", "chatgpt_branches.json", "openai_messages.jsonl"]
)
def test_values_of_the_wrong_type(read, samples, sample, caplog):
    chance, data = random.Random(sample), (samples / sample).read_bytes()
    is_lines = sample.endswith(".jsonl")
    records = list(map(json.loads, data.strip().splitlines())) if is_lines else json.loads(data)
    for _ in range(ROUNDS):
        damaged = [damage_values(record, chance) for record in records]
        check(read, damaged)
        check(read, "\n".join(map(json.dumps, damaged)))
    assert not caplog.records
