"""The commands that change what the canvas shows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from amem_desktop.ui.explorer.explorer import Explorer
from amem_desktop.ui.explorer.pane import Pane
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.lens import ColorBy
from amem_desktop.ui.screens.map import MapScreen
from amem_desktop.ui.shell.actions import Command
from amem_desktop.ui.state import State


def view_commands(
    state: State, current: Callable[[], Explorer | None], map_screen: MapScreen
) -> list[Command]:
    def on_canvas(
        name: str, title: str, run: Callable[[Explorer], object], keys: str = ""
    ) -> Command:
        return Command(
            name, title, lambda: (e := current()) and run(e), keys, lambda: bool(current())
        )

    def in_each_pane(run: Callable[[Pane], object]) -> Callable[[Explorer], object]:
        return lambda explorer: [run(pane) for pane in explorer.visible_panes]

    def color(by: ColorBy, _: Explorer) -> None:
        state.set_lens(replace(state.lens, color_by=by))

    def refit(explorer: Explorer) -> None:
        view = (state.map_feed if explorer is map_screen else state.graph_feed).view
        state.bridge.call(lambda engine: engine.maps.refit(view))

    def select_all() -> None:
        if state.matches == [] and state.related:
            state.message.emit(tr("Nothing matches exactly, so nothing was selected."))
        elif state.matches is not None:
            state.select(state.matches)
        elif (explorer := current()) and (scene := explorer.canvas.shown):
            state.select(scene.ids.tolist())

    def select_related() -> None:
        state.select([*(state.matches or ()), *state.related])

    return [
        on_canvas("frame", tr("Frame the selection"), in_each_pane(Pane.frame_selection), "F"),
        on_canvas("fit", tr("Fit all"), in_each_pane(lambda pane: pane.canvas.fit()), "0"),
        Command(
            "select_all",
            tr("Select the notes that are shown or match"),
            select_all,
            "Ctrl+A",
            lambda: bool(state.results or current()),
        ),
        Command(
            "select_related",
            tr("Select the related notes too"),
            select_related,
            available=lambda: bool(state.related),
        ),
        on_canvas(
            "replay", tr("Replay how the graph grew"), lambda e: e.timeline.toggle_replay(), "R"
        ),
        *(
            on_canvas(f"color_{by}", tr("Colour by {}", local(by)), partial(color, by))
            for by in ColorBy
        ),
        on_canvas("refit", tr("Lay out afresh"), refit),
        Command(
            "compare",
            tr("Compare raw turns with refined notes"),
            map_screen.toggle_comparison,
            available=lambda: current() is map_screen,
        ),
        Command(
            "clear_filters",
            tr("Clear the filters"),
            lambda: state.set_lens(state.lens.cleared()),
            available=lambda: state.lens != state.lens.cleared(),
        ),
    ]
