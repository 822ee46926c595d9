"""Text on its way into a page and back. What somebody said must not act as a link or as HTML."""

import re
import unicodedata
from collections.abc import Callable, Mapping

from amem_desktop.notes.writing import link_name

_CODE = re.compile(
    r"(^ {0,3}(?:```|~~~).*?(?:^ {0,3}(?:```|~~~)[`~]*[ \t]*$|\Z)|`[^`\n]+`)",
    re.DOTALL | re.MULTILINE,
)
_FENCE = re.compile(r"^ {0,3}(```+|~~~+)", re.MULTILINE)
# An image would be fetched from the network, and a comment would hide the rest of the page.
_ACTS = re.compile(r"(?<=\[)\[|(?<=!)\[|(?<=%)%|(?<!\\)<(?=[a-zA-Z/!?])")
_ESCAPED = re.compile(r"(?<=[\[!])\\(?=\[)|(?<=%)\\(?=%)|\\(?=<[a-zA-Z/!?])")
_WIKILINK = re.compile(r"(?<!!)\[\[([^\[\]|#\n]+)(?:\|([^\[\]\n]*))?\]\]")
# Refused by some file system, or with a meaning inside a wikilink.
_UNSAFE = re.compile(r'[\\/:*?"<>|#^%`\[\]\x00-\x1f\x7f]+')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)
_NAME_BYTES = 150


def file_name(title: str) -> str:
    name = " ".join(_UNSAFE.sub(" ", title).split()).encode()[:_NAME_BYTES].decode(errors="ignore")
    name = name.strip(". …") or "Note"
    return f"Note {name}" if _WINDOWS_DEVICE.match(name) else name


def folded(name: str) -> str:
    """Some file systems ignore case, and the form of accents."""
    return unicodedata.normalize("NFD", name).casefold()


def inert(text: str) -> str:
    return _outside_code(text, _escaped)


def inert_line(text: str) -> str:
    return _escaped(" ".join(text.split()))


def closed(text: str) -> str:
    """A reply that was stopped may end inside its code."""
    last = _CODE.split(text)[-2:]
    is_open = len(last) == 2 and not last[1] and len(_FENCE.findall(last[0])) == 1
    return f"{text}\n{_FENCE.findall(last[0])[0]}" if is_open else text


def written(text: str, files: Mapping[str, str]) -> str:
    """A note's text. `files` has the file of each title that a [[link]] may name."""

    def with_links(prose: str) -> str:
        parts, end = list[str](), 0
        for link in _WIKILINK.finditer(prose):
            if file := files.get(link_name(link[1]).lower()):
                label = link[2] or (link[1] if file != link[1] else "")
                parts += _escaped(prose[end : link.start()]), f"[[{file}{label and '|'}{label}]]"
                end = link.end()
        return "".join([*parts, _escaped(prose[end:])])

    return closed(_outside_code(text, with_links))


def read_back(text: str, titles: Mapping[str, str]) -> str:
    """`titles` has the title of each note's file."""

    def as_typed(link: re.Match[str]) -> str:
        name = link_name(titles.get(link[1], link[1]))
        return f"[[{name}]]" if link[2] in (None, name) else f"[[{name}|{link[2]}]]"

    return _outside_code(text, lambda prose: _ESCAPED.sub("", _WIKILINK.sub(as_typed, prose)))


def _escaped(prose: str) -> str:
    return _ACTS.sub(r"\\\g<0>", prose)


def _outside_code(text: str, change: Callable[[str], str]) -> str:
    return "".join(p if place % 2 else change(p) for place, p in enumerate(_CODE.split(text)))
