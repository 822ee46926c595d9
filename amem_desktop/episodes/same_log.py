"""Deciding whether an episode was read from the same log as some turns.

An agent's log can be imported both as a conversation and as episodes, so hiding or erasing the one
must reach the other. Stored turns are compared in SQL. Of erased turns only salted digests are
left, so an import makes the same comparisons on those.
"""

import hashlib
from collections.abc import Collection, Iterator

from amem_desktop.episodes import episode_store
from amem_desktop.episodes.records import Episode
from amem_desktop.sources.tombstones import SHORTEST_UNIQUE_ID, Marker
from amem_desktop.vault.storage.session import Session

# A shorter prompt, such as "run the tests", may as well be another log's.
_SHORTEST_UNIQUE_PROMPT = 20
_WITHHELD = "conversation_id IN (FROM withheld)"
_ARCHIVED = """t.id IN (
    SELECT unnest(turn_ids) FROM note_versions WHERE valid_to IS NULL AND archived
    EXCEPT SELECT unnest(turn_ids) FROM live_notes)"""


def hidden(session: Session) -> set[int]:
    """The imported episodes that are not shared, or match a hidden conversation or archived turn.
    In doubt an episode is hidden."""
    matching = _matching(
        f"{_WITHHELD} OR {_ARCHIVED}", whole=_WITHHELD, unique="true", in_doubt=True
    )
    return set(
        session.column(
            "SELECT id FROM live_episodes JOIN imported_episodes ON episode_id = id "
            f"WHERE NOT shared OR id IN ({matching})"
        )
    )


def made_from(session: Session, turn_ids: Collection[int]) -> set[int]:
    """The episodes that one of these turns began, or during which it was said.
    In doubt an episode is left out, since these are erased."""
    if not turn_ids:
        return set()
    session.name_ids("chosen", turn_ids)
    others = "FROM turns WHERE id NOT IN (FROM chosen)"
    matching = _matching(
        "t.id IN (FROM chosen)",
        whole=f"conversation_id NOT IN (SELECT conversation_id {others})",
        unique=f"text_key NOT IN (SELECT text_key {others})",
        in_doubt=False,
    )
    return set(
        session.column(
            rf"""{matching} UNION SELECT id FROM (
                SELECT id, unnest(string_split(task, chr(10)) || regexp_extract_all(
                    array_to_string(json_extract_string(steps, '$[*].observation'), chr(10)),
                    '\nUser: (.*)', 1)) AS line FROM episodes
            ) JOIN said ON line = split_part(text, chr(10), 1)
            WHERE is_unique AND length(line) >= {_SHORTEST_UNIQUE_PROMPT}"""
        )
    )


def _matching(turns: str, *, whole: str, unique: str, in_doubt: bool) -> str:
    """SQL for the episodes that have a turn's id, its text as their task, or its log's name.
    The conditions choose the turns, and say whether a turn's whole conversation is among them and
    whether only they have its text."""
    compared = 200 if in_doubt else 2000  # characters
    return rf"""
        WITH said AS MATERIALIZED (
            SELECT source_id, key, source, trim(left(text, {compared}), e' \n\t') AS text,
                {unique} AS is_unique, {whole} AS is_whole
            FROM turns t JOIN conversations c ON c.id = conversation_id WHERE {turns}
        ), stored AS MATERIALIZED (
            SELECT id, source_id ->> '$' AS name, i.source,
                trim(left(task, {compared}), e' \n\t') AS task
            FROM episodes LEFT JOIN imported_episodes i ON episode_id = id
        )
        SELECT id FROM stored JOIN said ON name = source_id
            WHERE length(name) >= {SHORTEST_UNIQUE_ID}
        UNION SELECT id FROM stored JOIN said ON task = text
            WHERE name = source_id OR (is_unique AND stored.source = said.source)
        UNION SELECT id FROM stored JOIN said
            ON regexp_replace(name, ':\d+$', '') = regexp_replace(key, '^[^:]*:', '')
            WHERE is_whole AND contains(name, ':') AND ({in_doubt}
                OR length(name) >= {SHORTEST_UNIQUE_ID} OR stored.source = said.source)"""


def marks_left_by(session: Session, numbers: Collection[int], salt: str) -> Iterator[int]:
    marker = Marker(salt)
    for episode in episode_store.get_including_removed(session, numbers):
        yield marker.of_record(list(_digests(episode))[-1])
        if len(name := str(episode.id)) >= SHORTEST_UNIQUE_ID:
            yield marker.of_entry(name)


def marks_sought_for(episode: Episode, marker: Marker) -> list[int]:
    """Its log may have grown since it was erased, or may have been erased as a conversation."""
    marks, name = list(map(marker.of_record, _digests(episode))), str(episode.id)
    if len(name) >= SHORTEST_UNIQUE_ID:
        marks += marker.of_entry(name), marker.of_entry(name.rpartition(":")[0] or name)
    elif len(episode.task) >= _SHORTEST_UNIQUE_PROMPT:
        marks.append(marker.of_text(episode.task))
    return marks


def _digests(episode: Episode) -> Iterator[str]:
    """Of the episode up to each of its actions."""
    so_far = hashlib.sha256(repr((episode.id, episode.task, episode.start)).encode())
    for step in episode.steps:
        so_far.update(repr(step.action).encode())
        yield so_far.hexdigest()
        so_far.update(repr(step.observation).encode())
