"""Claude Code and Codex CLI."""

import pytest


def row(uuid, parent, content=None, kind="user", reply=None, **fields):
    message = {"id": reply, "content": content or uuid}
    return {"sessionId": "s", "uuid": uuid, "parentUuid": parent, "type": kind} | {
        "message": message,
        **fields,
    }


@pytest.mark.parametrize(
    "hidden",
    [
        {"isCompactSummary": True},
        {"origin": {"kind": "task-notification"}},
        {"content": "<command-name>/clear</command-name>\n<command-args></command-args>"},
        {"content": "<bash-input>ls</bash-input>"},
        {"content": "<local-command-stdout>ok</local-command-stdout>"},
        {"content": [{"type": "text", "text": "[Request interrupted by user for tool use]"}]},
        {"kind": "assistant", "isApiErrorMessage": True},
        {"kind": "a kind from the future"},
    ],
)
def test_claude_code_rows_that_nobody_said(read, json_lines, hidden):
    rows = [row("a", None), row("b", "a", **hidden), row("c", "b", origin={"kind": "human"})]
    assert read(json_lines(rows)).texts == ["a", "c"]


def test_claude_code_keeps_a_tag_that_the_user_typed(read, json_lines):
    typed = "What is <system-reminder> for?\u2028Tell me."
    assert read(json_lines([row("a", None, typed), row("b", "a")])).texts == [typed, "b"]


def test_claude_code_leaves_out_what_was_rewound(read, json_lines):
    rows = [row("a", None), row("undone", "a"), row("b", "a"), row("x", None, isSidechain=True)]
    assert read(json_lines(rows)).texts == ["a", "b"]


def test_claude_code_joins_the_rows_of_one_reply(read, json_lines):
    parts = [("b", "a", "m1"), ("c", "b", "m1"), ("d", "c", "m2")]
    rows = [row("a", None), *(row(u, p, kind="assistant", reply=m) for u, p, m in parts)]
    assert read(json_lines(rows)).texts == ["a", "b\n\nc", "d"]


def test_claude_code_crosses_compaction_lost_parents_and_bad_lines(read, json_lines):
    boundary = row("x", None, kind="system", subtype="compact_boundary", logicalParentUuid="a")
    rows = [row("a", None), row("undone", "a"), boundary, row("b", "x"), row("c", "never written")]
    result = read(json_lines(rows) + '{"type": "us\n', "s.jsonl")
    assert result.texts == ["a", "b", "c"]
    assert [skip.where for skip in result.skipped] == ["s.jsonl, line 6"]


def test_claude_code_forks_add_only_their_own_turns(imported, json_lines):
    start = [row("a", None), row("b", "a")]
    assert imported(json_lines(start)) == {1: ["a", "b"]}
    fork = [each | {"sessionId": "fork"} for each in (*start, *start, row("c", "b"))]
    assert imported(json_lines(fork)) == {1: ["c"]}


def test_claude_code_project_folder_gives_only_the_chats(read, fill, json_lines, tmp_path):
    chat = "a4487ac4-8c93-579f-90cd-e58fc85400e1"
    files = {
        f"{chat}.jsonl": json_lines([row("a", None), row("b", "a")]),
        f"{chat}/subagents/agent-1.jsonl": json_lines([row("x", None, isSidechain=True)]),
        "memory/MEMORY.md": "The agent's own notes.",
    }
    assert read(fill(tmp_path, files)).texts == ["a", "b"]


META = {"type": "session_meta", "payload": {"id": "s1"}}


def seen(role, text):
    content = [{"type": "input_text" if role == "user" else "output_text", "text": text}]
    return {
        "type": "response_item",
        "payload": {"type": "message", "role": role, "content": content},
    }


def event(kind, **fields):
    return {"type": "event_msg", "payload": {"type": kind} | fields}


def completed(kind, block, text):
    return event("item_completed", item={"type": kind, "content": [{"type": block, "text": text}]})


def exchange(prompt, reply):
    shown = [event("user_message", message=prompt), event("agent_message", message=reply)]
    return [seen("user", prompt), *shown, seen("assistant", reply)]


def test_codex_reads_completed_items_once(read, json_lines):
    rows = [
        META,
        seen("user", "Hi"),
        completed("UserMessage", "text", "Hi"),
        event("user_message", message="Hi"),
        completed("Reasoning", "text", "private"),
        completed("AgentMessage", "Text", "Hello"),
        seen("assistant", "Hello"),
    ]
    assert read(json_lines(rows)).said == [("User", "Hi"), ("Assistant", "Hello")]


@pytest.mark.parametrize("is_wrapped", [True, False])
def test_codex_without_events_drops_context_and_keeps_repeats(read, json_lines, is_wrapped):
    prompts = [
        "<environment_context>x</environment_context>",
        "# AGENTS.md instructions",
        "go",
        "go",
    ]
    rows = [META, *(seen("user", text) for text in prompts), seen("assistant", "Done")]
    if not is_wrapped:
        rows = [*(each["payload"] for each in rows), {"record_type": "state"}]
    result = read(json_lines(rows))
    assert (result.texts, result.conversations[0].key) == (["go", "go", "Done"], "codex:s1")
    assert len({turn.id for turn in result.turns}) == 3


def test_codex_keeps_the_part_from_before_it_logged_events(read, json_lines):
    rows = [META, seen("user", "a"), seen("assistant", "A"), *exchange("b", "B")]
    assert read(json_lines(rows)).texts == ["a", "A", "b", "B"]


def test_codex_rolls_back_and_ignores_compacted_history(read, json_lines):
    history = {"replacement_history": [seen("user", "summary")["payload"]], "message": "summary"}
    rows = [
        META,
        *exchange("a", "A"),
        *exchange("undone", "U"),
        *exchange("", "About the image"),
        event("thread_rolled_back", num_turns=2),
        {"type": "compacted", "payload": history},
        *exchange("b", "B"),
    ]
    assert read(json_lines(rows)).texts == ["a", "A", "b", "B"]
