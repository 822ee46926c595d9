"""The Map screen: notes laid out by their meaning."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QProgressBar

from amem_desktop.maps.records import LayoutProgress, LayoutStatus, View
from amem_desktop.ui.explorer.comparison import ComparisonView
from amem_desktop.ui.explorer.explorer import Explorer
from amem_desktop.ui.explorer.pane import floating
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    ElidedLabel,
    add_choice,
    button,
    menu_button,
    set_button_text,
)
from amem_desktop.ui.wording import joined, tooltip
from amem_desktop.vault.events import Event

MAP_NAMES = {View.UMAP: "UMAP", View.TSNE: "t-SNE"}


class MapScreen(Explorer):
    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__(state, actions)
        self._feed = state.map_feed
        self._status = LayoutStatus(self._feed.view)
        self.comparison = ComparisonView(state, actions, self.toggle_comparison)
        self.panes.addWidget(self.comparison)
        self._method = menu_button(MAP_NAMES[self._feed.view], self._offer_methods)
        compare = button(tr("Compare"), self.toggle_comparison, "quiet", "columns")
        compare.setToolTip(tr("Raw turns beside refined notes"))
        self.pane.overlay(floating(self._method, compare), right=True)
        self._stage = ElidedLabel(role="secondary")
        self._bar = QProgressBar(textVisible=False, maximum=0)
        self._bar.setFixedWidth(48)
        self._action = button("", self._cancel_or_refit, "link")
        self._progress = floating(self._stage, self._bar, self._action, left=12)
        self._progress.setMinimumHeight(36)
        if layout := self._progress.layout():
            layout.setSpacing(8)
        self.pane.overlay(self._progress, bottom=True)
        self._show_status(self._status)
        self.pane.note_opened.connect(lambda _: self.pane.frame_selection())
        self._feed.changed.connect(self._refresh)
        state.bridge.event_received.connect(self._on_event)

    @property
    def is_comparing(self) -> bool:
        return self.panes.currentWidget() is self.comparison

    def choose(self, view: View) -> None:
        self._feed.set_view(view)
        set_button_text(self._method, MAP_NAMES[view])
        self.canvas.follows_scene = True

    def refit(self) -> None:
        view = self._feed.view
        self.state.bridge.call(lambda engine: engine.maps.refit(view))

    def toggle_comparison(self) -> None:
        comparing = not self.is_comparing
        self.panes.setCurrentWidget(self.comparison if comparing else self.pane)
        self.strip.setVisible(not comparing)
        self.comparison.start(self._feed.view) if comparing else self.comparison.cancel()

    def showEvent(self, event: QShowEvent) -> None:
        self._feed.set_active(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._feed.set_active(False)

    def _refresh(self) -> None:
        if (scene := self._feed.scene) is None:
            return
        self.show_scene(scene)
        if not len(scene.whole.ids):
            self.pane.say(tr("Drawing the map…"))
        view = self._feed.view
        self.state.bridge.call(lambda e: e.maps.status(view), self._show_status, key="map status")

    def _on_event(self, event: Event) -> None:
        if isinstance(event, LayoutProgress):
            self._show_status(event.status)

    def _show_status(self, status: LayoutStatus) -> None:
        if status.view is not self._feed.view:
            return
        self._status = status
        text = local(status.problem) if status.problem and not status.stage else ""
        text = text or joined(tr("Quick projection") if status.quick else "", local(status.stage))
        self._progress.setVisible(bool(text))
        self._stage.setText(text)
        self._stage.setToolTip(tooltip(text))
        self._bar.setVisible(bool(status.stage))
        set_button_text(
            self._action, tr("Cancel") if status.stage else tr("Compute {}", MAP_NAMES[status.view])
        )

    def _cancel_or_refit(self) -> None:
        view = self._feed.view
        if self._status.stage:
            self.state.bridge.call(lambda engine: engine.maps.cancel_fit(view))
        else:
            self.refit()

    def _offer_methods(self, menu: QMenu) -> None:
        for view, name in MAP_NAMES.items():
            add_choice(menu, name, view is self._feed.view, partial(self.choose, view))
        menu.addSeparator()
        menu.addAction(tr("Lay out afresh"), self.refit)
