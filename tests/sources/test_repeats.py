"""Exports that overlap are stored once, and chats that differ stay apart."""

import json
import random
from datetime import UTC, datetime, timedelta
from itertools import pairwise, permutations
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from amem_desktop.jobs.task import Task
from amem_desktop.sources.formats import parts
from amem_desktop.sources.formats.reading import read_logs
from amem_desktop.sources.records import LoggedConversation, LoggedTurn
from amem_desktop.sources.repeats.deduplicator import Deduplicator, key_of
from amem_desktop.sources.repeats.pairing import Pairing
from tests.support.samples import export, import_files, write_log

CASES = Path(__file__).parent / "formats" / "cases"
# What the release with vault format 6 stored for each case.
OLD_READINGS = Path(__file__).with_name("format_6_readings.jsonl")
NEWLY_READ = {
    "chatgpt_canvas.json": ["[Document: Garlic bed]\n# Garlic"],
    "chatgpt_deep_research.json": ["# Garlic varieties"],
    "claude_artifact.json": ["[Document: Garlic bed]\n# Garlic"],
    "claude_code_absorbed.jsonl": ["Also drop"],
    "claude_code_command_args.jsonl": ["/plan move"],
    "claude_code_progress_fork.jsonl": ["Fixed: off by one."],
    "claude_code_queued.jsonl": ["Leave the ledger"],
    "claude_code_second_root.jsonl": ["Morning question", "Morning answer"],
    "claude_pasted_prompt.json": ["My lease"],
    "slack_blocks": ["Build 812"],
    "telegram_poll_link.json": ["this (https://", "[Poll]"],
    "telegram_rich_message.json": ["The launch"],
    "whatsapp_no_space.txt": ["Hi"],
}


def as_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.fixture
def vault_of(tmp_path):
    """Import files one after another, and give each conversation's texts."""

    def vault_of(*files, name="log.txt"):
        deduplicator, stored = Deduplicator([], next_id=1), {}
        for file in files:
            own_name, content = file if isinstance(file, tuple) else (name, file)
            (tmp_path / own_name).write_text(content, "utf-8")
            deduplicator.begin_file()
            for logged in read_logs(tmp_path / own_name, Task()):
                if isinstance(logged, LoggedConversation):
                    known, new = deduplicator.admit(logged)
                    stored.setdefault(known.id, []).extend(each.turn.text for each in new)
        return list(stored.values())

    return vault_of


def stored_turns(engine, tmp_path):
    export(engine, "turns", tmp_path / "turns.jsonl")
    return [json.loads(line) for line in (tmp_path / "turns.jsonl").read_bytes().splitlines()]


def store_apart(engine, tmp_path, key, turns):
    """As a conversation with this key, whatever the vault already has."""
    rows = [
        {"conversation": "log", "conversation_key": key, "id": f"{key}/{number}"} | turn
        for number, turn in enumerate(turns)
    ]
    (tmp_path / "old.jsonl").write_text(as_lines(rows), "utf-8")
    import_files(engine, tmp_path / "old.jsonl")


OLD_TURNS = [json.loads(line) for line in OLD_READINGS.read_bytes().splitlines()]


@pytest.mark.parametrize("case", dict.fromkeys(turn["case"] for turn in OLD_TURNS))
def test_an_older_vault_gains_only_the_words_that_it_lacks(engine, tmp_path, case):
    (tmp_path / "old.jsonl").write_text(as_lines(t for t in OLD_TURNS if t["case"] == case))
    import_files(engine, tmp_path / "old.jsonl")
    before = stored_turns(engine, tmp_path)

    added = [import_files(engine, CASES / case).added for _ in range(2)]

    after, starts = stored_turns(engine, tmp_path), NEWLY_READ.get(case, [])
    new = [turn["text"] for turn in after if turn not in before]
    assert added == [len(starts), 0]
    assert [text[: len(start)] for text, start in zip(new, starts, strict=True)] == starts
    assert {turn["conversation"] for turn in after} == {turn["conversation"] for turn in before}


