"""Finds the `[[wikilinks]]` of a note."""

import re
from functools import cache
from urllib.parse import unquote

from markdown_it import MarkdownIt

_WIKILINK = re.compile(r"(?<!\\)\[\[([^\[\]\n]{1,1000})\]\]")
_EMBED = re.compile(
    r"!\[\[([^\[\]|#\\\n]{1,300})|!\[[^\[\]\n]{0,300}\]\((?:<([^<>\n]{1,500})>|([^\s()]{1,500}))"
)
_SHOWN = re.compile(r"\.(?:png|jpe?g|gif|webp|bmp|pdf)$", re.IGNORECASE)
_END_OF_TARGET = re.compile(r"\\?\||#")


def link_targets(text: str) -> list[str]:
    """The notes that links and embeds name, without labels and headings."""
    targets = (_END_OF_TARGET.split(link)[0].strip() for link in _WIKILINK.findall(text))
    return list(filter(None, targets))


def embedded_files(markdown: str) -> list[str]:
    """The paths of the pictures and PDFs that it shows."""
    found = _EMBED.findall(without_code(markdown)) if "![" in markdown else []
    paths = (by_name.strip() or unquote(bracketed or bare) for by_name, bracketed, bare in found)
    return [*dict.fromkeys(path for path in paths if _SHOWN.search(path) and "://" not in path)]


def without_code(markdown: str) -> str:
    if not any(sign in markdown for sign in ("`", "~~~", "    ", "\t")):
        return markdown
    spans = (span for block in _parser().parse(markdown) for span in block.children or ())
    return "\n".join(span.content for span in spans if span.type == "text")


@cache
def _parser() -> MarkdownIt:
    rules = ["code", "fence", "backticks", "blockquote", "list", "heading"]
    return MarkdownIt("zero", {"maxNesting": 60}).enable(rules)
