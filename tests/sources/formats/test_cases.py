"""Small model-written logs, each with words that are easy to lose or to credit wrongly."""

import json
from pathlib import Path

import pytest

CASES = json.loads(Path(__file__).with_name("cases.json").read_text("utf-8"))


@pytest.mark.parametrize("name", CASES)
def test_case(read, name):
    expected, result = CASES[name], read(Path(__file__).with_name("cases") / name)
    text = "\n".join(result.texts)
    found = {
        "turns": len(result.turns),
        "conversations": len(result.conversations),
        "speakers": sorted({turn.speaker for turn in result.turns}),
        "roles": [turn.role for turn in result.turns],
        "texts": result.texts,
        "times": [time and time.removesuffix(":00") for time in result.times],
        "contains": [words for words in expected.get("contains", ()) if words in text],
        "absent": [words for words in expected.get("absent", ()) if words not in text],
        "credited": {
            words: author
            for words, author in expected.get("credited", {}).items()
            if f"[Forwarded from {author}]\n{words}" in text
        },
    }
    assert {key: found[key] for key in expected} == expected
    assert result.skipped == []
