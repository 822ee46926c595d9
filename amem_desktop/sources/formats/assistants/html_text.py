"""HTML as plain text that keeps its paragraphs, lists and code.

inscriptis, html2text and markdownify took 7, 12 and 27 times as long. Each also words the text
differently, so a grown export would no longer match the turns that a vault has from it.
"""

import html
import re

# Exported HTML is machine-written, so a "<" in its text is always escaped.
_TAG = re.compile(r"<(/?[a-zA-Z][a-zA-Z0-9]*|!)(?![a-zA-Z0-9])[^<>]*>")
_PARAGRAPHS = ("p", "div", "ul", "ol", "table", "blockquote", "hr", *(f"h{n}" for n in range(1, 7)))
_STAND_INS = (
    dict.fromkeys(_PARAGRAPHS, "\n\n")
    | {f"/{name}": "\n\n" for name in _PARAGRAPHS}
    | {"br": "\n", "tr": "\n", "li": "\n- ", "/td": " | ", "/th": " | "}
    | {"pre": "\n\n```\n", "/pre": "\n```\n\n"}
)
_SPACES = re.compile(r"[ \t\n]+")
_HUGE_REFERENCE = re.compile(r"&#\d{20,};?")  # `unescape` would raise
_BLANK_LINES = re.compile(r"\n{3,}")


def html_text(markup: str) -> str:
    """Tags go first, so that escaped ones survive as text."""
    first, *rest = _TAG.split(markup)
    pieces = ["\n"]
    in_code = False
    for tag, text in zip(["", *map(str.lower, rest[::2])], [first, *rest[1::2]], strict=True):
        in_code = tag == "pre" or (in_code and tag != "/pre")
        stand_in = _STAND_INS.get(tag)
        if stand_in and not (tag == "p" and pieces[-1] == _STAND_INS["li"]):
            if stand_in.startswith("\n") and pieces[-1] not in _STAND_INS.values():
                pieces[-1] = pieces[-1].rstrip(" \n")
            pieces.append(stand_in)
        if not in_code:
            text = _SPACES.sub(" ", text)
            text = text.lstrip(" ") if pieces[-1].endswith(("\n", " ")) else text
        if text and tag not in ("style", "script"):
            pieces.append(unescaped(text))
    return _BLANK_LINES.sub("\n\n", "".join(pieces).replace(" | \n", "\n")).strip()


def unescaped(text: str) -> str:
    return html.unescape(_HUGE_REFERENCE.sub("\ufffd", text))
