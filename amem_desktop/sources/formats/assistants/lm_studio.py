"""LM Studio's conversation files, in which each message is a list of versions."""

from collections.abc import Iterator
from typing import Any

from amem_desktop.sources.formats.assistants.content import CONTENT, block_texts, without_thoughts
from amem_desktop.sources.formats.common.fields import as_list, as_object, as_text
from amem_desktop.sources.formats.common.json_chats import conversation_or_skip, read_each
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER, speaker_for
from amem_desktop.sources.formats.common.shapes import Fields, Kinds
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn

NAME = "lmstudio"

_STEP = Kinds(
    "step",
    {"contentBlock": Fields(silent="style genInfo prefix suffix", inner={"content": CONTENT})},
    "debugInfoBlock toolStatus status citationBlock requestConfirmToolCall",
)
_VERSION = Kinds(
    "message",
    {
        "user assistant": Fields(
            silent="senderInfo preprocessed", inner={"content": CONTENT, "steps": _STEP}
        )
    },
    "system tool",
    lambda version: version.get("role"),
)
_CONVERSATION = Fields(
    "name",
    silent="""preset systemPrompt clientInput clientInputFiles lastUsedModel notes plugins
    pluginConfigs perChatPredictionConfig disabledPluginTools looseFiles""",
    inner={"messages": Fields(inner={"versions": _VERSION})},
)


def _read_conversation(fields: dict[str, Any], where: str) -> Iterator[LogItem]:
    versions = (_selected(as_object(message)) for message in as_list(fields.get("messages")))
    turns = (_turn(number, version) for number, version in enumerate(versions, 1))
    title = as_text(fields.get("name"))
    yield conversation_or_skip(NAME, fields.get("createdAt"), title, turns, where)


def _selected(message: dict[str, Any]) -> dict[str, Any]:
    versions = as_list(message.get("versions"))
    by_index = {str(index): version for index, version in enumerate(versions)}
    index = str(message.get("currentlySelected")).removesuffix(".0")
    return as_object(by_index.get(index, versions[-1])) if versions else {}


def _turn(number: int, version: dict[str, Any]) -> LoggedTurn | None:
    role = as_text(version.get("role"))
    if role not in (USER, ASSISTANT):
        return None
    steps = [
        step
        for step in map(as_object, as_list(version.get("steps")))
        if step.get("type") == "contentBlock"
        and as_object(step.get("style")).get("type") != "thinking"
    ]
    text = "\n\n".join(filter(None, map(_text_of, steps or [version])))
    if role == ASSISTANT:
        text = without_thoughts(text).strip()
    return LoggedTurn(str(number), speaker_for(role), text, role=role)


def _text_of(step: dict[str, Any]) -> str:
    blocks = as_list(step.get("content")) or [step.get("content")]
    spoken = [block for block in blocks if not as_object(block).get("isStructural")]
    return "".join(block_texts(spoken)).strip()


FORMAT = LogFormat(
    NAME,
    lambda document: document.lists_record_with("messages", "versions"),
    lambda document, _: read_each(document, _CONVERSATION, _read_conversation),
)
