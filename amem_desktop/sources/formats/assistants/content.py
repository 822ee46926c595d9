"""The visible text of a message whose content is a string or a list of typed blocks."""

import re

from amem_desktop.sources.formats.common.fields import as_list, as_text
from amem_desktop.sources.formats.common.shapes import Fields, Kinds, Shape, TextOr

_TEXT_TYPES = ("text", "Text", "input_text", "output_text")
_TEXT_BLOCK = Fields("text refusal", silent="citations annotations text_elements logprobs")
_SILENT_BLOCKS = """
    thinking redacted_thinking reasoning reasoning_text summary_text token_budget tool_reference
    tool_use tool_result tool_call server_tool_use mcp_tool_use mcp_tool_result function_call
    web_search_tool_result web_fetch_tool_result code_execution_tool_result toolCallRequest
    toolCallResult image image_url image_file input_image local_image localImage input_audio audio
    video video_url file input_file skill mention"""
# A reply that was stopped ends inside the element.
_LEADING_THOUGHTS = re.compile(r"\A\s*<(think|thinking)>.*?(?:</\1>\s*|\Z)", re.DOTALL)


def content_shape(**further_blocks: Shape) -> Shape:
    text_kinds = " ".join(("", "refusal", *_TEXT_TYPES))
    return TextOr(Kinds("block", {text_kinds: _TEXT_BLOCK} | further_blocks, _SILENT_BLOCKS))


CONTENT = content_shape()


def block_texts(content: object) -> list[str]:
    """Thinking, tool calls, their results and images are other types of block."""
    return list(filter(None, map(block_text, as_list(content) or [content])))


def without_thoughts(reply: str) -> str:
    """Local reasoning models write their thoughts at the start of the reply itself."""
    return _LEADING_THOUGHTS.sub("", reply)


def block_text(block: object) -> str:
    if not isinstance(block, dict):
        return as_text(block)
    is_text = not block.get("type") or block["type"] in _TEXT_TYPES
    return as_text(block.get("text" if is_text else "refusal"))
