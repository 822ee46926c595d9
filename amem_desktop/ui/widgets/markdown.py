"""Render a note's Markdown and code, without loading or running anything that it refers to."""

import re
from collections.abc import Callable
from urllib.parse import quote

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QResizeEvent,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QTextBrowser

from amem_desktop.ui import theme
from amem_desktop.ui.dialogs.reading import show_text
from amem_desktop.ui.language import tr
from amem_desktop.ui.widgets.basics import STRETCH, Item, button, row

_MOST_CHARACTERS = 3000
_CODE_OR_WIKILINK = re.compile(
    r"```.*?(?:```|\Z)|`[^`\n]*`"
    r"|\[\[(?P<name>[^\[\]|#\n]+)(?:#[^\[\]|\n]*)?(?:\|(?P<label>[^\[\]\n]*))?\]\]",
    re.DOTALL,
)
_FEATURES = (
    QTextDocument.MarkdownFeature.MarkdownDialectGitHub
    | QTextDocument.MarkdownFeature.MarkdownNoHTML
)


class SealedDocument(QTextDocument):
    def loadResource(self, type: int, name: QUrl | str) -> object:
        return b""


class MarkdownView(QTextBrowser):
    """As tall as its text, so that the panel around it does the scrolling."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.setOpenLinks(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setDocument(markdown_document(text, self))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.document().setTextWidth(self.viewport().width())
        self.setFixedHeight(round(self.document().size().height()) + 2)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def markdown_block(text: str, on_link: Callable[[str], object] | None = None) -> list[Item]:
    """Show the text. A long one is shortened, with a way to open the rest. With `on_link`,
    [[links]] can be clicked."""
    is_long = len(text) > _MOST_CHARACTERS
    shown = text[:_MOST_CHARACTERS] + "…" * is_long
    view = MarkdownView(_CODE_OR_WIKILINK.sub(_as_link, shown) if on_link else shown)
    if on_link:
        view.anchorClicked.connect(lambda url: url.scheme() == "note" and on_link(url.path()))
    if not is_long:
        return [view]
    whole = button(
        tr("Read all {} characters", f"{len(text):,}"),
        lambda: show_text(view, tr("Full text"), text),
        "link",
    )
    return [view, row(whole, STRETCH)]


def _as_link(found: re.Match[str]) -> str:
    if not found["name"]:
        return found.group()
    return f"[{found['label'] or found['name']}](note:{quote(found['name'].strip(), safe='')})"


def markdown_document(text: str, parent: QTextBrowser) -> QTextDocument:
    document = SealedDocument(parent)
    document.setDefaultFont(theme.font(15))
    document.setDocumentMargin(0)
    document.setIndentWidth(20)
    document.setMarkdown(_as_typed(text), _FEATURES)
    cursor = QTextCursor(document)
    cursor.beginEditBlock()
    block = document.begin()
    while block.isValid():
        _style(block)
        block = block.next()
    cursor.endEditBlock()
    return document


def _as_typed(text: str) -> str:
    """In a chat a line break is meant as one, and an image is only its address."""
    lines, fenced = [], False
    for line in text.split("\n"):
        is_fence = line.lstrip().startswith(("```", "~~~"))
        fenced ^= is_fence
        lines.append(line if fenced or is_fence else line.replace("![", "!\u200b[") + "  ")
    return "\n".join(lines)


def _style(block: QTextBlock) -> None:
    layout, cursor = block.blockFormat(), QTextCursor(block)
    is_code = layout.hasProperty(QTextFormat.Property.BlockCodeLanguage)
    look = QTextCharFormat()
    if is_code:
        layout.setBackground(QColor(theme.colors().hover))
        layout.setNonBreakableLines(False)
        look.setFontFamilies(
            [QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()]
        )
        look.setProperty(QTextFormat.Property.FontPixelSize, 13)
    else:
        layout.setLineHeight(3, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    if layout.headingLevel():
        look.setProperty(QTextFormat.Property.FontSizeAdjustment, 0)
    cursor.setBlockFormat(layout)
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
    cursor.mergeCharFormat(look)
