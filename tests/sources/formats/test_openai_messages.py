import json

import pytest

MESSAGES = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]


def as_lines(values):
    return "".join(json.dumps(value) + "\n" for value in values)


def test_tools_system_prompts_and_images_are_not_turns(read, samples):
    result = read(samples / "openai_messages.jsonl")
    assert [(each.format, each.key) for each in result.conversations] == [
        ("openai_messages", None)
    ] * 2
    assert result.said == [
        ("User", "Will it rain in Mokpo?"),
        ("Assistant", "Yes, showers after lunch."),
        ("User", "What bird\u2028is on this fence?"),
        ("Assistant", "직박구리로 보입니다."),
    ]
    assert result.skipped == []


@pytest.mark.parametrize(
    ("content", "conversations"),
    [
        (MESSAGES, 1),
        ({"messages": MESSAGES}, 1),
        (json.dumps({"messages": MESSAGES}, indent=2), 1),
        (as_lines(MESSAGES), 1),
        (as_lines(MESSAGES).replace("\n", ",\n"), 1),
        ('{"messages": [\n' + ",\n".join(map(json.dumps, MESSAGES)) + "\n]}", 1),
        ([MESSAGES, MESSAGES], 2),
        ([{"messages": MESSAGES}] * 2, 2),
        (as_lines([MESSAGES] * 2), 2),
        (json.dumps({"messages": MESSAGES}, indent=2) * 2, 2),
        (as_lines(each | {"conversation_id": n} for each in MESSAGES for n in (1, 2)), 2),
    ],
)
def test_layouts(read, content, conversations):
    result = read(content)
    assert len(result.conversations) == conversations
    assert result.texts == ["Hi", "Hello"] * conversations


def test_name_id_and_time_are_used_when_present(read):
    message = {"role": "user", "name": "Ola", "id": 4, "timestamp": 1757812800, "content": "Hi"}
    [turn] = read([message]).turns
    assert (turn.speaker, turn.role, turn.id) == ("Ola", "user", "4")
    assert turn.time == "2025-09-14T01:20:00Z"


def test_reasoning_and_tool_parts_are_left_out(read):
    parts = [
        {"type": "reasoning", "text": "private"},
        {"type": "output_text", "text": "One"},
        {"type": "tool_result", "content": "raw"},
        {"type": "text", "text": "Two"},
    ]
    result = read([{"type": "function_call"}, {"role": "assistant", "content": parts}])
    assert (result.texts, result.skipped) == (["One\nTwo"], [])


def test_an_unknown_role_is_reported(read):
    result = read({"messages": [{"role": "narrator", "content": "Meanwhile"}, *MESSAGES]})
    assert result.texts == ["Hi", "Hello"]
    assert [skip.why for skip in result.skipped] == ["its role “narrator” is unknown"]


def test_a_file_without_turns_is_refused(refusal):
    assert refusal([{"role": "system", "content": "Be brief."}], "a.json") == (
        "Cannot import a.json: it holds no turns."
    )
