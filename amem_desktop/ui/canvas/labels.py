"""Choosing and drawing a frame's labels. No two ever overlap: the more important one wins."""

from bisect import bisect
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from amem_desktop.arrays import Floats, Ints
from amem_desktop.notes.records import Relation
from amem_desktop.notes.views import Brief
from amem_desktop.ui.canvas.edges import edge_segments, edges_in_view
from amem_desktop.ui.canvas.frame import Detail, Frame
from amem_desktop.ui.canvas.hubs import Hubs, draw_pill, draw_spokes, pill_size
from amem_desktop.ui.canvas.lettering import CARD_HEIGHT, card_text, measured, stamp
from amem_desktop.ui.canvas.points import DIMMED
from amem_desktop.ui.canvas.scene import ClusterLabel
from amem_desktop.ui.language import local
from amem_desktop.ui.theme import translucent

_CROWD = 100  # with more notes in view, subtopics are named before notes are
_MOST_TITLES = 60
_TITLES_TRIED = 110
_TITLE_WIDTH = 160
_FEW_CLUSTERS = 16
# In lines, nearest first, to get clear of another label.
_STEPS = sorted(
    (QPointF(1.8 * x, 0.7 * y) for x in range(-1, 2) for y in range(-5, 6)),
    key=QPointF.manhattanLength,
)
_LEAST_SUBTOPIC_SCALE = 4.0
_MOST_SUBTOPICS = 40
_MOST_LIT_TITLES = 16
_RELATIONS = list(Relation)


@dataclass(frozen=True)
class PlacedLabel:
    text: str
    box: QRectF
    position: int | None = None  # of the note that it names
    cluster: ClusterLabel | None = None
    page: str = ""  # that a click on it opens