@pytest.mark.parametrize(
    ("texts", "stored"),
    [
        (["a", "a\nb", "a\nb\nc", "a\nb"], ["a", "b", "c"]),
        (["a\nb", "b"], ["a\nb"]),
        (["I do not agree", "I do agree"], ["I do not agree", "I do agree"]),
        (["a\nb", "a\nc"], ["a\nb", "a\nc"]),
    ],
)
def test_a_message_that_gains_lines_adds_only_those(engine, tmp_path, texts, stored):
    for text in texts * 2:
        import_files(engine, write_log(tmp_path / "log.jsonl", [("Mina", "Hi"), ("Theo", text)]))
    assert [turn["text"] for turn in stored_turns(engine, tmp_path)] == ["Hi", *stored]


def test_an_edited_note_is_stored_beside_the_old_one(engine, tmp_path):
    for text in ("- Figs\n- Pears", "- Figs", "- Figs\n- Pears"):
        (tmp_path / "2026-03-18.md").write_text(text)
        import_files(engine, tmp_path / "2026-03-18.md")
    assert [turn["text"] for turn in stored_turns(engine, tmp_path)] == [
        "- Figs\n- Pears",
        "- Figs",
    ]


def chatter(seed, count=60):
    """Messages across the two weeks in which America has summer time and Europe has not."""
    chance, moment, said = random.Random(seed), datetime(2026, 3, 4, tzinfo=UTC), []
    for number in range(count):
        moment += timedelta(minutes=chance.choice([0, 1, 60, 60, 1440, 2500]))
        text = chance.choice(["ok", "thanks", f"Report {number}", f"Question {number}"])
        said.append((moment, ("Mina", "Theo")[number % 2], text))
    return said


def whatsapp(said, zone="UTC"):
    return "".join(
        f"{moment.astimezone(ZoneInfo(zone)):%Y-%m-%d, %H:%M} - {speaker}: {text}\n"
        for moment, speaker, text in said
    )


def table(said, channel="Support"):
    rows = (f"{moment:%Y-%m-%d %H:%M},{who},{channel},{text}\n" for moment, who, text in said)
    return "timestamp,speaker,channel,text\n" + "".join(rows)


