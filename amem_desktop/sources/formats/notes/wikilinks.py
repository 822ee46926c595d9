"""Finds the `[[wikilinks]]` of a note."""

import re
from functools import cache

from markdown_it import MarkdownIt

_WIKILINK = re.compile(r"(?<!\\)\[\[([^\[\]\n]{1,1000})\]\]")
_END_OF_TARGET = re.compile(r"\\?\||#")


def link_targets(text: str) -> list[str]:
    """The notes that links and embeds name, without labels and headings."""
    targets = (_END_OF_TARGET.split(link)[0].strip() for link in _WIKILINK.findall(text))
    return list(filter(None, targets))


def without_code(markdown: str) -> str:
    if not any(sign in markdown for sign in ("`", "~~~", "    ", "\t")):
        return markdown
    spans = (span for block in _parser().parse(markdown) for span in block.children or ())
    return "\n".join(span.content for span in spans if span.type == "text")


@cache
def _parser() -> MarkdownIt:
    rules = ["code", "fence", "backticks", "blockquote", "list", "heading"]
    return MarkdownIt("zero", {"maxNesting": 60}).enable(rules)
