import json

import pytest

from amem_desktop.sources.formats import parts
from amem_desktop.sources.formats.amem_log import log_lines
from amem_desktop.sources.records import LoggedConversation, LoggedTurn


def line(text="hello", **fields):
    defaults = {"conversation": "c", "id": "1", "speaker": "Ola", "time": None, "text": text}
    return json.dumps(defaults | fields, ensure_ascii=False) + "\n"


def stored(title, key, text="hello"):
    return LoggedConversation("amem", key, title, (LoggedTurn("1", "Ola", text),))


def test_interleaved_conversations_are_grouped(read, samples):
    garden, hike = read(samples / "amem_log.jsonl").conversations
    assert (garden.format, garden.key, garden.title) == ("amem", "amem:Garden", "Garden")
    assert garden.turns == (
        LoggedTurn("1", "Zoë", "The café’s figs are ripe.", "2025-04-05T12:12:00"),
        LoggedTurn("2", "Ola", "Save me two.\nOr three."),
    )
    assert hike.turns == (
        LoggedTurn("1", "가을", "능선으로 가요", "2025-04-06T07:00:00+09:00", "user"),
    )


def test_a_full_buffer_yields_parts_under_one_key(read, monkeypatch):
    monkeypatch.setattr(parts, "BUFFER_CHARACTERS", 1000)
    result = read("".join(line(f"turn {n}", id=n) for n in range(10)))
    assert len(result.conversations) > 1
    assert {part.key for part in result.conversations} == {"amem:c"}
    assert [turn.id for turn in result.turns] == [str(n) for n in range(10)]


def test_text_is_kept_exactly_and_ids_may_repeat(read):
    text = "  a\u2028b\u2029c\x85d\0\t\n\n"
    assert read(line(text) * 2).texts == [text, text]


@pytest.mark.parametrize(
    "bad", ["{oops\n", "junk\n", "[1]\n", line(None), line(" "), line(conversation=None)]
)
def test_a_bad_line_is_skipped_even_at_the_start(read, bad):
    result = read(bad + line("a") + "\n" + line("b") + line("cut")[:-9], "a.jsonl")
    assert result.texts == ["a", "b"]
    assert [skip.where for skip in result.skipped] == ["a.jsonl, line 1", "a.jsonl, line 5"]


def test_a_bad_time_is_reported_but_keeps_its_turn(read):
    result = read(line(time="yesterday") + line(time="2025-02-30"))
    assert [turn.time for turn in result.turns] == [None, None]
    [skip] = result.skipped
    assert "2 turns imported without a time" in skip.why


def test_the_turn_limit_counts_bytes(read):
    result = read(line("가" * 1_700_000, id="big") + "{oops\n" + line("x" * 5_000_000, id="fits"))
    assert [turn.id for turn in result.turns] == ["fits"]
    assert "turn big" in result.skipped[1].where
    assert "5 MB" in result.skipped[1].why


def test_written_line():
    turn = LoggedTurn("7", "가을", "a\u2028\u2029\x85\n글", "2025-01-02T03:04:05Z", "user")
    assert list(log_lines([LoggedConversation("amem", "amem:T", "T", (turn,))])) == [
        '{"conversation": "T", "id": "7", "speaker": "가을", "time": "2025-01-02T03:04:05Z",'
        ' "text": "a\\u2028\\u2029\\u0085\\n글", "role": "user"}'
    ]


def test_written_names_never_collide():
    titles = ["T", "T (2)", "T", "T (3)", "T"]
    lines = log_lines(stored(title, None) for title in titles)
    names = [json.loads(each)["conversation"] for each in lines]
    assert names == ["T", "T (2)", "T (3)", "T (3) (2)", "T (4)"]


def test_keys_and_turns_survive_a_round_trip(read):
    before = [stored("T", "chatgpt:1", "a"), stored("T", "amem:T", "b"), stored("U", "amem:U")]
    lines = list(log_lines(before))
    assert ["conversation_key" in each for each in lines] == [True, True, False]
    after = read("\n".join(lines)).conversations
    assert [(each.key, each.turns) for each in after] == [(each.key, each.turns) for each in before]


def test_a_date_with_a_named_month_is_converted(read):
    line = {"conversation": "c", "speaker": "Ann", "text": "hi", "time": "5 Apr 2025 12:12"}
    assert read(line).times == ["2025-04-05T12:12:00"]
