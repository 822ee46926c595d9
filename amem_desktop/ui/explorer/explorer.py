"""The frame of a screen that draws notes: a canvas, what it shows, a legend and the timeline."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from amem_desktop.notes.records import LinkOrigin, Relation
from amem_desktop.text.strings import one_line
from amem_desktop.ui.canvas.scene import Scene
from amem_desktop.ui.explorer.legend import Legend
from amem_desktop.ui.explorer.pane import Pane, floating
from amem_desktop.ui.explorer.timeline import ReplayBar
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.lens import ColorBy, LinkKind
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    add_choice,
    closable_chip,
    column,
    frame,
    menu_button,
    set_button_text,
)

_ORIGINS = {
    LinkOrigin.MODEL: tr("Made by the model"),
    LinkOrigin.USER: tr("Made by you"),
    LinkOrigin.AGENT: tr("Made by an agent"),
    LinkOrigin.SIMILARITY: tr("Found by similarity"),
}


class Explorer(QWidget):
    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__()
        self.state = state
        self.pane = Pane(state, actions)
        self.canvas = self.pane.canvas
        self.panes = QStackedWidget()
        self.panes.addWidget(self.pane)
        self.legend, self.timeline = Legend(state), ReplayBar(state)
        self._colors = menu_button("", self._offer_colors)
        self._links = menu_button("", self._offer_links)
        self._lit_page = closable_chip("", lambda: state.light_page(None))
        self._lit_page.setToolTip(tr("Stop lighting this page's notes"))
        self._lit_page.hide()
        self.pane.overlay(floating(self._colors, self._links, self._lit_page))
        self.strip = frame(
            "strip", column(self.legend, self.timeline, gap=2, margins=(12, 6, 12, 6))
        )
        self.setLayout(column(self.panes, self.strip, gap=0))
        self.setFocusProxy(self.pane)
        state.lens_changed.connect(self._show_lens)
        state.lit_page_changed.connect(self._show_lit_page)
        self._show_lens()

    @property
    def visible_panes(self) -> list[Pane]:
        return [pane for pane in self.findChildren(Pane) if pane.isVisibleTo(self)]

    def show_scene(self, scene: Scene) -> None:
        self.pane.show_scene(scene)
        self.legend.show_scene(scene)

    def _show_lit_page(self) -> None:
        page = self.state.lit_page
        self._lit_page.setVisible(page is not None)
        if page:
            set_button_text(self._lit_page, tr("Page: {}", one_line(page.subject.name, 24)))

    def _show_lens(self) -> None:
        lens = self.state.lens
        set_button_text(self._colors, tr("Colour: {}", local(lens.color_by.title())))
        set_button_text(
            self._links, tr("Links: {}", tr("Some") if lens.hidden_links else tr("All"))
        )

    def _offer_colors(self, menu: QMenu) -> None:
        def choose(by: ColorBy) -> None:
            self.state.set_lens(replace(self.state.lens, color_by=by))

        for by in ColorBy:
            add_choice(menu, local(by.title()), by is self.state.lens.color_by, partial(choose, by))

    def _offer_links(self, menu: QMenu) -> None:
        def offer(kind: LinkKind, name: str) -> None:
            lens = self.state.lens
            toggle = partial(self.state.set_lens, lens.toggled_links(kind))
            add_choice(menu, name, kind not in lens.hidden_links, toggle)

        for origin, name in _ORIGINS.items():
            offer(origin, name)
        menu.addSeparator()
        for relation in Relation:
            offer(relation, local(relation.capitalize()))