LAYOUTS = {
    "whatsapp": whatsapp,
    "table": table,
    "newest first": lambda said: table(said[::-1]),
    "no times": lambda said: "speaker,text\n" + "".join(f"{w},{text}\n" for _, w, text in said),
    "transcript": lambda said: "".join(f"{who}: {text}\n" for _, who, text in said),
    "kakaotalk": lambda said: "".join(
        f"{m.year}. {m.month}. {m.day}. {m:%H:%M}, {who} : {text}\n" for m, who, text in said
    ),
    "own log": lambda said: as_lines(
        {"conversation": "c", "speaker": who, "time": moment.isoformat(), "text": text}
        for moment, who, text in said
    ),
    "messages": lambda said: as_lines(
        {"role": "user", "name": who, "content": text} for _, who, text in said
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", range(5))
def test_rolling_exports_are_one_conversation(vault_of, layout, seed):
    said = chatter(seed)
    windows = [said[15:35], said[26:50], said[40:], said[15:35], said[:24]]
    [texts] = vault_of(*map(LAYOUTS[layout], windows))
    assert texts == [text for *_, text in said[15:] + said[:15]]


def test_an_overlap_of_one_row_is_enough_under_one_name(vault_of):
    said = [(moment, who, f"Row {n}") for n, (moment, who, _) in enumerate(chatter(0, 9))]
    assert list(map(len, vault_of(table(said[:5]), table(said[4:])))) == [9]


@pytest.mark.parametrize("buffer", [6000, 10**6])
@pytest.mark.parametrize("seed", range(8))
def test_exports_from_other_zones_are_one_conversation(vault_of, monkeypatch, seed, buffer):
    monkeypatch.setattr(parts, "BUFFER_CHARACTERS", buffer)
    said = chatter(seed)
    zones = ["Europe/Berlin", "America/New_York", "Asia/Kathmandu", "Europe/Lisbon"]
    random.Random(seed).shuffle(zones)
    exports = [whatsapp(said[:end], z) for end, z in zip((30, 31, 45, 60), zones, strict=True)]
    assert vault_of(*exports, exports[1]) == [[text for *_, text in said]]


def test_chats_that_share_some_words_stay_apart(vault_of):
    said = chatter(1, 12)
    others = [(moment + timedelta(hours=1), who[::-1], text) for moment, who, text in said]
    next_week = [(moment + timedelta(days=70), who, text) for moment, who, text in said]
    broadcast = [*said[:3], *chatter(2, 12)[3:]]
    pairs = [
        (whatsapp(said), ("other.txt", whatsapp(others))),
        (whatsapp(said), whatsapp(next_week)),
        (whatsapp(said), ("other.txt", whatsapp(broadcast))),
        (table(said), table(said, "Sales")),
    ]
    assert [list(map(len, vault_of(*pair))) for pair in pairs] == [[12, 12]] * len(pairs)


def test_chats_that_only_end_alike_stay_apart(vault_of):
    chats = [[question, "Done.", "Thanks", "You are welcome."] for question in ("Figs?", "Bees?")]
    log = as_lines([{"role": "user", "content": text} for text in chat] for chat in chats)
    assert vault_of(log) == chats


def test_a_vault_with_overlapping_copies_gains_no_third(engine, tmp_path):
    said = chatter(3, 30)
    turns = [{"speaker": w, "time": f"{m:%Y-%m-%dT%H:%M:%S}", "text": t} for m, w, t in said]
    store_apart(engine, tmp_path, "csv:a", turns[:20])
    store_apart(engine, tmp_path, "csv:b", turns[5:25])
    (tmp_path / "all.csv").write_text(table(said, "log"))

    assert import_files(engine, tmp_path / "all.csv").added == 5
    assert engine.vault.status().conversations == 2


def test_chats_that_open_alike_are_not_all_compared(vault_of, monkeypatch):
    compared, start = [], Pairing.__init__
    monkeypatch.setattr(Pairing, "__init__", lambda *a, **k: compared.append(start(*a, **k)))
    chats = [["Hi", "Hello!", f"Question {n}", f"Answer {n}"] for n in range(400)]

    def log(chats):
        return as_lines([{"role": "user", "content": text} for text in chat] for chat in chats)

    grown = [[*chat, "Bye"] for chat in chats]
    assert vault_of(log(chats), log(chats[::-1]), log(grown)) == grown
    assert len(compared) < 30 * len(chats)


def telegram(owner, numbers, *, is_whole=True, kind="personal_chat"):
    messages = [
        {"id": owner * 100 + n, "type": "message", "date": f"2025-04-02T20:{n:02}:00"}
        | {"from": ("Noor", f"Owner {owner}")[n % 2], "from_id": f"user{(777, owner)[n % 2]}"}
        | {"text": f"{owner}.{n}"}
        for n in numbers
    ]
    chat = {"name": "Noor", "type": kind, "id": 777, "messages": messages}
    whole = {"personal_information": {"user_id": owner}, "chats": {"list": [chat]}}
    return json.dumps(whole if is_whole else chat)


@pytest.mark.parametrize("is_whole", [True, False])
def test_two_telegram_accounts_stay_apart(vault_of, is_whole):
    first = [telegram(owner, range(2), is_whole=is_whole) for owner in (1, 2)]
    later = [telegram(owner, range(2, 4), is_whole=not is_whole) for owner in (2, 1)]
    assert vault_of(*first, *later) == [[f"{owner}.{n}" for n in range(4)] for owner in (1, 2)]


def test_a_telegram_chat_is_known_with_and_without_its_account(vault_of):
    def group(owner, numbers, is_whole):
        return telegram(owner, numbers, is_whole=is_whole, kind="private_group")

    exports = [group(1, range(2), False), group(1, range(4), True), group(1, range(4, 6), True)]
    assert list(map(len, vault_of(*exports, group(2, range(3), True)))) == [6, 3]


def test_a_vault_that_merged_two_telegram_accounts_doubles_neither(engine, tmp_path):
    rows = [
        {"conversation": "Noor", "conversation_key": "telegram:777", "id": owner * 100 + n}
        | {"text": f"{owner}.{n}"}
        for owner in (1, 2)
        for n in range(2)
    ]
    (tmp_path / "old.jsonl").write_text(as_lines(rows))
    import_files(engine, tmp_path / "old.jsonl")
    for owner in (1, 2):
        (tmp_path / "result.json").write_text(telegram(owner, range(3)))
        assert import_files(engine, tmp_path / "result.json").added == 1


def codex(thread, texts, *ancestors, hour=5):
    threads = [thread, *ancestors, None]
    headers = [
        {"type": "session_meta", "payload": {"id": own, "forked_from_id": parent}}
        for own, parent in pairwise(threads)
    ]
    events = [
        {"timestamp": f"2025-12-01T{hour:02}:{n:02}:00Z", "type": "event_msg"}
        | {"payload": {"type": ("user_message", "agent_message")[n % 2], "message": text}}
        for n, text in enumerate(texts)
    ]
    return as_lines([*headers, *events])


@pytest.mark.parametrize("hours", [(5, 5, 5), (5, 6, 7)])
@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_codex_forks_add_only_their_own_turns(vault_of, order, hours):
    logs = [
        codex("parent", "aAbBcC", hour=hours[0]),
        codex("fork", "aAbBdD", "parent", hour=hours[1]),
        codex("second", "aAbBdDaE", "fork", "parent", hour=hours[2]),
    ]
    [texts] = vault_of(*(logs[number] for number in order * 2))
    assert sorted(texts) == sorted("aAbBcCdDaE")


def test_codex_chats_that_only_open_alike_stay_apart(vault_of):
    assert vault_of(codex("one", "aAb"), codex("two", "aAc", hour=6)) == [[*"aAb"], [*"aAc"]]


def test_a_vault_with_a_codex_fork_of_its_own_doubles_nothing(engine, tmp_path):
    store_apart(engine, tmp_path, "codex:fork", [{"text": text} for text in "aAdD"])
    (folder := tmp_path / "sessions").mkdir()
    (folder / "rollout-1.jsonl").write_text(codex("parent", "aAb"))
    (folder / "rollout-2.jsonl").write_text(codex("fork", "aAdDe", "parent", hour=6))

    assert [import_files(engine, folder).added for _ in range(2)] == [2, 0]


def claude_code(texts, prefix=""):
    return as_lines(
        {"sessionId": "s", "uuid": prefix + text, "parentUuid": parent and prefix + parent}
        | {"type": "user", "message": {"content": text}}
        | {"timestamp": f"2026-01-12T02:00:{ord(text) - 97:02}.123Z"}
        for parent, text in zip([None, *texts], texts, strict=False)
    )


@pytest.mark.parametrize(
    "other", [claude_code("abx"), claude_code("cx"), claude_code("abx", prefix="new-")]
)
def test_claude_code_forks_and_resumed_chats_in_either_order(vault_of, other):
    for logs in permutations([claude_code("abc"), other]):
        assert [sorted(texts) for texts in vault_of(*logs, *logs)] == [[*"abcx"]]


def test_a_gemini_sitting_that_lost_its_start_is_the_same(vault_of):
    records = [
        {"header": "Gemini Apps", "title": f"Prompted {n}", "time": f"2026-03-04T10:0{n}:07Z"}
        for n in range(5)
    ]
    assert vault_of(json.dumps(records[:4]), json.dumps(records[2:])) == [[*"01234"]]


PICTURE = "What is ![](data:image/png;base64," + "iVBORw0KGgo" * 9 + ")?"
OPENING = LoggedConversation("sharegpt", None, "", (LoggedTurn(None, "User", PICTURE),))


@pytest.mark.parametrize(
    ("key", "stored", "log"),
    [
        (
            "whatsapp:old",
            {"speaker": "Léa", "time": "2025-03-18T10:00:00", "text": "Oui <Mensagem editada>"},
            "18/03/2025, 10:00 - Léa: Oui <Mensagem editada>",
        ),
        (
            key_of(OPENING),
            {"speaker": "User", "text": PICTURE},
            json.dumps({"conversations": [{"from": "human", "value": PICTURE}]}),
        ),
    ],
)
def test_a_turn_that_was_stored_with_more_around_it_is_known(engine, tmp_path, key, stored, log):
    store_apart(engine, tmp_path, key, [stored])
    (tmp_path / "log.txt").write_text(log, "utf-8")
    assert import_files(engine, tmp_path / "log.txt").added == 0
