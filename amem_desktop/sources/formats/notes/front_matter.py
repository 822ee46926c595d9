"""The YAML properties at the top of a note.

python-frontmatter raises on `title: Re: x` and on a template's `date: {{date}}`, and drops the
prose between two rules at the top of a note. So PyYAML is given one property at a time.
"""

import re

import yaml

_BLOCK = re.compile(r"---[ \t]*\n(?P<yaml>(?:.*\n){0,2000}?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_KEY = re.compile(r"^(?P<key>[^\s#:-][^:\n]{0,80}):(?=\s)", re.MULTILINE)
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MAX_ENTRY_CHARACTERS = 5000


def split_front_matter(text: str) -> tuple[str, str]:
    """The front matter and the body. Prose between two rules is part of the body."""
    block = _BLOCK.match(text)
    if not block or (block["yaml"].strip() and not _KEY.search(block["yaml"])):
        return "", text
    return block["yaml"], text[block.end() :]


def property_values(front_matter: str, *names: str) -> list[str]:
    """The strings under these keys. Each is parsed alone, so a bad one spoils no other."""
    _, *pieces = _KEY.split(front_matter)
    entries = {
        key.strip("\"' ").lower(): value
        for key, value in zip(pieces[::2], pieces[1::2], strict=True)
    }
    return [value for name in names if name in entries for value in _strings(entries[name])]


def _strings(entry: str) -> list[str]:
    # Events, unlike a loaded document, neither expand aliases nor recurse.
    try:
        events = yaml.parse(f"key:{entry[:_MAX_ENTRY_CHARACTERS]}", _LOADER)
        values = [event.value for event in events if isinstance(event, yaml.ScalarEvent)][1:]
    except (yaml.YAMLError, ValueError):
        values = [entry.partition("\n")[0]]
    return [value.strip() for value in values if value.strip() not in ("", "null", "~")]
