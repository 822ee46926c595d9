"""Extract the text from a row of a Codex log."""

import re
from dataclasses import dataclass
from typing import Any

from amem_desktop.sources.formats.assistants.content import CONTENT, block_texts
from amem_desktop.sources.formats.common.fields import as_object, as_text
from amem_desktop.sources.formats.common.insertions import Heading, headed
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER, speaker_for
from amem_desktop.sources.formats.common.shapes import Fields, Kinds
from amem_desktop.sources.records import LoggedTurn

MODEL_VIEW = "message"

_EVENT_ROLES = {
    "user_message": USER,
    "UserMessage": USER,
    "agent_message": ASSISTANT,
    "AgentMessage": ASSISTANT,
}
TOOL_ITEMS = """
    reasoning function_call function_call_output custom_tool_call custom_tool_call_output
    local_shell_call local_shell_call_output web_search_call image_generation_call tool_search_call
    tool_search_output ghost_snapshot compaction compaction_summary"""
_SHOWN = Fields(
    silent="images local_images text_elements memory_citation",
    inner={"content": CONTENT, "message": CONTENT},
)
_SEEN = Kinds(
    "message", {"user assistant": _SHOWN}, "system developer", lambda fields: fields.get("role")
)
_ITEM = Kinds(
    "completed item",
    {"UserMessage AgentMessage": _SHOWN, "Plan": Fields("text")},
    silent="""
    Reasoning CommandExecution FileChange McpToolCall DynamicToolCall CollabAgentToolCall WebSearch
    ImageView ImageGeneration ContextCompaction HookPrompt EnteredReviewMode ExitedReviewMode""",
)
_PAYLOAD = Kinds(
    "Codex event",
    {
        MODEL_VIEW: _SEEN,
        "user_message agent_message": _SHOWN,
        "item_completed": Fields(inner={"item": _ITEM}),
    },
    silent=f"""{TOOL_ITEMS}
    agent_reasoning agent_reasoning_raw_content token_count task_started task_complete turn_started
    turn_complete turn_aborted turn_diff item_started thread_rolled_back thread_name_updated
    context_compacted entered_review_mode exited_review_mode undo_completed plan_update error
    warning stream_error exec_command_begin exec_command_end patch_apply_begin patch_apply_end
    mcp_tool_call_begin mcp_tool_call_end web_search_begin web_search_end view_image_tool_call
    image_generation_end guardian_assessment collab_agent_spawn_end collab_agent_interaction_end
    collab_waiting_end collab_close_end dynamic_tool_call_request dynamic_tool_call_response""",
)
ROW = Kinds(
    "row",
    {
        "response_item event_msg": Fields(inner={"payload": _PAYLOAD}),
        # The oldest files have no wrapper, and a header without a type.
        MODEL_VIEW: _SEEN,
        "": Fields(silent="instructions git cwd"),
    },
    silent=f"session_meta turn_context compacted {TOOL_ITEMS}",
)

_INJECTED = re.compile(
    r"\s*(?:# AGENTS\.md instructions|</?(?:environment_context|user_instructions|INSTRUCTIONS"
    r"|permissions instructions|turn_aborted|user_shell_command|user_action|skill|image"
    r"|subagent_notification|recommended_plugins)[ >])"
)
_AFTER_EDITOR_CONTEXT = "## My request for Codex:"
# A user may type the shorter heading too, so it counts only below the app's own.
_EDITOR_CONTEXT = re.compile(
    r"\A\s*#+ (?:Context from|Files mentioned|Files pasted|Selected text|In app browser"
    r"|Diff comments|Browser comments|Review findings|Applications mentioned|Active |Open tabs)"
    r".*?^## My request:",
    re.DOTALL | re.MULTILINE,
)


@dataclass(frozen=True, slots=True)
class Message:
    kind: str
    turn: LoggedTurn


def message_in(payload: dict[str, Any], time: str | None) -> Message | None:
    if payload.get("type") == "item_completed":
        payload = as_object(payload.get("item"))
    kind = as_text(payload.get("type"))
    if kind == "Plan":
        plan = headed(Heading.DOCUMENT, as_text(payload.get("text")), "Plan")
        return Message(kind, LoggedTurn(None, speaker_for(ASSISTANT), plan, time, ASSISTANT))
    role = as_text(payload.get("role")) if kind == MODEL_VIEW else _EVENT_ROLES.get(kind, "")
    if role not in (USER, ASSISTANT):
        return None
    texts = block_texts(payload.get("content") or payload.get("message"))
    if role == USER:
        typed = [text for text in texts if not _INJECTED.match(text)]
        if texts and not typed:
            return None
        texts = [_EDITOR_CONTEXT.sub("", t.rpartition(_AFTER_EDITOR_CONTEXT)[2]) for t in typed]
    # A prompt of images alone stays for now, since a rollback counts it.
    return Message(kind, LoggedTurn(None, speaker_for(role), "\n".join(texts).strip(), time, role))
