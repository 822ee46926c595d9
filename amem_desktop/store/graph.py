"""All notes and links at once, as columns."""

from dataclasses import dataclass

import numpy as np

from amem_desktop.domain.graph import Floats, Graph, Ints, positions_in
from amem_desktop.domain.notes import LinkOrigin, Relation
from amem_desktop.store import places
from amem_desktop.store.session import Session, id_list

TOPIC_LEVEL, SUBTOPIC_LEVEL = 0, 1


@dataclass(frozen=True)
class Edges:
    ends: Ints  # positions in the ids that were asked for
    origin: Ints
    relation: Ints
    weight: Floats


def load(session: Session, view: str) -> Graph:
    saved = places.load(session, view)
    notes = session.table(
        "SELECT id, state = 'refined' AS refined, epoch FROM live_notes ORDER BY id"
    )
    positions = positions_in(saved.ids, notes["id"].to_numpy())
    placed = positions >= 0
    ids = saved.ids[positions[placed]]
    found = edges(session, ids)
    return Graph(
        ids=ids,
        places=saved.places[positions[placed]],
        refined=notes["refined"].to_numpy()[placed],
        epoch=notes["epoch"].to_numpy()[placed],
        edges=found.ends,
        edge_origin=found.origin,
        edge_relation=found.relation,
        topic_names=places.names(session, view, TOPIC_LEVEL),
        subtopic_names=places.names(session, view, SUBTOPIC_LEVEL),
    )


def edges(session: Session, ids: Ints) -> Edges:
    """The links among these notes, heaviest first: a stated relation outweighs similarity."""
    table = session.table(
        "SELECT source, target, list_position(?, origin) - 1 AS origin_code, "
        "list_position(?, relation) - 1 AS relation_code, "
        "greatest(strength, 0.1) + (origin != 'similarity')::INT AS weight "
        "FROM link_versions WHERE valid_to IS NULL AND NOT removed ORDER BY weight DESC, id",
        [origin.value for origin in LinkOrigin],
        [relation.value for relation in Relation],
    )
    source, target, origin, relation, weight = (column.to_numpy() for column in table.columns)
    ends = positions_in(ids, np.column_stack([source, target]))
    kept = (ends >= 0).all(axis=1)
    return Edges(ends[kept], origin[kept], relation[kept], weight[kept])


def naming_texts(session: Session, ids: Ints) -> dict[int, str]:
    return dict(
        session.rows(
            "SELECT id, array_to_string([left(content, 300)] || keywords || tags, '. ') "
            f"FROM live_notes WHERE id IN {id_list(ids)}"
        )
    )


def frequent_speakers(session: Session) -> list[str]:
    return session.column(
        "SELECT speaker FROM live_notes GROUP BY ALL ORDER BY count(*) DESC LIMIT 40"
    )
