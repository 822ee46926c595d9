"""The answers that ChatGPT keeps inside tool calls: canvases and research reports."""

from collections.abc import Iterator
from typing import Any

from amem_desktop.sources.formats.common.fields import as_list, as_object, as_text, parsed_object
from amem_desktop.sources.formats.common.insertions import Heading, headed, paragraphs

CANVAS_TOOL = "canmore."


def canvas_text(call: str) -> str:
    """The text that a canvas call writes. For an edit, only the new text."""
    fields = parsed_object(call)
    if fields.keys().isdisjoint(("content", "updates", "comments")):
        return headed(Heading.DOCUMENT, call)  # it was stopped halfway, or is a new kind of call
    edits = [as_object(each).get("replacement") for each in as_list(fields.get("updates"))]
    comments = [as_object(each).get("comment") for each in as_list(fields.get("comments"))]
    return paragraphs(
        [
            headed(Heading.DOCUMENT, as_text(fields.get("content")), as_text(fields.get("name"))),
            headed(Heading.DOCUMENT_EDIT, paragraphs(map(as_text, edits))),
            *map(as_text, comments),
        ]
    )


def research_reports(widget: object) -> Iterator[dict[str, Any]]:
    """The messages that hold finished reports. A widget's state is JSON, or a string of JSON."""
    fields = parsed_object(widget) if "report_message" in as_text(widget) else as_object(widget)
    for key, value in fields.items():
        if key == "report_message":
            yield as_object(value)
        else:
            yield from research_reports(value)
