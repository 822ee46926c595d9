"""The canvas on an invented vault that is large enough for every level of detail."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from amem_desktop.bench.speed.synthetic import fill_vault
from amem_desktop.jobs.task import Task
from amem_desktop.maps.algorithms.neighbourhood import neighbourhood, path
from amem_desktop.ui.benchmark.frames import flight
from amem_desktop.ui.canvas.coloring import color
from amem_desktop.ui.canvas.frame import Detail
from amem_desktop.ui.lens import ColorBy, Lens


@pytest.fixture
def crowd(vault, open_engine, open_window):
    fill_vault(vault, 3500, Task())
    user = open_window(open_engine())
    user.wait_for_notes(3500)
    return user


def test_a_crowded_graph(crowd):
    """One test, because the vault takes seconds to make."""
    labels_never_overlap(crowd)
    a_drag_pans_even_from_a_note(crowd)
    nothing_repaints_when_idle(crowd)
    diagrams_follow_real_links_and_keep_cards_apart(crowd.state.scene)
    a_filter_recolours_nothing(crowd.state.scene.whole)


def labels_never_overlap(user):
    canvas, seen = user.canvas, set()
    for selection in ([], user.state.scene.ids[user.state.scene.hubs[:1]].tolist()):
        user.state.select(selection)
        for shot in flight(canvas, user.state.scene)[:60:4]:
            canvas.look_at(shot.centre, shot.scale)
            user.settle()
            boxes = [label.box for label in canvas.labels]
            assert boxes
            assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
            seen.add(canvas.detail)
    assert seen == set(Detail)
    user.state.select([])


def a_drag_pans_even_from_a_note(user):
    user.press("0")
    start = user.point_of(1)
    user.drag(start, start + QPoint(20, 0), start + QPoint(40, 0))
    assert user.point_of(1) == start + QPoint(40, 0)


def nothing_repaints_when_idle(user):
    drawn = user.canvas.frames_drawn
    user.qtbot.wait(300)
    assert user.canvas.frames_drawn == drawn


def diagrams_follow_real_links_and_keep_cards_apart(scene):
    graph, hub = scene.graph, int(scene.ids[scene.hubs[0]])
    first_ring = neighbourhood(graph, [hub]).ids.tolist()
    tree, chain = neighbourhood(graph, [hub, *first_ring]), path(graph, 1, 2)
    links = set(map(tuple, graph.ids[graph.edges].tolist()))
    assert len(tree.ids) > len(first_ring) > 5
    for diagram in (tree, chain):
        assert len(diagram.edges) == len(diagram.ids) - 1
        assert set(map(tuple, diagram.ids[diagram.edges].tolist())) <= links
        for a, b in combinations(diagram.places.xy, 2):
            assert (np.abs(a - b) >= [2, 0.49]).any()
    assert chain.ids[np.bincount(chain.edges.ravel()) == 1].tolist() == [1, 2]


def a_filter_recolours_nothing(whole):
    part = Lens(span=(float(np.median(whole.epoch)), np.inf)).apply(whole)
    for by in ColorBy:
        of_all, of_part = color(whole, whole, by), color(part, whole, by)
        assert (of_all.swatch[np.isin(whole.ids, part.ids)] == of_part.swatch).all()
        assert set(of_all.swatch.tolist()) == set(of_part.legend)
