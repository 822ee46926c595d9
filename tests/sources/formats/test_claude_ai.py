import pytest

ROOT = "00000000-0000-4000-8000-000000000000"


def message(uuid, parent=None, sender="human", minute=0, **fields):
    time = f"2025-01-01T10:{minute:02}:00Z"
    link = {"parent_message_uuid": parent} if parent else {}
    return {"uuid": uuid, "sender": sender, "text": uuid, "created_at": time} | link | fields


def chat(*messages, **fields):
    return {"uuid": "c1", "name": "Chat", "chat_messages": list(messages)} | fields


RETRIED = [
    message("question", ROOT),
    message("newer", "question", "assistant", minute=9),
    message("older", "question", "assistant", minute=1),
]


def test_the_current_leaf_or_else_the_newest_chooses_the_branch(read):
    assert read([chat(*RETRIED)]).texts == ["question", "newer"]
    assert read([chat(*RETRIED, current_leaf_message_uuid="older")]).texts == ["question", "older"]


def test_an_edited_first_prompt_replaces_the_old_one(read):
    result = read([chat(*RETRIED, message("edited", ROOT, minute=20))])
    assert (result.texts, result.skipped) == (["edited"], [])


def test_without_links_or_times_the_order_of_the_file_holds(read):
    result = read([chat(message("b", minute=5), message("a", created_at=None))])
    assert (result.texts, result.times) == (["b", "a"], ["2025-01-01T10:05:00Z", None])


@pytest.mark.parametrize(
    "text",
    [
        "<antThinking>Is this\nan artifact?</antThinking>\n\nHere.",
        "```\nThis block is not supported on your current device yet.\n```\nHere.",
    ],
)
def test_what_was_not_shown_is_removed_from_flat_text(read, text):
    assert read([chat(message("a", sender="assistant", text=text))]).texts == ["Here."]


def test_flat_text_does_not_stand_in_for_blocks_without_text(read):
    thinking = message("private", content=[{"type": "thinking", "thinking": "private"}])
    assert read([chat(message("kept"), thinking)]).texts == ["kept"]


def test_empty_conversations_are_reported_and_cost_nothing(read):
    result = read([chat(message("a", text=""), name="")] * 84 + [chat(message("kept"))])
    assert (result.texts, len(result.skipped)) == (["kept"], 84)


def test_batches_subfolders_and_design_chats(read, refusal, zipped):
    blocks = [{"type": "tool_call"}, {"type": "text", "text": "Drawn."}]
    design = [
        {"uuid": "1", "role": "user", "content": {"content": "Draw it"}},
        {"uuid": "2", "role": "assistant", "content": {"contentBlocks": blocks}},
    ]
    index = {"data_files": [{"filename": "conversations-000.zip"}]}
    export = {
        "manifest-1.json": index,
        "conversations-000.zip": zipped({"data/conversations.json": [chat(message("Hi"))]}),
        "design_chats/d.json": {"uuid": "d", "project": {}, "messages": design},
    }
    result = read(zipped(export))
    assert (result.texts, result.skipped) == (["Hi", "Draw it", "Drawn."], [])
    assert [each.key for each in result.conversations] == ["claude_ai:c1", "claude_ai:d"]
    assert "import the zips it lists" in refusal(index)


@pytest.mark.parametrize(
    ("tool", "given", "text"),
    [
        ("artifacts", {"command": "create", "title": "Bed", "content": "Dig."}, "Document: Bed"),
        ("artifacts", {"command": "rewrite", "id": "bed", "content": "Dig."}, "Document: bed"),
        (
            "artifacts",
            {"command": "update", "old_str": "Hoe.", "new_str": "Dig."},
            "Edit to document",
        ),
        ("create_file", {"path": "bed.md", "file_text": "Dig."}, "Document: bed.md"),
    ],
)
def test_an_artifact_is_part_of_its_reply(read, tool, given, text):
    blocks = [
        {"type": "text", "text": "Here."},
        {"type": "tool_use", "name": tool, "input": given},
        {"type": "tool_result", "content": [{"type": "text", "text": "OK"}]},
    ]
    result = read([chat(message("a", sender="assistant", content=blocks))])
    assert (result.texts, result.skipped) == ([f"Here.\n\n[{text}]\nDig."], [])


@pytest.mark.parametrize(
    ("typed", "name", "text"),
    [
        ("", "paste.txt", "The lease."),
        ("Usual?", "", "Usual?\n\nThe lease."),
        ("Usual?", "lease.pdf", "Usual?\n\n[Attachment: lease.pdf]\nThe lease."),
    ],
)
def test_pastes_and_attached_texts_are_part_of_the_prompt(read, typed, name, text):
    attachments = [{"file_name": name, "extracted_content": "The lease."}]
    assert read([chat(message("a", text=typed, attachments=attachments))]).texts == [text]


def test_an_unknown_command_for_an_artifact_keeps_its_words(read):
    given = {"command": "append", "id": "bed", "tail": "Dig deep."}
    blocks = [{"type": "tool_use", "name": "artifacts", "input": given}]
    result = read([chat(message("a", sender="assistant", content=blocks))])
    assert result.texts == ["[Document: bed]\nDig deep."]
