"""Removes encoded files and drawings from text, since nobody can read or search them."""

import re

_DATA_URI = re.compile(r"(data:[\w.+/-]{0,80}(?:;[\w=.-]{1,40}){0,3};base64,)[\w+/=%-]{40,}")
_DRAWING = re.compile(
    r"^(?:#+ Drawing\n+```json|```(?:compressed-json|handdrawn-ink|handwritten-ink)"
    r"|```json !!!_START_OF_TLDRAW_DATA.*)[ \t]*\n(?:(?!```).*\n)*+```",
    re.MULTILINE,
)
# PEM and SSH keys are Base64 too, but are kept.
_KEY_OR_BASE64 = re.compile(
    r"(?P<key>-----BEGIN [^\n]{1,60}-----(?:[^-]|-(?!----))*+|\bssh-\w+ \S+)"
    r"|(?<![\w+/.-])(?:[A-Za-z0-9+/]{60,}+\n{0,2}[ \t]*)++(?:[A-Za-z0-9+/]{0,59}={1,2})?"
)
_LEAST_BASE64_CHARACTERS = 400


def without_data_uris(text: str) -> str:
    return _DATA_URI.sub("data:…", text) if ";base64," in text else text


def without_drawings(note: str) -> str:
    """Obsidian's drawing plug-ins keep a picture's data in the note, beside its words."""
    return _DRAWING.sub("", note)


def without_base64(note: str) -> str:
    return _KEY_OR_BASE64.sub(_unless_base64, note)


def without_payloads(note: str) -> str:
    return without_base64(without_drawings(without_data_uris(note)))


def _unless_base64(match: re.Match[str]) -> str:
    run = match[0]
    # Hashes and gene sequences use a single letter case, unlike Base64.
    is_encoded = len(run) >= _LEAST_BASE64_CHARACTERS and run not in (run.lower(), run.upper())
    return "…" + run[len(run.rstrip()) :] if is_encoded and not match["key"] else run
