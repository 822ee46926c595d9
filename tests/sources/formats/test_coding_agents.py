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


def queued(uuid, parent, prompt, **fields):
    attachment = {"type": "queued_command", "commandMode": "prompt", "prompt": prompt} | fields
    return {"uuid": uuid, "parentUuid": parent, "type": "attachment", "attachment": attachment}


def operation(name, text=None, **fields):
    content = {"content": text} if text else {}
    return {"type": "queue-operation", "operation": name} | content | fields


ENQUEUED = operation("enqueue", "Wait")
ABSORBED = operation("remove", "Wait", reason="absorbed_mid_turn")


@pytest.mark.parametrize(
    ("during", "said"),
    [
        ([queued("q", "a", "Wait")], ["Wait"]),
        ([queued("q", "a", [{"type": "image"}, {"type": "text", "text": "Wait"}])], ["Wait"]),
        ([ENQUEUED, ABSORBED], ["Wait"]),
        ([ENQUEUED, operation("remove")], ["Wait"]),
        ([ENQUEUED, ABSORBED, queued("q", "a", "Wait")], ["Wait"]),
        ([ENQUEUED, queued("q", "a", "Wait"), ABSORBED], ["Wait"]),
        ([ENQUEUED, ABSORBED, ENQUEUED, ABSORBED], ["Wait", "Wait"]),
        ([ENQUEUED, operation("dequeue"), row("q", "a", "Wait")], ["Wait"]),
        ([ENQUEUED, operation("popAll", "Wait")], []),
        ([ENQUEUED, operation("remove", "Wait", reason="cancelled")], []),
        ([queued("q", "a", "<task-notification>done</task-notification>")], []),
        ([queued("q", "a", "From a reviewer", origin={"kind": "peer"})], []),
        ([queued("q", "a", "ls", commandMode="bash")], []),
    ],
)
def test_claude_code_prompts_typed_during_the_work(read, json_lines, during, said):
    result = read(json_lines([row("a", None), *during, row("z", "q", kind="assistant")]))
    assert (result.texts, result.skipped) == (["a", *said, "z"], [])
    assert len({turn.id for turn in result.turns}) == len(result.turns)


def test_claude_code_reports_a_prompt_that_still_waits(read, json_lines):
    [skip] = read(json_lines([row("a", None), ENQUEUED])).skipped
    assert "not sent" in skip.why


@pytest.mark.parametrize(
    ("name", "words", "said"),
    [
        ("/plan", "move <b>it</b>\nby Friday", ["/plan move <b>it</b>\nby Friday"]),
        ("kit:review", "the parser", ["/kit:review the parser"]),
        ("/model", "opus", []),
    ],
)
def test_claude_code_keeps_the_request_after_a_command(read, json_lines, name, words, said):
    typed = f"<command-name>{name}</command-name>\n<command-args>{words}</command-args>"
    assert read(json_lines([row("a", None, typed), row("b", "a")])).texts == [*said, "b"]


def test_claude_code_keeps_a_plan_and_the_reason_for_refusing_it(read, json_lines):
    plan = [{"type": "tool_use", "name": "ExitPlanMode", "input": {"plan": "Drop it"}}]
    why = "The user doesn't want to proceed. To tell you how to proceed, the user said:\nKeep it"
    refusal = [{"type": "tool_result", "is_error": True, "content": why}]
    rows = [row("a", None), row("b", "a", plan, "assistant"), row("c", "b", refusal)]
    assert read(json_lines(rows)).said[1:] == [
        ("Assistant", "[Document: Plan]\nDrop it"),
        ("User", "Keep it"),
    ]


def test_claude_code_branches_that_are_no_rewinds_hide_nothing(read, json_lines):
    rows = [
        row("a", None),
        row("call", "a", [{"type": "tool_use"}], "assistant", "m1"),
        row("hook", "call", kind="progress"),
        row("result", "call", [{"type": "tool_result"}]),
        row("answer", "result", kind="assistant", reply="m2"),
        row("b", "answer"),
        row("undone", "hook"),
        row("c", "hook"),
        row("resumed", None),
    ]
    assert read(json_lines(rows)).texts == ["a", "answer", "b", "c", "resumed"]


def test_claude_code_follows_the_branch_that_was_written_to_last(read, json_lines):
    rows = [
        row("a", None),
        row("retried", "a", kind="assistant", reply="m1"),
        row("A", "a", kind="assistant", reply="m2"),
        *(row(uuid, parent) for uuid, parent in [("b", "A"), ("left", "A"), ("c", "b")]),
    ]
    assert read(json_lines(rows)).texts == ["a", "A", "b", "c"]


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("# Context from my IDE setup:\n\nKEY=1\n\n## My request:\nFix it", "Fix it"),
        ("\n# Files mentioned by the user:\n\n## a.py\n\n## My request for Codex:\nGo", "Go"),
        ("Notes first.\n## My request:\nFix it",) * 2,
    ],
)
def test_codex_leaves_out_the_editors_context(read, json_lines, written, typed):
    assert read(json_lines([META, *exchange(written, "Done")])).texts == [typed, "Done"]


def rollout(first_ordinal, *texts, thread="t", base=None):
    link = {"thread_id": base[0], "end_ordinal_exclusive": base[1]} if base else None
    header = {"type": "session_meta", "payload": {"id": thread, "history_base": link}}
    rows = [header, *(completed("UserMessage", "text", text) for text in texts)]
    return [each | {"ordinal": n} for n, each in enumerate(rows, first_ordinal)]


@pytest.mark.parametrize(
    ("last", "texts"),
    [
        (rollout(4, "e", base=("r2", 4)), ["a", "c", "e"]),
        (rollout(3, "e", base=("t", 3)), ["a", "b", "e"]),
        (rollout(3, "e", thread="fork", base=("t", 2)), ["a", "c", "d", "e"]),
    ],
)
def test_codex_reverts_cut_the_logs_before_them(read, fill, json_lines, tmp_path, last, texts):
    files = {
        "rollout-1-t.jsonl": rollout(0, "a", "b"),
        "rollout-2-t_r2.jsonl": rollout(2, "c", "d", base=("t", 2)),
        "rollout-3-t_r3.jsonl": last,
    }
    result = read(fill(tmp_path, {name: json_lines(rows) for name, rows in files.items()}))
    assert result.texts == texts
    assert all("revert" in skip.why for skip in result.skipped)


def test_codex_says_when_the_start_of_a_chat_is_in_another_log(read, json_lines):
    result = read(json_lines(rollout(2, "c", base=("t", 2))), "rollout-2-t_r2.jsonl")
    assert [skip.where for skip in result.skipped] == ["the start of rollout-2-t_r2.jsonl"]
