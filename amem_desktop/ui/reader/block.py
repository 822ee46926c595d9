"""One row's text, laid out."""

import re
from collections.abc import Iterator, Sequence
from html import unescape

from PySide6.QtCore import QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QPainter,
    QPalette,
    QTextCharFormat,
    QTextCursor,
    QTextOption,
    QTextTable,
)

from amem_desktop.sources.attachments.records import Shown
from amem_desktop.text.finding.highlighting import lit
from amem_desktop.text.finding.sought import Sought
from amem_desktop.ui import theme
from amem_desktop.ui.language import tr
from amem_desktop.ui.reader.markup import PICTURE_SCHEME, Code, Markup, style_sheet
from amem_desktop.ui.widgets.long_list import write_line
from amem_desktop.ui.widgets.markdown import SealedDocument
from amem_desktop.ui.widgets.pictures import pixmap_of
from amem_desktop.ui.widgets.rich_text import utf16_length

_WORD = re.compile(r"\d+|[^\W_\d]+")
_LIST_NUMBER = re.compile(r"^ *\d+[.)] ", re.MULTILINE)  # which rendering may remove
_MOST_WORDS_OF_A_PASSAGE = 400
_CODE_HEADER, _BUTTON_WIDTH = 30, 64
Span = tuple[int, int]


class _Document(SealedDocument):
    def __init__(self, pictures: dict[str, Shown]) -> None:
        super().__init__()
        self._pictures = pictures

    def loadResource(self, type: int, name: QUrl | str) -> object:
        shown = self._pictures.get(QUrl(name).toString())
        return pixmap_of(shown) if shown else super().loadResource(type, name)


class Block:
    """Its positions count as Qt does, in UTF-16 units."""

    def __init__(self, markup: Markup) -> None:
        self._codes, self._html = markup.codes, markup.html
        self.pictures = {PICTURE_SCHEME + e.attachment.file: e for e in markup.pictures}
        self._document = document = _Document(self.pictures)
        document.setUndoRedoEnabled(False)
        document.setDefaultFont(theme.font(15))
        document.setDefaultStyleSheet(style_sheet(theme.colors()))
        wrapping = QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        document.setDefaultTextOption(wrapping)
        document.setDocumentMargin(0)
        document.setIndentWidth(22)
        document.setHtml(markup.html)
        self._found: tuple[object, list[Span]] = None, []

    @property
    def end(self) -> int:
        return self._document.characterCount() - 1

    @property
    def codes(self) -> Sequence[Code]:
        return self._codes

    @property
    def links(self) -> list[str]:
        return list(dict.fromkeys(map(unescape, re.findall(r'<a href="([^"]*)"', self._html))))

    def height_at(self, width: float) -> float:
        if self._document.textWidth() != width:
            self._document.setTextWidth(width)
        return self._document.size().height()

    def found(self, sought: Sought, passage: str) -> list[Span]:
        """Where it has the passage, or else what is sought."""
        if self._found[0] != (sought, passage):
            text = self._document.toRawText().replace("\xa0", " ")
            quoted = passage_in(text, passage) if passage else None
            spans = [quoted] if quoted else lit(text, sought).spans if sought else ()
            counted = [(utf16_length(text[:a]), utf16_length(text[:b])) for a, b in spans]
            self._found = (sought, passage), counted
        return self._found[1]

    def text(self, start: int = 0, stop: int | None = None) -> str:
        chosen = self._cursor((start, self.end if stop is None else stop)).selection()
        return chosen.toPlainText().replace("\ufffc", "").strip("\n")

    def position_at(self, point: QPointF) -> int:
        return max(self._document.documentLayout().hitTest(point, Qt.HitTestAccuracy.FuzzyHit), 0)

    def word_at(self, position: int) -> Span:
        cursor = self._cursor((position, position))
        cursor.select(QTextCursor.SelectionType.WordUnderCursor)
        return cursor.selectionStart(), cursor.selectionEnd()

    def link_at(self, point: QPointF) -> str:
        return self._document.documentLayout().anchorAt(point)

    def y_of(self, position: int) -> float:
        block = self._document.findBlock(position)
        top = self._document.documentLayout().blockBoundingRect(block).top()
        line = block.layout().lineForTextPosition(position - block.position())
        return top + (line.y() if line.isValid() else 0)

    def code_to_copy_at(self, point: QPointF) -> Code | None:
        return next(
            (code for code, box in self._code_boxes() if _button(box).contains(point)), None
        )

    def paint(
        self,
        painter: QPainter,
        visible: QRectF,
        marks: Sequence[tuple[Span, QColor]],
        copied: Code | None,
    ) -> None:
        colors = theme.colors()
        for code, box in self._code_boxes():
            painter.setPen(QColor(colors.border))
            painter.setBrush(QColor(colors.raised))
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            header = QRectF(box.left() + 12, box.top(), box.width() - 24, _CODE_HEADER)
            write_line(painter, header, code.language, 12, colors.secondary)
            name = tr("Copied") if code is copied else tr("Copy")
            write_line(painter, header, name, 12, colors.selection, right=True)
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor(colors.text))
        context.palette, context.clip = palette, visible
        context.selections = [self._selection(span, color) for span, color in marks]
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self._document.documentLayout().draw(painter, context)

    def _code_boxes(self) -> Iterator[tuple[Code, QRectF]]:
        frames = self._document.rootFrame().childFrames() if self._codes else ()
        tables = (each for each in frames if isinstance(each, QTextTable))
        layout = self._document.documentLayout()
        borderless = (each for each in tables if not each.format().border())
        for code, table in zip(self._codes, borderless, strict=False):
            # Qt's own rectangle for a table is shifted by its padding.
            first, last = (
                layout.blockBoundingRect(self._document.findBlock(position))
                for position in (table.firstPosition(), table.lastPosition())
            )
            box = QRectF(first.topLeft(), QPointF(self._document.textWidth() - 12, last.bottom()))
            yield code, box.adjusted(-12, -_CODE_HEADER - 4, 12, 12)

    def _cursor(self, span: Span) -> QTextCursor:
        cursor = QTextCursor(self._document)
        cursor.setPosition(min(span[0], self.end))
        cursor.setPosition(min(span[1], self.end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _selection(self, span: Span, color: QColor) -> QAbstractTextDocumentLayout.Selection:
        selection, look = QAbstractTextDocumentLayout.Selection(), QTextCharFormat()
        look.setBackground(color)
        selection.cursor, selection.format = self._cursor(span), look
        return selection


def passage_in(text: str, passage: str) -> Span | None:
    """A passage is matched by its words, since rendering removes its markup."""
    wanted = _WORD.findall(_LIST_NUMBER.sub("", passage))[:_MOST_WORDS_OF_A_PASSAGE]
    unnumbered = _LIST_NUMBER.sub(lambda number: " " * len(number[0]), text.replace("\u2028", "\n"))
    words = list(_WORD.finditer(unnumbered))
    written = [word.group() for word in words]
    for at in (at for at, word in enumerate(written) if [word] == wanted[:1]):
        if written[at : at + len(wanted)] == wanted:
            return words[at].start(), words[at + len(wanted) - 1].end()
    return None


def _button(box: QRectF) -> QRectF:
    return QRectF(box.right() - _BUTTON_WIDTH, box.top(), _BUTTON_WIDTH, _CODE_HEADER)
