"""The graph's layout.

One force-directed layout of thousands of notes is a hairball, and slow. So each linked community
is laid out alone, communities are packed into their topic, and topics onto the page, each level
arranged by the links between its parts.
"""

import random

import igraph
import numpy as np

from amem_desktop.arrays import Floats, Ints, Vectors
from amem_desktop.jobs.task import Task
from amem_desktop.maps.algorithms.clusters import group_into_topics, link_communities, members_of
from amem_desktop.maps.algorithms.packing import fill_disc, pack_discs, separate_points
from amem_desktop.maps.records import Places

_RADIUS_A_ROOT_NOTE = 0.68
_SUBTOPIC_GAP = 0.55
_PAGE_ASPECT = 1.25


def lay_out(edges: Ints, weights: Floats, vectors: Vectors, task: Task) -> Places:
    igraph.set_random_number_generator(random.Random(0))
    graph = igraph.Graph(len(vectors), edges, edge_attrs={"weight": weights.tolist()})
    subtopic = link_communities(graph, vectors)
    topic_of = group_into_topics(subtopic, vectors)

    xy = np.zeros((len(vectors), 2))
    communities = members_of(subtopic)
    radii = _RADIUS_A_ROOT_NOTE * np.sqrt([len(members) for members in communities])
    for members, radius in zip(communities, radii, strict=True):
        task.raise_if_cancelled()
        forces = _by_forces(graph.induced_subgraph(members.tolist()))
        xy[members] = separate_points(fill_disc(forces, radius), 1.0, rounds=12)

    between_subtopics = _contracted(graph, subtopic)
    centres = np.zeros((len(communities), 2))
    topic_radii = []
    for parts in members_of(topic_of):
        task.raise_if_cancelled()
        forces = _by_forces(between_subtopics.induced_subgraph(parts.tolist()))
        centres[parts] = pack_discs(forces, radii[parts] + _SUBTOPIC_GAP)
        reach = np.hypot(*centres[parts].T) + radii[parts]
        topic_radii.append(reach.max() * 1.03 + 2 * _SUBTOPIC_GAP)
    forces = _by_forces(_contracted(between_subtopics, topic_of))
    centres += pack_discs(forces, np.array(topic_radii), _PAGE_ASPECT)[topic_of]
    # Among hundreds of discs, a few still overlap.
    xy = separate_points(xy + centres[subtopic], 0.8, rounds=8)
    return Places(xy, topic_of[subtopic], subtopic)


def _by_forces(graph: igraph.Graph) -> Floats:
    weights = np.sqrt(graph.es["weight"]).tolist() if graph.ecount() else None
    return np.array(graph.layout_fruchterman_reingold(weights=weights, niter=200).coords)


def _contracted(graph: igraph.Graph, labels: Ints) -> igraph.Graph:
    contracted = graph.copy()
    contracted.contract_vertices(labels.tolist())
    return contracted.simplify(combine_edges="sum")
