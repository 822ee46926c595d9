"""With nothing selected, the inspector sums up the graph: its topics, hubs and orphans."""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

from amem_desktop.ui import theme
from amem_desktop.ui.canvas.scene import ClusterLabel, Scene
from amem_desktop.ui.dialogs.one_line import rename_topic
from amem_desktop.ui.feed import SceneFeed
from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.lens import ColorBy
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ClickableRow,
    ElidedLabel,
    button,
    column,
    label,
    row,
)
from amem_desktop.ui.widgets.dot import dot_icon

_ORPHANS = 3
_MARGINS = (7, 2, 3, 2)


class _Row(ClickableRow):
    """Reused as the graph changes, since rebuilding would make a replay flicker."""

    def __init__(self, *extras: QWidget) -> None:
        self.dot, self.name, self.count = QLabel(), ElidedLabel(), label(role="secondary")
        self.dot.setTextFormat(self.count.textFormat())
        line = row(self.dot, self.name, STRETCH, self.count, *extras, margins=_MARGINS)
        super().__init__("", line, lambda: self.on_click())
        self.on_click: partial[None] = partial(lambda: None)
        self.setFixedHeight(28)

    def fill(
        self, name: str, count: str, color: str, on_click: partial[None], *, filled: bool = True
    ) -> None:
        self.dot.setPixmap(dot_icon(color, filled=filled).pixmap(10, 10))
        self.name.setText(name)
        self.count.setText(count)
        self.setAccessibleName(name)
        self.on_click = on_click


class VaultOverview(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._feed = state.graph_feed
        self._summary = label(role="secondary", wrap=True)
        self._topics = [
            _Row(button(tr("Rename"), partial(self._rename, index), "small", "pencil-simple"))
            for index in range(theme.HUES)
        ]
        self._hubs, self._orphans = [_Row() for _ in range(5)], [_Row() for _ in range(_ORPHANS)]
        self._headings = [
            label(name, "section") for name in (tr("TOPICS"), tr("HUBS"), tr("ORPHANS"))
        ]
        self._all_orphans = button(tr("Select all"), self._select_orphans, "link")
        topics, hubs, orphans = self._headings
        for heading in self._headings:
            heading.setFixedHeight(24)
        sections = (
            column(topics, *self._topics, gap=0),
            column(hubs, *self._hubs, gap=0),
            column(row(orphans, STRETCH, self._all_orphans), *self._orphans, gap=0),
        )
        self.setLayout(
            column(column(label(tr("Overview"), "title"), self._summary), *sections, gap=12)
        )
        for feed in (state.graph_feed, state.map_feed):
            feed.changed.connect(self._refresh)
        state.briefs.arrived.connect(self._refresh)

    def follow(self, feed: SceneFeed) -> None:
        self._feed = feed
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._refresh()

    def _refresh(self) -> None:
        if (scene := self._feed.scene) is None or not self.isVisible():
            return
        stated = int(scene.stated.sum())
        self._summary.setText(
            tr("{} and {}", counted(len(scene), "note"), counted(len(scene.source), "link"))
            + (tr(", {} of them with a stated relation.", f"{stated:,}") if stated else ".")
        )
        colors = theme.colors()
        for index, line in enumerate(self._topics):
            line.setVisible(index < len(scene.topics))
            for topic in scene.topics[index : index + 1]:
                hue = topic.id % theme.HUES if scene.color_by is ColorBy.TOPIC else theme.NEUTRAL
                line.fill(
                    topic.name,
                    f"{topic.size:,}",
                    colors.swatches[hue],
                    partial(self._select_topic, scene, topic),
                )
        hubs = scene.hubs[scene.degree[scene.hubs] > 1].tolist()
        self._show_notes(self._hubs, scene, hubs)
        self._show_notes(self._orphans, scene, scene.orphans[:_ORPHANS].tolist())
        self._headings[2].setText(tr("ORPHANS · {}", f"{len(scene.orphans):,}"))
        for heading, count in zip(
            self._headings, map(len, (scene.topics, hubs, scene.orphans)), strict=True
        ):
            heading.setVisible(count > 0)
        self._all_orphans.setVisible(len(scene.orphans) > 1)

    def _show_notes(self, lines: list[_Row], scene: Scene, positions: list[int]) -> None:
        for index, line in enumerate(lines):
            line.setVisible(index < len(positions))
        for line, position in zip(lines, positions, strict=False):
            note_id, degree = int(scene.ids[position]), int(scene.degree[position])
            brief = self._state.briefs.get(note_id)
            line.fill(
                brief.title if brief else "",
                tr("{} links ", degree) if degree else "",
                theme.colors().swatches[scene.hue[position]],
                partial(self._state.select, [note_id]),
                filled=bool(scene.graph.refined[position]),
            )

    def _select_topic(self, scene: Scene, topic: ClusterLabel) -> None:
        self._state.select(scene.ids[scene.members(topic)].tolist())

    def _select_orphans(self) -> None:
        if scene := self._feed.scene:
            self._state.select(scene.ids[scene.orphans].tolist())

    def _rename(self, index: int) -> None:
        if scene := self._feed.scene:
            topic = scene.topics[index]
            rename_topic(self, self._state, topic.level, topic.id, topic.name)
