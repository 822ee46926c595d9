"""Success against tokens, a point for each mode."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from amem_desktop.episodes.records import EpisodeBrief, Mode, Outcome
from amem_desktop.ui import theme
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    add_choice,
    column,
    frame,
    label,
    menu_button,
    refill,
    row,
)
from amem_desktop.ui.widgets.long_list import write_line
from amem_desktop.ui.wording import joined, menu_text

_HUES = dict(zip(Mode, (7, 0, 1, 3), strict=True))
_NO_RUNS = tr("Run the agent in several modes, and see here what each wins and what it costs.")


@dataclass(frozen=True)
class Standing:
    mode: Mode
    games: int
    success: float
    score: float
    steps: float
    tokens: float

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson score interval."""
        p, spread = self.success, 1.96**2 / self.games
        half = math.sqrt(spread * p * (1 - p) + spread**2 / 4)
        return (p + spread / 2 - half) / (1 + spread), (p + spread / 2 + half) / (1 + spread)


def standings(runs: Sequence[EpisodeBrief]) -> list[Standing]:
    by_mode = {mode: [each for each in runs if each.mode is mode] for mode in Mode}
    return [
        Standing(
            mode,
            len(some),
            fmean(each.outcome is Outcome.SUCCESS for each in some),
            fmean(each.reward or 0 for each in some),
            fmean(each.steps for each in some),
            fmean(each.tokens for each in some),
        )
        for mode, some in by_mode.items()
        if some
    ]


class _Plot(QWidget):
    def __init__(self, shown: list[Standing]) -> None:
        super().__init__()
        self._shown = shown
        self.setMinimumHeight(180)
        self.setAccessibleName(tr("Success against tokens; the table below has its figures"))

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, area = theme.colors(), QRectF(self.rect()).adjusted(64, 24, -32, -48)
        most = max(1.0, *(each.tokens for each in self._shown)) * 1.25
        unit = 10 ** math.floor(math.log10(max(most / 2, 1)))
        unit *= next(factor for factor in (1, 2, 5) if most / (unit * factor) <= 7)

        def at(tokens: float, share: float) -> QPointF:
            return QPointF(
                area.left() + area.width() * tokens / most, area.bottom() - area.height() * share
            )

        with QPainter(self) as painter:
            for share in (0, 0.25, 0.5, 0.75, 1):
                painter.setPen(QColor(colors.border))
                painter.drawLine(QLineF(at(0, share), at(most, share)))
                box = QRectF(0, at(0, share).y() - 8, area.left() - 10, 16)
                write_line(painter, box, f"{share:.0%}", 12, colors.secondary, right=True)
            ticks = {at(tokens, 0).x(): f"{tokens:,}" for tokens in range(0, int(most), unit)}
            for x, text in ticks.items():
                painter.drawText(
                    QRectF(x - 40, area.bottom() + 6, 80, 16), Qt.AlignmentFlag.AlignCenter, text
                )
            foot = QRectF(area.left(), area.bottom() + 24, area.width(), 16)
            painter.drawText(foot, Qt.AlignmentFlag.AlignCenter, tr("Tokens a game"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            taken: list[QRectF] = []
            for each in self._shown:
                hue, point = colors.hues[_HUES[each.mode]], at(each.tokens, each.success)
                painter.setPen(QPen(theme.translucent(hue, 0.35), 4, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(QLineF(*(at(each.tokens, end) for end in each.interval)))
                painter.setPen(QPen(QColor(colors.panel), 2))
                painter.setBrush(QColor(hue))
                painter.drawEllipse(point, 7, 7)
                name = QRectF(point.x() + 12, point.y() - 20, 110, 18)
                while any(name.intersects(other) for other in taken):
                    name.translate(0, 22)
                taken.append(name)
                write_line(painter, name, local(each.mode.label), 13, hue, bold=True)


class Modes(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._groups: dict[str, list[EpisodeBrief]] = {}
        self._chosen = ""
        self._page = column(gap=8, margins=(0, 0, 20, 20))
        self.setLayout(self._page)

    def show_briefs(self, briefs: list[EpisodeBrief]) -> None:
        """Only runs of one game by one model are compared."""
        self._groups = {}
        for each in briefs:
            if each.mode:
                self._groups.setdefault(joined(each.model, each.setting), []).append(each)
        self._choose(self._chosen)

    def _choose(self, group: str) -> None:
        self._chosen = group
        if not self._groups:
            refill(self._page, label(_NO_RUNS, "lead", wrap=True), STRETCH)
            return
        group = group if group in self._groups else next(iter(self._groups))
        shown = standings(self._groups[group])
        heading = row(
            label(tr("Games won, with 95% intervals"), "strong"),
            STRETCH,
            menu_button(group[:90], partial(self._fill_groups, group)),
            margins=(16, 8, 8, 0),
        )
        card = column(heading, _Plot(shown), gap=0)
        card.setStretch(1, 1)
        refill(self._page, frame("card", card), frame("card", _table(shown)))
        self._page.setStretch(0, 1)

    def _fill_groups(self, shown: str, menu: QMenu) -> None:
        for group in self._groups:
            add_choice(menu, menu_text(group), group == shown, partial(self._choose, group))


def _table(shown: list[Standing]) -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(16, 12, 16, 12)
    rows = [
        (
            local(s.mode.label),
            f"{s.games:,}",
            f"{s.success:.0%}",
            f"{s.score:.2f}",
            f"{s.steps:.1f}",
            f"{s.tokens:,.0f}",
        )
        for s in shown
    ]
    for line, cells in enumerate(
        [(tr("MODE"), tr("GAMES"), tr("WON"), tr("SCORE"), tr("STEPS"), tr("TOKENS")), *rows]
    ):
        for place, text in enumerate(cells):
            side = Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
            grid.addWidget(label(text, "" if line else "section"), line, place, side)
    return grid
