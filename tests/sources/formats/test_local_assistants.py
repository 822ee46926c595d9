"""Open WebUI, LM Studio and ShareGPT."""

import pytest


def history(current, **messages):
    return {"title": "Chat", "history": {"currentId": current, "messages": messages}}


def reply(content, **fields):
    return history("a", a={"role": "assistant", "content": content} | fields)


def test_open_webui_follows_the_current_root_of_a_bare_chat(read):
    chat = history(
        "answer",
        edited={"role": "user", "content": [{"type": "text", "text": "New"}], "timestamp": 1},
        answer={"role": "assistant", "content": "Yes", "parentId": "edited", "timestamp": 2},
        first={"role": "user", "content": "Old", "timestamp": 3},
    )
    assert read(chat).texts == ["New", "Yes"]
    assert read([{"id": "w1", "chat": chat}]).conversations[0].key == "openwebui:w1"


def test_open_webui_finds_an_answer_among_output_items(read):
    output = [
        {"type": "reasoning", "content": [{"type": "output_text", "text": "private"}]},
        {"type": "function_call", "name": "search"},
        {"type": "function_call_output", "output": [{"type": "input_text", "text": "raw"}]},
        {"type": "message", "content": [{"type": "output_text", "text": "Found."}]},
    ]
    assert read(reply("", output=output)).texts == ["Found."]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ('<details type="tool_calls" done="true">\nraw\n</details>\nFound.', "Found."),
        ('Found.\n<details type="reasoning" done="false">\nstopped here', "Found."),
        ("<think>private</think>\nFound.", "Found."),
        ("<details><summary>More</summary></details>",) * 2,
    ],
)
def test_open_webui_removes_only_its_own_details(read, content, text):
    assert read(reply(content)).texts == [text]


def test_open_webui_reads_the_flat_list_when_there_is_no_history(read):
    messages = [{"role": "user", "content": "Hi", "childrenIds": []}]
    assert read([{"chat": {"messages": messages}}]).texts == ["Hi"]


def lm_studio(selected):
    def version(text):
        steps = [
            {"type": "toolStatus", "content": [{"type": "text", "text": "raw"}]},
            {"type": "contentBlock", "content": [{"type": "text", "text": text}]},
        ]
        return {"type": "multiStep", "role": "assistant", "steps": steps}

    prompt = {"versions": [{"role": "user", "content": [{"type": "text", "text": "Q"}]}]}
    answer = {"versions": list(map(version, "abc")), "currentlySelected": selected}
    return {"createdAt": 1759647600000, "messages": [prompt, answer]}


@pytest.mark.parametrize(
    ("selected", "text"), [(0, "a"), (1, "b"), (1.0, "b"), ("1", "b"), (7, "c"), (None, "c")]
)
def test_lm_studio_takes_the_selected_version(read, selected, text):
    assert read(lm_studio(selected)).texts == ["Q", text]


def test_lm_studio_adds_a_regenerated_answer_to_the_same_chat(imported):
    assert imported(lm_studio(0)) == {1: ["Q", "a"]}
    assert imported(lm_studio(1)) == {1: ["b"]}


def test_sharegpt_leaves_out_tools_and_takes_either_spelling(read, json_lines):
    spoken = [("human", "Rain?"), ("function_call", "{}"), ("observation", "raw"), ("gpt", "Yes")]
    first = {"system": "Be brief.", "conversations": [{"from": r, "value": v} for r, v in spoken]}
    second = {"conversations": [{"role": "assistant", "content": "Still there?"}]}
    result = read(json_lines([first, second]))
    assert result.said == [("User", "Rain?"), ("Assistant", "Yes"), ("Assistant", "Still there?")]
    assert ({each.format for each in result.conversations}, result.skipped) == ({"sharegpt"}, [])
