"""Small diagrams cut out of the graph: a note's neighbourhood, and the path between two notes."""

from collections.abc import Sequence
from dataclasses import replace

import networkx as nx
import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from amem_desktop.arrays import Ints, positions_in
from amem_desktop.maps.records import Graph
from amem_desktop.notes.records import LinkOrigin

_COLUMN, _ROW = 2.05, 0.5  # room for a card, and for a relation between two columns
_NEIGHBOURS_A_STEP = 12
_SIMILARITY = list(LinkOrigin).index(LinkOrigin.SIMILARITY)
_SIMILARITY_COST = 1.5  # so that a path prefers links that somebody chose


def neighbourhood(graph: Graph, opened: Sequence[int]) -> Graph | None:
    """A tree around the first note: earlier notes to its left, and later ones to its right.
    Each entry adds the strongest of that note's neighbours that are not shown yet."""
    root, *_ = wanted = positions_in(graph.ids, np.array(opened, np.int64)).tolist()
    if root < 0:
        return None
    tree = nx.DiGraph()
    tree.add_node(root)
    for position in filter(tree.has_node, wanted):
        new = [other for other in _neighbours(graph, position).tolist() if other not in tree]
        said = sorted(new[:_NEIGHBOURS_A_STEP], key=lambda each: _when(graph, each))
        tree.add_edges_from((position, other) for other in said)

    first_ring = list(tree.successors(root))
    earlier = sum(_when(graph, each) < _when(graph, root) for each in first_ring)
    most_a_side = _NEIGHBOURS_A_STEP * 2 // 3
    if len(first_ring) > most_a_side:  # a taller column would not fit a small window
        earlier = len(first_ring) // 2
    spots = {root: (0.0, 0.0)}
    for side, branches in ((-1, first_ring[:earlier]), (1, first_ring[earlier:])):
        spots |= _fan_out(tree, branches, side)
    return _diagram(graph, tree, spots)


def path(graph: Graph, first_id: int, second_id: int) -> Graph | None:
    """The shortest chain of links between two notes, or None when there is none."""
    first, second = positions_in(graph.ids, np.array([first_id, second_id])).tolist()
    if min(first, second) < 0:
        return None
    cost = np.where(graph.edge_origin == _SIMILARITY, _SIMILARITY_COST, 1.0)
    matrix = sparse.csr_array((cost, tuple(graph.edges.T)), shape=(len(graph.ids),) * 2)
    _, towards = dijkstra(matrix, directed=False, indices=second, return_predecessors=True)
    chain = [first]
    while chain[-1] != second:
        if (step := int(towards[chain[-1]])) < 0:
            return None
        chain.append(step)
    rows = max(5, -(-len(chain) // 3))  # three columns of five fit a small window
    spots = {}
    for index, position in enumerate(chain):  # down one column and up the next
        column, row = divmod(index, rows)
        spots[position] = column * _COLUMN, (rows - 1 - row if column % 2 else row) * _ROW * 1.6
    return _diagram(graph, nx.path_graph(chain), spots)


def _neighbours(graph: Graph, position: int) -> Ints:
    ends = graph.edges[(graph.edges[:, 0] == position) | (graph.edges[:, 1] == position)]
    return ends.sum(axis=1) - position


def _when(graph: Graph, position: int) -> tuple[float, int]:
    return float(np.nan_to_num(graph.epoch[position])), position


def _fan_out(tree: nx.DiGraph, branches: list[int], side: int) -> dict[int, tuple[float, float]]:
    """Each leaf has a row, and a parent sits level with the middle of its children."""
    rows: dict[int, float] = {}
    depths: dict[int, int] = {}
    leaves = 0
    for branch in branches:
        depths |= nx.shortest_path_length(tree, branch)
        for node in nx.dfs_postorder_nodes(tree, branch):
            if children := [rows[child] for child in tree.successors(node)]:
                rows[node] = (children[0] + children[-1]) / 2
            else:
                rows[node], leaves = leaves, leaves + 1
    return {
        node: (side * (depths[node] + 1) * _COLUMN, (row - (leaves - 1) / 2) * _ROW)
        for node, row in rows.items()
    }


def _diagram(graph: Graph, shape: nx.Graph, spots: dict[int, tuple[float, float]]) -> Graph:
    """Links outside the shape are left out, since they would run under the cards."""
    kept = np.zeros(len(graph.ids), bool)
    kept[list(spots)] = True
    drawn = kept[graph.edges[:, 0]] & kept[graph.edges[:, 1]]
    drawn[drawn] = [
        shape.has_edge(a, b) or shape.has_edge(b, a) for a, b in graph.edges[drawn].tolist()
    ]
    part = graph.subset(kept, drawn)
    xy = np.array([spots[position] for position in sorted(spots)])
    return replace(part, places=replace(part.places, xy=xy))
