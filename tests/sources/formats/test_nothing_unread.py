"""Words that a reader does not know arrive in a turn or are counted in the receipt."""

import copy
import json
import random

import pytest

from amem_desktop.episodes.formats.reading import read_episodes
from amem_desktop.jobs.task import Task
from amem_desktop.sources.formats import unsupported
from amem_desktop.sources.formats.registry import FORMATS
from amem_desktop.sources.records import Skipped
from tests.support.episodes import WON
from tests.support.log_samples import NAMES, SAMPLES, files_of

WORD = "quillwort"
ROUNDS = 60
KIND_FIELDS = ("type", "subtype", "content_type", "role", "sender")
NOVELTIES = [
    {"text": WORD},
    {"remark": f"the {WORD} grows"},
    {"card": {"rows": [{"body": WORD}]}},
    {"notes": [f"{WORD} 자란다"]},
]


def records_of(name, data):
    return [json.loads(each) for each in (data.split(b"\n") if name[-1] == "l" else [data]) if each]


def paths_to(value, is_wanted, around=()):
    """For each wanted string, the lists and objects around it, outermost first."""
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from paths_to(member, is_wanted, (*around, value))
    elif isinstance(value, str) and is_wanted(value):
        yield around


def plant_in_json(records, is_spoken, chance):
    """Give something around a spoken text a new field, or a neighbour of a new kind."""
    around = chance.choice(list(paths_to(records, is_spoken)))
    depth = chance.randrange(len(around))
    place, novelty = around[depth], copy.deepcopy(chance.choice(NOVELTIES))
    if isinstance(place, dict):
        place["novelty"] = novelty
        return
    neighbour = around[depth + 1] if depth + 1 < len(around) else None
    fields = neighbour if isinstance(neighbour, dict) and chance.random() < 0.5 else {}
    planted = copy.deepcopy(fields) | {key: "novel" for key in ("id", "uuid") if key in fields}
    planted[chance.choice([key for key in KIND_FIELDS if key in fields] or ["type"])] = "novelty"
    place.insert(chance.randint(1, len(place)), planted | {"novelty": novelty})


def plant_in_text(data, spoken, chance):
    """After a spoken line, add one that keeps some of its start, or a line of its own."""
    lines = data.split(b"\n")
    numbers = [n for n, line in enumerate(lines) if any(text in line for text in spoken)]
    number = chance.choice(numbers)
    line = lines[number]
    end = min(line.index(text) for text in spoken if text in line)
    if line.startswith(b"<") or b"<br>" in line:
        lines[number] = line[:end] + f"<novelty>{WORD}</novelty> ".encode() + line[end:]
    else:
        cuts = [0, end, *(n + 1 for n in range(end) if line[n] in b" ,")]
        lines.insert(number + 1, line[: chance.choice(cuts)] + f"the {WORD} grows".encode())
    return b"\n".join(lines)


def test_every_reader_has_a_sample(read):
    refused = {unsupported.TELEGRAM_PAGE.name}
    sampled = {each.format for each in read(SAMPLES).conversations}
    assert sampled == {each.name for each in FORMATS} - refused


@pytest.mark.parametrize("sample", NAMES)
def test_a_planted_word_arrives_or_is_counted(read, zipped, json_lines, sample):
    chance, files = random.Random(sample), files_of(sample)
    clean = read(zipped(files), "log.zip")
    starts = [start for text in clean.texts if len(start := text.split("\n")[0][:12]) > 3]
    spoken = [start.encode("cp949" if "cp949" in sample else "utf-8") for start in starts]

    def is_spoken(text):
        return any(start in text for start in starts) and text not in titles

    titles = {each.title for each in clean.conversations} - set(clean.texts)
    logs = [
        name
        for name, data in files.items()
        if name != "chat.html"
        and (
            any(paths_to(records_of(name, data), is_spoken))
            if ".json" in name
            else any(text in data for text in spoken)
        )
    ]
    assert clean.skipped == []
    for _ in range(ROUNDS):
        name = chance.choice(logs)
        if ".json" in name:
            records = records_of(name, files[name])
            plant_in_json(records if name[-1] == "l" else records[0], is_spoken, chance)
            changed = json_lines(records)
        else:
            changed = plant_in_text(files[name], spoken, chance)
        result = read(zipped(files | {name: changed}), "log.zip")
        assert WORD in str(result.said) or result.skipped, changed


@pytest.mark.parametrize(
    "sample", ["claude_code_session.jsonl", "codex_rollout.jsonl", "openai_messages.jsonl", None]
)
def test_a_word_planted_in_an_agents_log_arrives_or_is_counted(tmp_path, json_lines, sample):
    def read(records):
        (tmp_path / "log.jsonl").write_text(json_lines(records), "utf-8")
        items = list(read_episodes(tmp_path / "log.jsonl", Task()))
        skips = [item for item in items if isinstance(item, Skipped)]
        return [item for item in items if item not in skips], skips

    chance = random.Random(sample or "")
    original = (
        records_of(sample, files_of(sample)[sample])
        if sample
        else [WON, json.loads(json.dumps(WON))]
    )
    episodes, known_skips = read(original)
    assert not any("does not read" in skip.why for skip in known_skips)
    for _ in range(ROUNDS):
        records = copy.deepcopy(original)
        plant_in_json(records, lambda text: text == episodes[0].task, chance)
        found, skips = read(records)
        assert WORD in str(found) or len(skips) > len(known_skips), records


def test_each_unknown_kind_takes_one_line_for_the_whole_import(read, zipped):
    blocks = [{"type": "text", "text": "Hi"}, {"type": "hologram"}, {"type": "hologram"}]
    chat = [{"role": "user", "content": blocks, "mood": "glad", "aside": "Two words"}]
    assert read(zipped({"a.json": chat, "b.json": chat}), "z.zip").skipped == [
        Skipped(
            "z.zip/a.json, item 1 (and 3 more)",
            "this version does not read any block of the kind “hologram”",
            count=4,
        ),
        Skipped(
            "z.zip/a.json, item 1 (and 1 more)",
            "this version does not read the text in the field “aside”",
            count=2,
        ),
    ]


def test_endless_kinds_do_not_flood_the_receipt(read):
    blocks = ["Hi", *({"type": f"kind {number}"} for number in range(500))]
    skipped = read([{"role": "user", "content": blocks}]).skipped
    assert (len(skipped), sum(skip.count for skip in skipped)) == (101, 500)


def test_a_file_that_is_skipped_whole_takes_one_line(fill, tmp_path):
    files = {"runs.json": WON, "prompts.json": {"first": "Two words", "second": "Two more"}}
    items = read_episodes(fill(tmp_path / "logs", files), Task())
    assert [item.where for item in items if isinstance(item, Skipped)] == ["logs/prompts.json"]
