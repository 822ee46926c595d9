import json

import pytest

from amem_desktop.sources.files import json_stream
from amem_desktop.sources.files.json_stream import stream_values
from amem_desktop.sources.files.problems import BadFileError


def message(content='"Hi"', extra="0"):
    return f'{{"role": "user", "extra": {extra}, "content": {content}}}'


@pytest.fixture(params=["list", "lines"])
def layout(request):
    if request.param == "list":
        return lambda *records: f"[{','.join(records)}]"
    return lambda *records: "\n".join(records)


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (r'"a\ud83d b"', "a\ufffd b"),
        (r'"a\udc00b"', "a\ufffdb"),
        (r'"\ud83d\u0041"', "\ufffdA"),
        (r'"\ud83d\ud83d\ude00\ude00"', "\ufffd😀\ufffd"),
        (r'"\\ud83d \"NaN\" \\"', '\\ud83d "NaN" \\'),
        (r'"a\u0000b"', "a\0b"),
    ],
)
def test_escapes(read, layout, written, text):
    assert read(layout(message(written), message())).texts == [text, "Hi"]


@pytest.mark.parametrize(
    "number",
    ["NaN", "-Infinity", "1e999", "1.5E+99999999999999999999", "9" * 30, "9" * 5000],
    ids=lambda number: f"{number[:9]}-{len(number)}",
)
def test_odd_numbers_are_harmless(read, layout, number):
    assert read(layout(message('"NaN"', number), message())).texts == ["NaN", "Hi"]


def test_chunks_may_be_cut_anywhere():
    text = r'["\ud83d\ude00 \\\" [NaN \udc00", NaN, {"a\\": -Infinity}, 12]'
    for size in range(1, len(text)):
        chunks = [text[start : start + size] for start in range(0, len(text), size)]
        values = list(stream_values(chunks, in_list=True))
        assert values == ['😀 \\" [NaN \ufffd', None, {"a\\": None}, 12]


def test_nesting_limit(read, refusal):
    def nested(depth):
        return message(extra="[" * (depth - 1) + "]" * (depth - 1))

    assert read(nested(200)).texts == ["Hi"]
    assert "more than 200 levels" in refusal(nested(201))
    assert "more than 200 levels" in refusal("[" * 3_000_000)
    result = read(f"{message()}\n{nested(100_000)}\n")
    assert result.texts == ["Hi"]
    assert "more than 200 levels" in result.skipped[0].why


def test_brackets_in_strings_are_not_nesting(read, layout):
    assert read(layout(message(json.dumps("[" * 500)), message())).texts[0] == "[" * 500


def test_values_arrive_before_the_input_ends_and_one_cannot_fill_memory(monkeypatch):
    def endless():
        yield '[1, "'
        while True:
            yield "word "

    monkeypatch.setattr(json_stream, "MAX_RECORD_CHARACTERS", 1000)
    values = stream_values(endless(), in_list=True)
    assert next(values) == 1
    with pytest.raises(BadFileError, match="record of more than"):
        next(values)
