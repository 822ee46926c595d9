"""All notes and links at once, as columns."""

from dataclasses import dataclass, replace

import numpy as np

from amem_desktop.arrays import Floats, Ints, positions_in
from amem_desktop.maps import place_store, topic_store
from amem_desktop.maps.algorithms.terms import NoteText
from amem_desktop.maps.records import Facet, FacetKind, Graph, Level, Places, View
from amem_desktop.notes.records import LinkOrigin, Relation
from amem_desktop.search.corpus_store import HAS_OFFSET
from amem_desktop.sources import source_store
from amem_desktop.vault import history
from amem_desktop.vault.storage.session import Session, id_list

CHARACTERS_NAMED_BY = 400
# Each gives the `id` of a note and a `name`, from the notes in `shown`.
_FACETS = {
    FacetKind.TAG: "SELECT id, unnest(tags) AS name FROM shown",
    # The main speaker comes last, and so gives the note its colour.
    FacetKind.SPEAKER: (
        "SELECT n.id, coalesce(t.speaker, nullif(n.speaker, ''), 'You') AS name "
        "FROM (SELECT id, speaker, place, unnest(if(len(turn_ids) = 0, [0], turn_ids)) AS turn_id "
        "FROM (SELECT *, row_number() OVER () AS place FROM shown)) n "
        "LEFT JOIN turns t ON t.id = turn_id "
        "GROUP BY place, n.id, name, n.speaker ORDER BY place, name = n.speaker, name"
    ),
    FacetKind.SOURCE: (
        "SELECT n.id, coalesce(label, 'Written here') AS name FROM shown n "
        "LEFT JOIN turns t ON t.id = n.turn_ids[1] "
        "LEFT JOIN conversations c ON c.id = t.conversation_id "
        f"LEFT JOIN {source_store.LABELS} s ON s.id = c.source"
    ),
    FacetKind.TYPE: "SELECT id, memory_type AS name FROM shown",
}


@dataclass(frozen=True)
class Edges:
    ends: Ints  # positions in the ids that were asked for
    origin: Ints
    relation: Ints
    weight: Floats


def load(session: Session, view: View, at: int | None = None) -> Graph:
    """A map shows a note once the graph has given it a topic."""
    saved = place_store.load(session, View.GRAPH)
    ids, where = saved.ids, saved.places
    if view is not View.GRAPH:
        of_map = place_store.load(session, view)
        positions = positions_in(of_map.ids, ids)
        both = positions >= 0
        ids, where = ids[both], replace(where[both], xy=of_map.places.xy[positions[both]])
    names = {level: topic_store.names(session, level) for level in Level}
    return placed_at(session, view, ids, where, names, at)


def placed_at(
    session: Session,
    view: View,
    placed_ids: Ints,
    where: Places,
    names: dict[Level, dict[int, str]],
    at: int | None = None,
) -> Graph:
    """The graph of those of `placed_ids`, which ascend, that are or were live."""
    shown = f"WITH shown AS (FROM note_versions WHERE {history.current_at(at)} AND NOT archived)"
    notes = session.table(
        f"{shown} SELECT id, state = 'refined' AS refined, epoch, {HAS_OFFSET} "
        "FROM shown ORDER BY id"
    )
    positions = positions_in(placed_ids, notes["id"].to_numpy())
    placed = positions >= 0
    ids = placed_ids[positions[placed]]
    found = edges(session, ids, at)
    return Graph(
        view=view,
        ids=ids,
        places=where[positions[placed]],
        refined=notes["refined"].to_numpy()[placed],
        epoch=notes["epoch"].to_numpy()[placed],
        has_offset=notes["has_offset"].to_numpy()[placed],
        facets={kind: _facet(session, f"{shown} {sql}", ids) for kind, sql in _FACETS.items()},
        edges=found.ends,
        edge_origin=found.origin,
        edge_relation=found.relation,
        topic_names=names[Level.TOPIC],
        subtopic_names=names[Level.SUBTOPIC],
    )


def _facet(session: Session, sql: str, ids: Ints) -> Facet:
    table = session.table(sql)
    positions = positions_in(ids, table["id"].to_numpy())
    encoded = table["name"].combine_chunks().dictionary_encode()
    names, codes = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()[positions >= 0]
    counts = np.bincount(codes, minlength=len(names)).tolist()
    order = sorted(range(len(names)), key=lambda code: (-counts[code], names[code]))
    used = tuple(names[code] for code in order if counts[code])
    return Facet(used, positions[positions >= 0], np.argsort(order)[codes])


def edges(session: Session, ids: Ints, at: int | None = None) -> Edges:
    """The links among these notes, heaviest first: a stated relation outweighs similarity."""
    table = session.table(
        "SELECT source, target, list_position(?, origin) - 1 AS origin_code, "
        "list_position(?, relation) - 1 AS relation_code, "
        "greatest(strength, 0.1) + (origin != 'similarity')::INT AS weight "
        f"FROM link_versions WHERE {history.current_at(at)} AND NOT removed "
        "ORDER BY weight DESC, id",
        [origin.value for origin in LinkOrigin],
        [relation.value for relation in Relation],
    )
    source, target, origin, relation, weight = (column.to_numpy() for column in table.columns)
    linked = np.column_stack([source, target])
    # Ids are dense, and a table of them is several times quicker than a search for each end.
    ends = positions_in(ids, np.arange(linked.max(initial=0) + 1))[linked]
    kept = (ends >= 0).all(axis=1)
    return Edges(ends[kept], origin[kept], relation[kept], weight[kept])


def naming_texts(session: Session, ids: Ints) -> dict[int, NoteText]:
    chosen = "(state = 'refined' OR list_contains(locked, 'keywords'))"
    rows = session.rows(
        f"SELECT id, left(content, {CHARACTERS_NAMED_BY}) || chr(10) || context, "
        f"if({chosen}, keywords || tags, tags), [given_title] || if({chosen}, [], keywords) "
        f"FROM live_notes WHERE id IN {id_list(ids)}"
    )
    return {note_id: NoteText(*parts) for note_id, *parts in rows}


def refined_ids(session: Session) -> Ints:
    table = session.table("SELECT id FROM live_notes WHERE state = 'refined' ORDER BY id")
    return table["id"].to_numpy()


def raw_texts(session: Session, ids: Ints) -> dict[int, str]:
    """The text of each note's first turn, or its own if it was typed."""
    return dict(
        session.rows(
            "SELECT n.id, coalesce(t.text, n.content) FROM live_notes n "
            f"LEFT JOIN turns t ON t.id = n.turn_ids[1] WHERE n.id IN {id_list(ids)}"
        )
    )


def frequent_speakers(session: Session) -> list[str]:
    return session.column(
        "SELECT speaker FROM live_notes GROUP BY ALL ORDER BY count(*) DESC LIMIT 40"
    )
