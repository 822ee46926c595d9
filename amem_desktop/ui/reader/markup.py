"""A turn's Markdown as the HTML that Qt can lay out. It refers to nothing that could be loaded."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape
from typing import Any

from PySide6.QtCore import QSize

from amem_desktop.sources.attachments.records import Shown
from amem_desktop.ui.language import tr
from amem_desktop.ui.theme import Colors
from amem_desktop.ui.widgets.pictures import picture_size

PICTURE_SCHEME = "picture:"
_PICTURE_BOX = QSize(360, 300)
_FENCE = re.compile(r"^ *(```+|~~~+)(.*)$", re.MULTILINE)
_FENCED = re.compile(r"^ *(```+)([^`\n]*)\n(.*?)(?:\n *\1`* *$\n?|\Z)", re.MULTILINE | re.DOTALL)
# Bold is found here, since Markdown's own rules miss it before a Korean particle.
_CODE_OR_BOLD = re.compile(
    r"`(?P<code>[^`\n]+)`|(?<![A-Za-z0-9*/])\*\*(?P<bold>[^\s*](?:[^\n*]*[^\s*])?)\*\*"
)
_NO_MARKUP = re.compile(
    r"(?<=[\w)\]/])\*+(?=[\w(\[/])|(?<=/)\*|^>(?![ >]|$)", re.MULTILINE
)  # 2*3, >=
# Private characters stand in for such marks while the rest is parsed.
_BOLD_ON, _BOLD_OFF = "\U0010fff4", "\U0010fff5"
_HIDDEN = str.maketrans("*>|", "\U0010fff0\U0010fff1\U0010fff2")
_IN_CODE = str.maketrans({hidden: chr(mark) for mark, hidden in _HIDDEN.items()}) | {
    ord(_BOLD_ON): "**",
    ord(_BOLD_OFF): "**",
}
_IN_HTML = {key: escape(mark) for key, mark in _IN_CODE.items()} | {
    ord(_BOLD_ON): "<b>",
    ord(_BOLD_OFF): "</b>",
}
_FIXED_WIDTH = "Menlo, Consolas, 'DejaVu Sans Mono', monospace"
_TOKEN_CLASSES = {
    "Comment": "comment",
    "Keyword": "keyword",
    "Operator.Word": "keyword",
    "Name.Tag": "keyword",
    "Literal.String": "string",
    "Generic.Inserted": "string",
    "Literal.Number": "number",
    "Generic.Deleted": "number",
    "Name.Function": "name",
    "Name.Class": "name",
    "Name.Builtin": "name",
    "Name.Decorator": "name",
    "Name.Attribute": "name",
}


@dataclass(frozen=True)
class Code:
    language: str
    text: str


@dataclass(frozen=True)
class Markup:
    html: str
    codes: tuple[Code, ...] = ()  # its tables without a border, in order
    pictures: tuple[Shown, ...] = ()


def marked_up(text: str, *, is_markdown: bool) -> Markup:
    """What a person typed keeps its spaces and signs. Only its code and bold type are marked."""
    codes: list[Code] = []
    if is_markdown:
        protected = _NO_MARKUP.sub(
            lambda mark: mark[0].translate(_HIDDEN), _CODE_OR_BOLD.sub(_protected, text)
        )
        return Markup(
            _parser().render(protected, {"codes": codes}).translate(_IN_HTML).strip(), tuple(codes)
        )
    html, start = "", 0
    for found in _FENCED.finditer(text):
        codes.append(Code(_language(found[2]), found[3]))
        html, start = (
            html + _as_typed(text[start : found.start()]) + _table_of(codes[-1]),
            found.end(),
        )
    return Markup(html + _as_typed(text[start:]), tuple(codes))


def with_attachments(markup: Markup, attached: Sequence[Shown]) -> Markup:
    """Pictures go above the text, as in a chat."""
    pictures = tuple(each for each in attached if each.jpeg)
    named = "<br>".join(
        f"📎 {escape(each.attachment.name)}" for each in attached if each not in pictures
    )
    shown = " ".join(map(_picture, pictures))
    above = f'<p class="pictures">{shown}</p>' * bool(shown)
    return Markup(
        above + markup.html + f'<p class="comment">{named}</p>' * bool(named),
        markup.codes,
        pictures,
    )


def _picture(shown: Shown) -> str:
    """Its copy has twice the pixels that are shown, for a sharp screen."""
    size = picture_size(shown.jpeg, _PICTURE_BOX)
    address = f"{PICTURE_SCHEME}{escape(shown.attachment.file)}"
    image = f'<img src="{address}" width="{size.width()}" height="{size.height()}">'
    return f'<a href="{address}">{image}</a>'


def whole_code(text: str, part: str) -> str:
    """The fenced code in a turn that has this part."""
    return next((each[3] for each in _FENCED.finditer(text) if part.strip() in each[3]), part)


def in_parts(text: str, count: int) -> list[str]:
    """So many parts of about one length, cut between paragraphs or lines where it has any. Code
    that is cut is fenced again."""
    parts, start, fence, size = [], 0, "", len(text) // count
    for number in range(1, count + 1):
        aim = stop = len(text) if number == count else number * size
        if number < count:
            gaps = (text.rfind(gap, aim - size // 2, aim) for gap in ("\n\n", "\n", " "))
            stop = next((at + 1 for at in gaps if at >= 0), aim)
        parts.append(f"{fence}\n" * bool(fence) + text[start:stop])
        for found in _FENCE.finditer(text, start, stop):
            marks = fence[: len(fence) - len(fence.lstrip("`~"))]
            closes = marks and found[1].startswith(marks) and not found[2].strip()
            fence = "" if closes else fence or found.group().strip()[:40]
        start = stop
    return parts


@cache
def style_sheet(colors: Colors) -> str:
    blue, green, orange, violet = (colors.hues[index] for index in (0, 9, 2, 3))
    return f"""
        p, ul, ol, table {{ margin-top: 0; margin-bottom: 10px; }}
        p, li {{ line-height: 124%; }}
        li {{ margin-bottom: 3px; }}
        h1, h2, h3, h4, h5, h6 {{ margin-top: 14px; margin-bottom: 6px; font-weight: 600; }}
        blockquote {{ color: {colors.secondary}; margin-left: 18px; margin-right: 0; }}
        a {{ color: {colors.selection}; text-decoration: none; }}
        code, pre {{ font-family: {_FIXED_WIDTH}; font-size: 13px; }}
        code {{ background: {colors.hover}; }}
        pre {{ white-space: pre-wrap; margin: 0; }}
        .data {{ border-collapse: collapse; border-color: {colors.border}; border-style: solid; }}
        .data td, .data th {{ border: 1px solid {colors.border}; font-size: 14px; }}
        th {{ background: {colors.hover}; font-weight: 600; text-align: left; }}
        .listing {{ margin-top: 8px; }}
        .pictures {{ line-height: 100%; }}
        .typed {{ white-space: pre-wrap; }}
        .code {{ padding: 34px 12px 12px 12px; }}
        .comment {{ color: {colors.secondary}; }}
        .keyword {{ color: {violet}; }}
        .string {{ color: {green}; }}
        .number {{ color: {orange}; }}
        .name {{ color: {blue}; }}"""


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt  # only now, so that the window opens sooner

    parser = MarkdownIt("js-default", {"breaks": True})
    parser.disable(["lheading", "reference", "entity", "escape", "strikethrough"])
    parser.validateLink = lambda url: url.startswith(("http://", "https://", "mailto:"))  # type: ignore[method-assign]
    rules: dict[str, Any] = {
        "fence": _code,
        "code_block": _code,
        "image": _image,
        "table_open": _table,
    }
    rules |= dict.fromkeys(("strong_open", "strong_close", "em_open", "em_close"), _emphasis)
    rules |= dict.fromkeys(("heading_open", "heading_close"), _heading)
    for name, rule in rules.items():
        parser.add_render_rule(name, rule)
    return parser


def _protected(found: re.Match[str]) -> str:
    if found["bold"]:
        return f"{_BOLD_ON}{found['bold']}{_BOLD_OFF}"
    return found.group().translate(_HIDDEN)


def _as_typed(text: str) -> str:
    def marked(found: re.Match[str]) -> str:
        return f"<b>{found['bold']}</b>" if found["bold"] else f"<code>{found['code']}</code>"

    html = _CODE_OR_BOLD.sub(marked, escape(text.strip("\n"))).replace("\n", "<br>")
    return f'<p class="typed">{html}</p>' if html else ""


def _language(info: str) -> str:
    return next(iter(info.split()), "")[:24]


def _code(_: object, tokens: Sequence[Any], index: int, options: object, env: Any) -> str:
    text = tokens[index].content.translate(_IN_CODE).rstrip("\n")
    env["codes"].append(code := Code(_language(tokens[index].info), text))
    return _table_of(code)


def _table_of(code: Code) -> str:
    cell = f'<td class="code"><pre>{_highlighted(code)}</pre></td>'
    return f'<table class="listing" width="100%" border="0" cellspacing="0"><tr>{cell}</tr></table>'


def _image(_: object, tokens: Sequence[Any], index: int, *__: object) -> str:
    said = escape(tr("[Image: {}]", tokens[index].content or tr("no description")))
    return f'<a href="{escape(tokens[index].attrs["src"])}">{said}</a>'


def _table(*_: object) -> str:
    return '<table class="data" border="1" cellspacing="0" cellpadding="6">'


def _emphasis(_: object, tokens: Sequence[Any], index: int, *__: object) -> str:
    """In a chat, __init__ is a name and not bold type."""
    token = tokens[index]
    return str(token.markup) if "_" in token.markup else f"<{'/' * (token.nesting < 0)}{token.tag}>"


def _heading(_: object, tokens: Sequence[Any], index: int, *__: object) -> str:
    """A turn's headings stay smaller than the conversation's title."""
    tag = "h3" if tokens[index].tag in ("h1", "h2") else "h4"
    return f"<{tag}>" if tokens[index].nesting > 0 else f"</{tag}>"


def _highlighted(code: Code) -> str:
    if (lexer := _lexer(code.language.lower())) is None:
        return escape(code.text)
    return "".join(
        f'<span class="{name}">{escape(text)}</span>' if (name := _class_of(kind)) else escape(text)
        for kind, text in lexer.get_tokens(code.text)
    )


@lru_cache(maxsize=64)
def _lexer(language: str) -> Any:
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(language, stripnl=False, ensurenl=False) if language else None
    except ClassNotFound:
        return None


@cache
def _class_of(kind: Any) -> str:
    name = str(kind).removeprefix("Token.")
    return next((css for start, css in _TOKEN_CLASSES.items() if name.startswith(start)), "")
