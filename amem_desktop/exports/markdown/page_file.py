"""The form of one page: its properties, the text that may be edited, and what the app adds."""

import re
import zlib
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import yaml

from amem_desktop.sources.formats.notes.markdown import APPS_PART

EDITABLE = "title", "context", "keywords", "tags"
VERSION = "amem_version"
_OURS = {
    *EDITABLE,
    VERSION,
    "amem_id",
    "aliases",
    "date",
    "speaker",
    "people",
    "section",
    "type",
    "state",
}
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_FRONT = re.compile(r"\A---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class PageFile:
    properties: dict[str, Any]
    own: str | None  # None on a page that has no such part
    rest: str = ""

    @property
    def text(self) -> str:
        kept = {
            name: value for name, value in self.properties.items() if value or name not in _OURS
        }
        front = yaml.dump(kept, Dumper=_DUMPER, allow_unicode=True, sort_keys=False, width=10**6)
        parts = [self.own, APPS_PART, self.rest] if self.own is not None else [self.rest]
        return "\n\n".join(filter(None, [f"---\n{front}---", *parts])) + "\n"

    @property
    def users_properties(self) -> dict[str, Any]:
        return {name: value for name, value in self.properties.items() if name not in _OURS}

    def value_of(self, name: str) -> str:
        """An editable part, with a line for each item of a list."""
        value = self.own if name == "content" else self.properties.get(name)
        items = value if isinstance(value, list) else [value]
        return "\n".join(str(each).strip() for each in items if each is not None)


@dataclass(frozen=True)
class Planned:
    """A page as the vault would have it."""

    key: str
    folder: str
    title: str
    name: str
    page: PageFile
    stored: dict[str, str] = field(default_factory=dict)  # the editable parts in the vault


def parsed(text: str) -> PageFile:
    """Properties that cannot be read stay in the text. Without its line, all is the app's part."""
    properties: object = None
    if front := _FRONT.match(text):
        try:
            has_aliases = any(isinstance(each, yaml.AliasToken) for each in yaml.scan(front[1]))
            properties = None if has_aliases else yaml.safe_load(front[1])  # they can explode
        except (yaml.YAMLError, ValueError, RecursionError):
            properties = None
    if not (front and isinstance(properties, dict)):
        return PageFile({}, None, text)
    own, line, rest = text[front.end() :].rpartition(APPS_PART)
    return PageFile(properties, own.strip() if line else None, rest)


def digest(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def line_marks(text: str) -> bytes:
    """Enough to tell later which lines are new, and not enough to read them."""
    marks = [digest(line) for line in map(str.strip, text.split("\n")) if line]
    return np.array(marks, "<u4").tobytes()


def new_lines(text: str, marks: bytes) -> str:
    known, found = Counter(np.frombuffer(marks, "<u4").tolist()), []
    for line in text.split("\n"):
        if line.strip() and known[mark := digest(line.strip())]:
            known[mark] -= 1
            line = ""
        found.append(line.rstrip())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(found)).strip("\n")
