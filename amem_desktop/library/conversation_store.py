"""Reading conversations, and storing what the user set for them."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from amem_desktop.library.records import Conversation, RelatedConversation
from amem_desktop.library.transcript import Transcript, positions_among
from amem_desktop.notes import note_store
from amem_desktop.search.corpus_store import HAS_OFFSET
from amem_desktop.sources import source_store
from amem_desktop.sources.turn_store import AS_SAID
from amem_desktop.text.wall_clock import on_wall_clock
from amem_desktop.vault import history
from amem_desktop.vault.storage.session import Session, id_list

_TABLE = "conversation_versions"
# People and times are read from the turns, so they follow every import, undo and erasure.
_CONVERSATIONS = """
    WITH marked AS (
        SELECT id, conversation_id, speaker, time, epoch,
            id IN (SELECT id FROM turn_versions WHERE valid_to IS NULL) AS is_live,
            coalesce(id <= last_turn_id, false) AS is_shared
        FROM turns LEFT JOIN shared USING (conversation_id)
    ), counted AS (
        FROM marked
        WHERE is_live OR ($1 AND conversation_id NOT IN (
            SELECT conversation_id FROM marked WHERE is_live))
    )
    SELECT id, title, source, people, first_time, last_time, turns, undone, pinned, shared_turns
    FROM titled_conversations JOIN (
        SELECT conversation_id AS id, list(DISTINCT speaker) AS people,
            arg_min(time, epoch) AS first_time, arg_max(time, epoch) AS last_time,
            count(*) AS turns, NOT bool_or(is_live) AS undone,
            count(*) FILTER (is_shared) AS shared_turns
        FROM counted GROUP BY conversation_id) USING (id)
    ORDER BY id DESC"""
_NOTES = """(
    SELECT n.id, turn_id, conversation_id
    FROM (SELECT id, turn_ids[1] AS turn_id FROM live_notes) n JOIN turns t ON t.id = turn_id)"""
_TOPICS = f"""
    SELECT conversation_id, coalesce(any_value(given_name), any_value(name))
    FROM {_NOTES} n JOIN places p ON p.note_id = n.id AND p.view = 'graph'
        JOIN topics t ON t.view = 'graph' AND t.level = 0 AND t.id = p.topic
    GROUP BY conversation_id, t.id
    QUALIFY row_number() OVER (PARTITION BY conversation_id ORDER BY count(*) DESC, t.id) <= 3
    ORDER BY count(*) DESC, t.id"""
_RELATED = f"""
    WITH notes AS MATERIALIZED {_NOTES}, own AS (SELECT id FROM notes WHERE conversation_id = $1),
    ends AS (
        SELECT if(source IN (FROM own), target, source) AS id,
            greatest(strength, 0.1) + (origin != 'similarity')::INT AS weight
        FROM link_versions WHERE valid_to IS NULL AND NOT removed
            AND (strength >= 0.45 OR origin != 'similarity')
            AND (source IN (FROM own)) != (target IN (FROM own)))
    SELECT c.id, any_value(title), arg_max(turn_id, weight), arg_max(notes.id, weight)
    FROM ends JOIN notes USING (id) JOIN titled_conversations c ON c.id = conversation_id
    GROUP BY c.id ORDER BY max(weight) + 0.2 * ln(count(*)) DESC, c.id LIMIT $2"""


def listed(session: Session, *, with_undone: bool) -> list[Conversation]:
    labels, topics = source_store.labels(session), defaultdict[int, list[str]](list)
    for number, name in session.rows(_TOPICS):
        topics[number] += [name] * bool(name)
    found = []
    for row in session.table(_CONVERSATIONS, with_undone).to_pylist():
        row["source"], row["people"] = (
            labels[row["source"]],
            tuple(sorted(filter(None, row["people"]))),
        )
        found.append(Conversation(**row, topics=tuple(topics[row["id"]])))
    return found


def related(session: Session, number: int, count: int) -> list[RelatedConversation]:
    """Those whose notes are linked most strongly to this one's."""
    rows = session.rows(_RELATED, number, count)
    notes = note_store.get(session, (note_id for *_, note_id in rows))
    return [RelatedConversation(i, title, turn, notes[note].title) for i, title, turn, note in rows]


def of_notes(session: Session, note_ids: Iterable[int]) -> list[int]:
    session.name_ids("chosen", note_ids)
    return session.column(
        f"SELECT DISTINCT conversation_id FROM {_NOTES} WHERE id IN (FROM chosen)"
    )


def titles(session: Session, numbers: Iterable[int]) -> dict[int, str]:
    query = f"SELECT id, title FROM titled_conversations WHERE id IN {id_list(numbers)}"
    return dict(session.rows(query))


def change(session: Session, numbers: list[int], seq: int, **values: str | bool) -> None:
    query = f"SELECT id, given_title, pinned FROM {_TABLE} WHERE valid_to IS NULL"
    current = {row["id"]: row for row in session.table(query).to_pylist()}
    rows = [
        {"id": i, "given_title": "", "pinned": False} | current.get(i, {}) | values for i in numbers
    ]
    history.supersede(session, _TABLE, pa.Table.from_pylist(rows), seq)


def reverse_change(session: Session, seq: int, now: int) -> None:
    """A title or a pin that has been changed again since is left as it is."""
    restored = session.table(
        f"""WITH changed AS (
            SELECT id, after.given_title AS new_title, after.pinned AS new_pin,
                coalesce(before.given_title, '') AS old_title,
                coalesce(before.pinned, false) AS old_pin
            FROM (FROM {_TABLE} WHERE valid_from = $1) after
                LEFT JOIN (FROM {_TABLE} WHERE valid_to = $1) before USING (id))
        SELECT id, if(given_title = new_title, old_title, given_title) AS given_title,
            if(pinned = new_pin, old_pin, pinned) AS pinned
        FROM changed JOIN (FROM {_TABLE} WHERE valid_to IS NULL) USING (id)""",
        seq,
    )
    history.supersede(session, _TABLE, restored, now)


def transcript(session: Session, number: int, title: str) -> Transcript:
    turns = session.table(
        "SELECT id, length(text) AS length, speaker, epoch, "
        "id IN (SELECT turn_id FROM attachments) AS has_files, "
        f"lower(coalesce(role, speaker)) = 'assistant' AS by_assistant, {HAS_OFFSET} "
        f"FROM live_turns WHERE conversation_id = ? ORDER BY {AS_SAID}",
        number,
    )
    ids, speakers = turns["id"].to_numpy(), turns["speaker"].combine_chunks().dictionary_encode()
    notes = session.table(f"SELECT id, turn_id FROM {_NOTES} WHERE conversation_id = ?", number)
    note_ids, starts = notes["id"].to_numpy(), positions_among(ids, notes["turn_id"].to_numpy())
    order = np.lexsort((note_ids, starts))[np.count_nonzero(starts < 0) :]
    return Transcript(
        number,
        title,
        session.value("SELECT format = 'markdown' FROM conversations WHERE id = ?", number),
        ids,
        turns["length"].to_numpy(),
        speakers.indices.to_numpy().astype(np.int64),
        turns["by_assistant"].to_numpy(),
        turns["has_files"].to_numpy(),
        on_wall_clock(turns["epoch"].to_numpy(), turns["has_offset"].to_numpy()),
        tuple(speakers.dictionary.to_pylist()),
        note_ids[order],
        starts[order],
    )
