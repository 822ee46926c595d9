"""Whatever is done to a file, the result is sound conversations or a refusal."""

import json
import random
import re
from contextlib import suppress
from datetime import datetime

import pytest

from amem_desktop.errors import UnreadableLogError
from amem_desktop.text.strings import clean_text
from tests.support.log_samples import NAMES, SAMPLES, files_of

ROUNDS = 40
SPLINTERS = [
    b'"',
    b"\\",
    b"\\ud83d",
    b"[",
    b"}",
    b"\n",
    b"\0",
    b"\xff",
    b"NaN",
    b": ",
    b"9" * 400,
    b",",
    b"\r",
    b"<",
    b"&#",
    b"---\n",
    b"[[",
    b"*a",
    "²٣".encode(),
]
RUNS = [b" ", b"1", b"1:", b"[", b"<a", b"`", b'",', b"a: ", b"-", b"<think>", b"<bash-input>"]
WRONG_VALUES = [
    None,
    True,
    -1,
    1e300,
    float("nan"),
    10**30,
    "",
    " ",
    "\ud800",
    [],
    [[]],
    {"a": {}},
    "0001-01-01T00:00+09:00",
]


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


def damage_links(text, chance):
    """Swap ids about, which makes cycles, orphans and repeats."""
    ids = re.findall(r"[0-9a-f-]{36}", text)
    return re.sub(r"[0-9a-f-]{36}", lambda old: chance.choice([old[0], chance.choice(ids)]), text)


def damage_json(data, chance):
    text = damage_links(data.decode(), chance) if chance.random() < 0.3 else data.decode()
    try:
        return json.dumps(damage_values(json.loads(text), chance))
    except ValueError:
        lines = filter(str.strip, text.split("\n"))
        return "\n".join(json.dumps(damage_values(json.loads(line), chance)) for line in lines)


@pytest.fixture
def check(read, caplog):
    def check(content, name="log.zip"):
        with suppress(UnreadableLogError):
            result = read(content, name)
            assert result.conversations or result.questions
            assert all(each.turns and each.title.strip() for each in result.conversations)
            assert all(turn.text.strip() for turn in result.turns)
            assert all(datetime.fromisoformat(time) for time in filter(None, result.times))
            strings = [text for each in result.conversations for text in (each.title, each.key)]
            strings += [text for t in result.turns for text in (t.id, t.speaker, t.text)]
            strings += [text for skip in result.skipped for text in (skip.where, skip.why)]
            assert all(text is None or text == clean_text(text) for text in strings)
        assert not caplog.text  # an unexpected exception is logged before it becomes a refusal

    return check


@pytest.mark.parametrize("sample", NAMES)
def test_truncated_and_mutated_files(check, zipped, sample):
    chance, files = random.Random(sample), files_of(sample)
    for _ in range(ROUNDS):
        name = chance.choice(list(files))
        check(zipped(files | {name: damage_bytes(files[name], chance)}))
        if name.endswith((".json", ".jsonl")):
            check(zipped(files | {name: damage_json(files[name], chance)}))


@pytest.mark.parametrize("sample", [name for name in NAMES if name.endswith(".zip")])
def test_truncated_and_mutated_archives(check, sample):
    chance, data = random.Random(sample), (SAMPLES / sample).read_bytes()
    for _ in range(ROUNDS):
        check(damage_bytes(data, chance))


@pytest.mark.parametrize("sample", NAMES)
def test_long_runs_that_make_patterns_backtrack(check, zipped, sample):
    """A pattern that is worse than linear would run into the suite's time limit."""
    chance, files = random.Random(sample), files_of(sample)
    for run in chance.sample(RUNS, 4):
        name = chance.choice(list(files))
        place = chance.randrange(len(files[name]))
        check(zipped(files | {name: files[name][:place] + run * 20_000 + files[name][place:]}))
