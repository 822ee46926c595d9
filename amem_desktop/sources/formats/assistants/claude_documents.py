"""The text that Claude.ai keeps outside a message's own: artifacts, files and long pastes."""

import re
from typing import Any

from amem_desktop.sources.formats.common.fields import as_list, as_object, as_text
from amem_desktop.sources.formats.common.insertions import Heading, headed, lines, paragraphs
from amem_desktop.sources.formats.common.shapes import holds_words

_WRITING_TOOLS = ("artifacts", "create_file", "str_replace", "message_compose_v1")
_ARTIFACT_FIELDS = ("id", "title", "content", "old_str", "new_str", "source")
_PASTE = re.compile(r"(?:paste(?:-\d+)?\.txt)?")


def written_document(call: dict[str, Any]) -> str:
    """What a tool call writes. An edit gives its new text alone."""
    if call.get("name") not in _WRITING_TOOLS:
        return ""
    given = as_object(call.get("input"))
    name = as_text(given.get("title") or given.get("path") or given.get("id"))
    drafts = (
        lines(as_text(as_object(draft).get(key)) for key in ("subject", "body"))
        for draft in as_list(given.get("variants"))
    )
    whole = paragraphs([as_text(given.get("content")), as_text(given.get("file_text")), *drafts])
    if call["name"] == "artifacts":  # whatever a new command calls its text
        others = (as_text(value) for key, value in given.items() if key not in _ARTIFACT_FIELDS)
        whole = paragraphs([whole, *filter(holds_words, others)])
    edit = as_text(given.get("new_str"))
    return headed(Heading.DOCUMENT, whole, name) or headed(Heading.DOCUMENT_EDIT, edit, name)


def attached_text(attachment: dict[str, Any]) -> str:
    """A long paste becomes a file that the user never named."""
    name = as_text(attachment.get("file_name"))
    text = as_text(attachment.get("extracted_content"))
    return text.strip() if _PASTE.fullmatch(name) else headed(Heading.ATTACHMENT, text, name)
