"""Notes and links as GraphML, which Gephi, Cytoscape and networkx open."""

import re
from collections.abc import Iterable
from typing import IO

import numpy as np

from amem_desktop.arrays import positions_in
from amem_desktop.jobs.task import Task
from amem_desktop.maps.records import Graph
from amem_desktop.notes.records import Link, Note

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_GEPHI_UNITS = 30.0  # between neighbours, to suit Gephi's default node size


def write_graphml(
    file: IO[bytes], notes: list[Note], links: Iterable[Link], layout: Graph, task: Task
) -> None:
    import networkx as nx

    graph = nx.DiGraph()
    places = positions_in(layout.ids, np.array([note.id for note in notes], np.int64))
    for done, (note, place) in enumerate(zip(notes, places.tolist(), strict=True)):
        task.raise_if_cancelled()
        if done % 2000 == 0:
            task.report("Exporting", done, len(notes))
        graph.add_node(note.id, **_xml_safe(_described(note) | _placed(layout, place)))
    for link in links:
        if not link.removed and link.source in graph and link.target in graph:
            about = {
                "label": link.relation.value,
                "origin": link.origin.value,
                "reason": link.reason,
            }
            graph.add_edge(link.source, link.target, weight=link.strength, **_xml_safe({**about}))
    task.report("Writing")
    nx.write_graphml_xml(graph, file)


def _described(note: Note) -> dict[str, str | float]:
    return {
        "label": note.title,
        "content": note.content,
        "context": note.context,
        "keywords": ", ".join(note.keywords),
        "tags": ", ".join(note.tags),
        "speaker": note.speaker,
        "time": note.time or "",
        "type": note.memory_type.value,
        "state": note.state.value,
    }


def _placed(layout: Graph, position: int) -> dict[str, str | float]:
    if position < 0:
        return {}
    x, y = (layout.places.xy[position] * _GEPHI_UNITS).tolist()
    topic = layout.topic_names.get(int(layout.places.topic[position]), "")
    return {"topic": topic, "x": x, "y": -y}  # Gephi's y points up


def _xml_safe(attributes: dict[str, str | float]) -> dict[str, str | float]:
    return {
        name: _NOT_XML.sub("\ufffd", value) if isinstance(value, str) else value
        for name, value in attributes.items()
        if value != ""
    }
