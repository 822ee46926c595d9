"""The visible text of a message whose content is a string or a list of typed blocks."""

import re

from amem_desktop.formats.fields import as_list, as_text

_TEXT_TYPES = (None, "text", "Text", "input_text", "output_text")
# A reply that was stopped ends inside the element.
_LEADING_THOUGHTS = re.compile(r"\A\s*<(think|thinking)>.*?(?:</\1>\s*|\Z)", re.DOTALL)


def block_texts(content: object) -> list[str]:
    """Thinking, tool calls, their results and images are other types of block."""
    return list(filter(None, map(_block_text, as_list(content) or [content])))


def without_thoughts(reply: str) -> str:
    """Local reasoning models write their thoughts at the start of the reply itself."""
    return _LEADING_THOUGHTS.sub("", reply)


def _block_text(block: object) -> str:
    if not isinstance(block, dict):
        return as_text(block)
    return as_text(block.get("text" if block.get("type") in _TEXT_TYPES else "refusal"))
