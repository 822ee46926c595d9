"""Format text that is attached to a message, such as a forward or a document, under a heading."""

import re
from collections.abc import Iterable
from enum import StrEnum

from amem_desktop.text.strings import one_line

_NAME_CHARACTERS = 120


class Heading(StrEnum):
    FORWARD = "Forwarded from"
    QUOTE = "Quoted from"
    ATTACHMENT = "Attachment:"
    FILE_TEXT = "Text in"
    DESCRIPTION = "Description of"
    DOCUMENT = "Document:"
    DOCUMENT_EDIT = "Edit to document:"
    POLL = "Poll:"
    CHECKLIST = "Checklist:"


_UNNAMED = {Heading.FORWARD: "Forwarded from someone else"}
_HEADING_LINE = re.compile(rf"\[(?:{'|'.join(each.rstrip(':') for each in Heading)})(?::? .*)?\]")


def headed(heading: Heading, text: str, name: str = "") -> str:
    """The text under its heading, or an empty string if there is no text."""
    name = one_line(name, _NAME_CHARACTERS)
    line = f"{heading} {name}" if name else _UNNAMED.get(heading, heading.rstrip(":"))
    return f"[{line}]\n" + text.strip("\n").rstrip() if text.strip() else ""


def is_heading(line: str) -> bool:
    return bool(_HEADING_LINE.fullmatch(line))


def paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(text for text in texts if text.strip())


def lines(texts: Iterable[str]) -> str:
    return "\n".join(text for text in texts if text.strip())
