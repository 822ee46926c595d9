"""The rows of the search results, and how each is painted."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyleOptionViewItem

from amem_desktop.library.records import Match, MatchGroup, Results
from amem_desktop.text.strings import one_line
from amem_desktop.ui import theme, wording
from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.widgets.long_list import paint_dividing_line, paint_row_background, write_line
from amem_desktop.ui.widgets.rich_text import write_lit

_ONE_LINE = 84  # characters that fit a line of the narrowest list


class Kind(Enum):
    GROUP = auto()
    MATCH = auto()
    MORE_MATCHES = auto()
    MORE_GROUPS = auto()
    LINE = auto()


@dataclass(frozen=True)
class ResultRow:
    kind: Kind
    text: str
    group: MatchGroup | None = None
    match: Match | None = None
    is_quiet: bool = False
    is_note: bool = False

    @property
    def height(self) -> int:
        if self.match:
            return 56 if len(self.match.snippet.text) <= _ONE_LINE or self.is_note else 76
        return {Kind.GROUP: 48, Kind.LINE: 56}.get(self.kind, 34)


def rows_of(results: Results) -> Iterator[ResultRow]:
    noun = "note" if results.is_listing else "match"
    for group in results.groups:
        yield ResultRow(
            Kind.GROUP,
            wording.joined(one_line(group.source, 40), counted(group.count, noun)),
            group,
        )
        for match in group.matches:
            yield ResultRow(Kind.MATCH, "", group, match, is_note=results.is_listing)
        if more := group.count - len(group.matches):
            yield ResultRow(Kind.MORE_MATCHES, tr("Show more of the other {}", f"{more:,}"), group)
    if more := results.group_count - len(results.groups):
        yield ResultRow(
            Kind.MORE_GROUPS, tr("Show more of {}", counted(more, "other conversation"))
        )
    if results.related:
        yield ResultRow(Kind.LINE, tr("Related by meaning"))
    for group in results.related:
        yield ResultRow(Kind.GROUP, one_line(group.source, 40), group, is_quiet=True)
        yield from (ResultRow(Kind.MATCH, "", group, each, is_quiet=True) for each in group.matches)


def spoken(row: ResultRow) -> str:
    if row.match:
        return wording.joined(row.match.lead, wording.day(row.match.time), row.match.snippet.text)
    return wording.joined(
        row.group.title.text if row.group and row.kind is Kind.GROUP else "", row.text
    )


def paint(painter: QPainter, option: QStyleOptionViewItem, row: ResultRow) -> None:
    colors = theme.colors()
    strong = colors.secondary if row.is_quiet else colors.text
    if row.kind is Kind.LINE:
        paint_dividing_line(painter, QRectF(option.rect).adjusted(12, 28, -16, 0), row.text)
        return
    if row.kind is Kind.GROUP:
        option.rect = option.rect.adjusted(0, 12, 0, 0)
    box = paint_row_background(painter, option).adjusted(12, 0, -12, 0)
    if row.kind is Kind.GROUP and row.group:
        aside = box.adjusted(box.width() * 0.6, 0, 0, 0)
        used = write_line(painter, aside, row.text, 12, colors.secondary, right=True)
        write_lit(
            painter, box.adjusted(0, 5, -used - 12, -5), row.group.title, 15, strong, bold=True
        )
    elif row.match:
        painter.fillRect(
            QRectF(box.left() + 1, box.top() + 8, 2, box.height() - 16), QColor(colors.border)
        )
        line = QRectF(box.left() + 16, box.top() + 6, box.width() - 16, 20)
        when = wording.day_and_time(row.match.time).removesuffix(", 00:00")
        used = write_line(painter, line, when, 12, colors.secondary, right=True)
        size, color = (14, strong) if row.is_note else (12, colors.secondary)
        write_line(
            painter,
            line.adjusted(0, 0, -used - 12, 0),
            one_line(row.match.lead, 120),
            size,
            color,
            bold=True,
        )
        below = QRectF(line.left(), line.bottom(), line.width(), box.height() - 28)
        write_lit(
            painter,
            below,
            row.match.snippet,
            14 - row.is_note,
            colors.secondary if row.is_note else strong,
        )
    else:
        write_line(
            painter, box.adjusted(16 * bool(row.group), 0, 0, 0), row.text, 13, colors.selection
        )
