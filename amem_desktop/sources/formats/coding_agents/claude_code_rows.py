"""Extract the text from a row of a Claude Code log. Most rows are tools and bookkeeping."""

import re
from typing import Any

from amem_desktop.sources.formats.assistants.content import CONTENT, block_texts
from amem_desktop.sources.formats.common.fields import as_list, as_object, as_text
from amem_desktop.sources.formats.common.insertions import Heading, headed, paragraphs
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER, speaker_for
from amem_desktop.sources.formats.common.shapes import Fields, Kinds
from amem_desktop.sources.formats.common.times import iso_time
from amem_desktop.sources.records import LoggedTurn

_SETTINGS = "uuid parentUuid sessionId cwd gitBranch slug agentName teamName origin"
_MESSAGE = Fields(
    silent="usage container context_management diagnostics", inner={"content": CONTENT}
)
_ATTACHMENT = Kinds(
    "attachment",
    {"queued_command": Fields(silent="origin", inner={"prompt": CONTENT})},
    silent="""
    file directory edited_text_file edited_image_file already_read_file compact_file_reference
    pdf_reference selected_lines_in_ide opened_file_in_ide diagnostics nested_memory todo
    relevant_memories todo_reminder task_reminder task_status task_progress plan_mode
    plan_mode_exit plan_mode_reentry plan_file_reference auto_mode auto_mode_exit skill_listing
    invoked_skills dynamic_skill agent_mention agent_listing_delta deferred_tools_delta
    mcp_instructions_delta mcp_resource command_permissions output_style date_change token_usage
    budget_usd ultrathink_effort critical_system_reminder async_hook_response hook_success
    hook_cancelled hook_blocking_error hook_non_blocking_error hook_error_during_execution
    hook_additional_context hook_system_message hook_permission_decision
    hook_stopped_continuation""",
)
ROW = Kinds(
    "row",
    {
        "user assistant": Fields(
            silent=f"{_SETTINGS} toolUseResult todos thinkingMetadata error errorDetails mcpMeta"
            " planContent summarizeMetadata",
            inner={"message": _MESSAGE},
        ),
        "attachment": Fields(silent=f"{_SETTINGS} rendered", inner={"attachment": _ATTACHMENT}),
        "queue-operation": Fields(inner={"content": CONTENT}),
    },
    silent="""
    system summary progress file-history-snapshot file-history-delta attribution-snapshot
    custom-title ai-title last-prompt tag agent-name agent-color agent-setting mode permission-mode
    pr-link worktree-state content-replacement cost-state api-request-blob saved_hook_context""",
)

_HIDING_FLAGS = ("isMeta", "isCompactSummary", "isVisibleInTranscriptOnly", "isApiErrorMessage")
_INJECTED = re.compile(
    r"<(system-reminder|(?:local-)?command-\w+|bash-\w+|ide_\w+|task-notification"
    r"|user-prompt-submit-hook|(?:teammate|agent|cross-session)-message)(?: [^<>]{0,300})?>"
    r"(?:.*?</\1>|(?P<unclosed>.*))"
    r"|\[Request interrupted by user[^\]\n]{0,40}\]|</?user-memory-input>",
    re.DOTALL,
)
_COMMAND_NAME = re.compile(r"<command-name>/?([^<]*)</command-name>")
# What follows these is a setting, not a request.
_SETTING_COMMANDS = frozenset(
    {"add-dir", "clear", "color", "config", "effort", "export", "fast", "login", "mcp", "model"}
    | {"output-style", "permissions", "plugin", "rename", "resume", "theme"}
)
_REJECTION = re.compile(r"The user doesn't want to [^\n]{0,400}the user said:\n(.*)", re.DOTALL)


def message_turn(uuid: str, row: dict[str, Any]) -> LoggedTurn | None:
    role, content = as_text(row.get("type")), as_object(row.get("message")).get("content")
    if role not in (USER, ASSISTANT) or is_hidden(row):
        return None
    text = typed_text(content) if role == USER else paragraphs(map(str.strip, block_texts(content)))
    return turn_of(uuid, role, text, row)


def interjected_turn(uuid: str, row: dict[str, Any]) -> LoggedTurn | None:
    """What was said during the work: a queued prompt, a plan, or why a call was refused."""
    attachment = as_object(row.get("attachment"))
    if is_hidden(row) or is_hidden(attachment):
        return None
    if attachment.get("type") == "queued_command":
        is_prompt = attachment.get("commandMode") in (None, "prompt")
        return turn_of(uuid, USER, typed_text(attachment.get("prompt")) if is_prompt else "", row)
    blocks = blocks_of(row)
    if row.get("type") == ASSISTANT:
        calls = (block.get("input") for block in blocks if block.get("name") == "ExitPlanMode")
        plan = paragraphs(as_text(as_object(call).get("plan")) for call in calls)
        return turn_of(f"{uuid}/plan", ASSISTANT, headed(Heading.DOCUMENT, plan, "Plan"), row)
    errors = (block.get("content") for block in blocks if block.get("is_error"))
    refusals = (_REJECTION.match(text) for error in errors for text in block_texts(error))
    return turn_of(f"{uuid}/reason", USER, typed_text([each[1] for each in refusals if each]), row)


def typed_text(content: object) -> str:
    texts = (_request(text) or _without_injections(text) for text in block_texts(content))
    return paragraphs(map(str.strip, texts))


def blocks_of(row: dict[str, Any]) -> list[dict[str, Any]]:
    return list(map(as_object, as_list(as_object(row.get("message")).get("content"))))


def is_hidden(row: dict[str, Any]) -> bool:
    return (
        any(map(row.get, _HIDING_FLAGS))
        or as_object(row.get("origin")).get("kind") not in (None, "human")
        or as_object(row.get("message")).get("model") == "<synthetic>"
    )


def turn_of(turn_id: str, role: str, text: str, row: dict[str, Any]) -> LoggedTurn | None:
    time = iso_time(row.get("timestamp"))
    return LoggedTurn(turn_id, speaker_for(role), text, time, role) if text else None


def _request(text: str) -> str:
    """A slash command with the request that was typed after it."""
    name = _COMMAND_NAME.search(text)
    words = text.partition("<command-args>")[2].rpartition("</command-args>")[0].strip()
    if not (name and words) or name[1].strip() in _SETTING_COMMANDS:
        return ""
    return paragraphs([f"/{name[1].strip()} {words}", _without_injections(text).strip()])


def _without_injections(text: str) -> str:
    """A tag that is never closed was typed by the user."""
    return _INJECTED.sub(lambda tag: tag[0] if tag["unclosed"] else "", text)
