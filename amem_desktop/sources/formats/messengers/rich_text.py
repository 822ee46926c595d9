"""Extract plain text from a tree of rich-text nodes of any type."""

from amem_desktop.sources.formats.common.fields import as_text
from amem_desktop.sources.formats.common.insertions import lines
from amem_desktop.sources.formats.common.shapes import holds_words

_TEXT_FIELDS = frozenset(
    {"title", "summary", "description", "name", "question", "markdown", "expression", "credit"}
)
_RUNS = ("text", "content", "texts")  # whose pieces are on one line


def rich_text(node: object, field: str = "") -> str:
    if isinstance(node, list):
        pieces = [rich_text(piece, field) for piece in node]
        return "".join(pieces) if field in _RUNS else lines(pieces)
    if isinstance(node, dict):
        text = lines(rich_text(value, key) for key, value in node.items() if key != "type")
        text = text or as_text(node.get("text"))  # a space between two words
        return with_address(text, as_text(node.get("href") or node.get("url")))
    is_text = field in _RUNS or field in _TEXT_FIELDS or holds_words(node, field)
    return as_text(node) if is_text and field not in ("href", "url") else ""


def with_address(label: str, address: str) -> str:
    if not address or not label or address.endswith(label):
        return label or address
    return f"{label} ({address})"