class Labels:
    """Draws the labels when it is created, and records where each was placed."""

    def __init__(
        self,
        painter: QPainter,
        frame: Frame,
        brief_of: Callable[[int], Brief | None],
        covered: Iterable[QRectF],
        hubs: Hubs,
    ) -> None:
        self.placed: list[PlacedLabel] = []
        self._painter, self._frame, self._brief_of = painter, frame, brief_of
        self._taken = list(covered)
        dots = frame.screen(frame.visible if frame.detail >= Detail.NODES else frame.visible[:0])
        self._dots: list[list[float]] = sorted(dots[:, ::-1].tolist())  # y and x, from the top
        if len(frame.emphasis.selected) == 1 and frame.detail is not Detail.CARDS:
            self._taken.append(_box(frame.point(int(frame.emphasis.selected[0])), QSizeF(18, 18)))
        ranked = self._ranked()
        if frame.detail is Detail.CARDS:
            self._titles(np.array([p for p in ranked.tolist() if not self._card(p)], np.int64))
            self._relations()
        elif frame.detail is Detail.NODES:
            is_crowded = frame.emphasis.lit is None and len(frame.visible) > _CROWD
            if len(frame.emphasis.selected) == 1:
                self._titles(ranked[:1])
                ranked = ranked[1:]
            self._clusters(frame.scene.topics, 15)
            if is_crowded:
                wholes = {(each.xy, each.size) for each in frame.scene.topics}
                self._clusters(
                    [c for c in frame.scene.subtopics if (c.xy, c.size) not in wholes], 13
                )
            self._hubs(hubs)
            self._titles(ranked[:_TITLES_TRIED], quiet=is_crowded or frame.emphasis.lit is None)
        else:
            self._titles(ranked[:_MOST_LIT_TITLES])
            pixels = 17 if frame.camera.width > 900 else 14
            is_far = frame.detail is Detail.REGIONS or frame.camera.scale < _LEAST_SUBTOPIC_SCALE
            if not (is_far and self._clusters(frame.scene.topics, pixels) >= 3):
                self._clusters(frame.scene.subtopics, 13)
            self._hubs(hubs)

    def _ranked(self) -> Ints:
        """The notes that deserve a title: the selected, then the lit, then the best linked."""
        frame, emphasis = self._frame, self._frame.emphasis
        if emphasis.lit is None and frame.detail < Detail.NODES:
            return frame.visible[:0]
        lit = frame.is_lit(frame.visible)
        positions = frame.visible if frame.detail is Detail.CARDS else frame.visible[lit]
        rank = frame.scene.importance[positions] + 1e6 * frame.is_lit(positions)
        if len(emphasis.selected) == 1:
            rank += 1e7 * (positions == emphasis.selected[0])
        best = (
            np.argpartition(-rank, min(_TITLES_TRIED, len(rank) - 1))[:_TITLES_TRIED]
            if len(rank)
            else positions
        )
        return positions[best[np.lexsort((positions[best], -rank[best]))]]

    def _titles(self, positions: Ints, *, quiet: bool = False) -> None:
        frame, drawn = self._frame, 0
        color = frame.colors.secondary if quiet else frame.colors.text
        for position, radius in zip(
            positions.tolist(), frame.radii(positions).tolist(), strict=True
        ):
            if drawn == _MOST_TITLES:
                break
            if (brief := self._brief_of(int(frame.scene.ids[position]))) is None:
                continue
            is_selected = (
                len(frame.emphasis.selected) == 1 and position == frame.emphasis.selected[0]
            )
            text, size = measured(brief.title, 12, is_selected, _TITLE_WIDTH)
            reach = max(radius, 3) + (7 if is_selected else 1)
            x, y = size.width() / 2 + reach, size.height() / 2 + reach
            centre = frame.point(position)
            boxes = (
                _box(centre + QPointF(*step), size) for step in ((0, y), (0, -y), (x, 0), (-x, 0))
            )
            must_clear_dots = frame.emphasis.lit is None
            box = next((b for b in boxes if self._is_free(b, must_clear_dots)), None)
            if box:
                self._stamp(PlacedLabel(text, box, position), 12, is_selected, color)
                drawn += 1

    def _clusters(self, clusters: list[ClusterLabel], pixels: int) -> int:
        frame, drawn = self._frame, 0
        centres = frame.camera.to_screen(np.array([each.xy for each in clusters]).reshape(-1, 2))
        inside = ((centres > 0) & (centres < [frame.camera.width, frame.camera.height])).all(axis=1)
        is_few = int(np.count_nonzero(inside)) <= _FEW_CLUSTERS
        for index in np.flatnonzero(inside)[: 3 * _MOST_SUBTOPICS].tolist():
            if drawn == _MOST_SUBTOPICS:
                break
            text, size = measured(clusters[index].name, pixels, True, 19 * pixels)
            box = self._near(QPointF(*centres[index].tolist()), size, may_move=is_few)
            if box:
                color = frame.colors.text if frame.emphasis.lit is None else frame.colors.faint
                if frame.emphasis.lit is None:
                    self._painter.setPen(Qt.PenStyle.NoPen)
                    self._painter.setBrush(translucent(frame.colors.canvas, 0.72))
                    self._painter.drawRoundedRect(box.adjusted(-3, 0, 3, 0), 7, 7)
                self._stamp(
                    PlacedLabel(text, box, None, clusters[index], clusters[index].page),
                    pixels,
                    True,
                    color,
                )
                drawn += 1
        return drawn

    def _hubs(self, hubs: Hubs) -> None:
        frame, boxes = self._frame, {}
        for hub in () if frame.scene.is_diagram else hubs.labels:
            if frame.emphasis.lit is not None and hub.page != hubs.active:
                continue  # the lit notes' titles need the room
            centre = QPointF(*frame.camera.to_screen(hub.xy).tolist())
            if box := self._near(centre, pill_size(hub), may_move=True, may_cover=False):
                boxes[hub] = box
                self._keep(PlacedLabel(hub.name, box, page=hub.page))
                if hub.page == hubs.active:
                    draw_spokes(self._painter, frame, hub, box.center())
        for hub, box in boxes.items():
            draw_pill(self._painter, frame, hub, box, active=hub.page == hubs.active)

    def _near(
        self, centre: QPointF, size: QSizeF, *, may_move: bool, may_cover: bool = True
    ) -> QRectF | None:
        """A free spot for a label that is clicked. Where notes are drawn large, it avoids them."""
        if not self._frame.bounds.contains(centre):
            return None
        steps = _STEPS if may_move else _STEPS[:1]
        margin = QMarginsF(6, 4, 6, 4)
        for of_dots in (True, False) if self._dots and may_cover else (True,):
            boxes = (_box(centre + step * size.height(), size) for step in steps)
            if box := next((b for b in boxes if self._is_free(b + margin, of_dots)), None):
                return box
        return None

    def _card(self, position: int) -> bool:
        frame, painter, colors = self._frame, self._painter, self._frame.colors
        brief = self._brief_of(int(frame.scene.ids[position]))
        box = _box(frame.point(position), QSizeF(frame.card_width, CARD_HEIGHT))
        if brief is None or any(box.intersects(taken) for taken in self._taken):
            return False
        is_selected = position in frame.emphasis.selected
        painter.setPen(
            QPen(QColor(colors.selection if is_selected else colors.border), 1 + is_selected)
        )
        painter.setBrush(QColor(colors.panel))
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        painter.setOpacity(1 if frame.is_lit(np.array([position]))[0] else 2 * DIMMED)
        hue = QColor(colors.swatches[frame.scene.hue[position]])
        painter.setPen(QPen(hue, 1.5))
        painter.setBrush(hue if frame.scene.graph.refined[position] else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QPointF(box.left() + 13, box.center().y()), 3.5, 3.5)
        painter.drawPixmap(
            box.topLeft(), card_text(brief.gist, frame.card_width, colors.text, frame.ratio)
        )
        painter.setOpacity(1)
        self._keep(PlacedLabel(brief.gist, box, position))
        return True

    def _relations(self) -> None:
        frame = self._frame
        edges = edges_in_view(frame) if frame.emphasis.lit is None else frame.emphasis.edges[:40]
        if not frame.scene.is_diagram:
            edges = edges[frame.scene.stated[edges]]
        for edge, segment in zip(edges.tolist(), edge_segments(frame, edges), strict=True):
            relation = _RELATIONS[frame.scene.graph.edge_relation[edge]]
            text, size = measured(_pointing(relation, segment), 11, False, 120)
            along = (
                segment[:2] + (segment[2:] - segment[:2]) * share for share in (0.5, 0.35, 0.65)
            )
            boxes = (_box(QPointF(*point), size) for point in along)
            if box := next(filter(self._is_free, boxes), None):
                color = frame.colors.text if frame.scene.stated[edge] else frame.colors.secondary
                self._stamp(PlacedLabel(text, box), 11, False, color)

    def _is_free(self, box: QRectF, of_dots: bool = False) -> bool:
        if not self._frame.bounds.contains(box):
            return False
        if of_dots:
            first, stop = (bisect(self._dots, [y]) for y in (box.top(), box.bottom()))
            left, right = box.left(), box.right()
            if any(left < x < right for _, x in self._dots[first:stop]):
                return False
        return not any(map(box.intersects, self._taken))

    def _stamp(self, label: PlacedLabel, pixels: int, bold: bool, color: str) -> None:
        frame = self._frame
        picture = stamp(label.text, pixels, bold, color, frame.colors.canvas, frame.ratio)
        self._painter.drawPixmap(label.box.topLeft(), picture)
        self._keep(label)

    def _keep(self, label: PlacedLabel) -> None:
        self.placed.append(label)
        self._taken.append(label.box)


def _pointing(relation: Relation, segment: Floats) -> str:
    """The relation's name, with an arrow towards its target."""
    if relation in (Relation.SIMILAR, Relation.SAME_TOPIC):
        return local(relation)
    x, y = segment[2:] - segment[:2]
    if abs(x) * 2 > abs(y):
        return f"{relation} →" if x > 0 else f"← {relation}"
    return f"{relation} {'↓' if y > 0 else '↑'}"


def _box(centre: QPointF, size: QSizeF) -> QRectF:
    corner = QPointF(round(centre.x() - size.width() / 2), round(centre.y() - size.height() / 2))
    return QRectF(corner, size)
