"""What is known of the records that episodes are read from."""

from dataclasses import fields
from typing import Any

from amem_desktop.episodes.records import Episode, Step
from amem_desktop.sources.formats.assistants.openai_messages import CHAT_SETTINGS, SPOKEN_MESSAGE
from amem_desktop.sources.formats.coding_agents import claude_code_rows, codex_rows
from amem_desktop.sources.formats.common.shapes import Fields, Kinds, Shape

_STEP = Fields(silent=" ".join(field.name for field in fields(Step)))
_OUTLINE = " ".join(field.name for field in fields(Episode) if field.name != "steps")
_MESSAGE = Kinds(
    "message",
    {"user assistant": SPOKEN_MESSAGE},
    f"system developer tool function {codex_rows.TOOL_ITEMS}",
    lambda message: message.get("role") or message.get("type"),
)
_RUN = Fields(
    silent=f"{_OUTLINE} instruction goal title {CHAT_SETTINGS}",
    inner={"steps": _STEP, "messages": _MESSAGE},
)


def record_shape(first_records: list[dict[str, Any]]) -> Shape:
    """A log's rows all take the shape of its first ones, because bookkeeping rows do not show which
    program wrote them."""
    is_claude_code = any("parentUuid" in record for record in first_records)
    log_row = claude_code_rows.ROW if is_claude_code else codex_rows.ROW
    return Kinds("record", {"run": _RUN, "message": _MESSAGE, "row": log_row}, kind_of=_kind_of)


def _kind_of(record: dict[str, Any]) -> str:
    if "steps" in record or "messages" in record:
        return "run"
    return "message" if "role" in record else "row"
