"""Episodes in an erasure: those read from the same log as erased turns, and advice from them."""

from collections.abc import Collection
from dataclasses import replace

import msgspec

from amem_desktop.episodes.records import Step
from amem_desktop.erasure.erased_words import ErasedWords
from amem_desktop.sources.tombstones import SHORTEST_UNIQUE_ID
from amem_desktop.text.record_texts import texts_in
from amem_desktop.vault.storage.session import Session

# A shorter prompt, such as "run the tests", may as well be another log's.
_SHORTEST_UNIQUE_PROMPT = 20


def made_from(session: Session, turn_ids: Collection[int]) -> set[int]:
    """The episodes that one of these turns began, or in whose course it was said."""
    if not turn_ids:
        return set()
    session.name_ids("chosen", turn_ids)
    return set(
        session.column(
            rf"""
            WITH gone AS MATERIALIZED (
                SELECT source_id, key, source, trim(left(text, 2000), e' \n\t') AS text,
                    text_key NOT IN (SELECT text_key FROM turns WHERE id NOT IN (FROM chosen))
                        AS is_unique,
                    c.id NOT IN (SELECT conversation_id FROM turns WHERE id NOT IN (FROM chosen))
                        AS is_whole
                FROM turns t JOIN conversations c ON c.id = conversation_id
                WHERE t.id IN (FROM chosen)
            ), stored AS MATERIALIZED (
                SELECT id, source_id ->> '$' AS name, i.source,
                    trim(left(task, 2000), e' \n\t') AS task,
                    string_split(task, chr(10)) || regexp_extract_all(
                        array_to_string(json_extract_string(steps, '$[*].observation'), chr(10)),
                        '\nUser: (.*)', 1) AS prompts
                FROM episodes LEFT JOIN imported_episodes i ON episode_id = id
            )
            SELECT id FROM stored JOIN gone ON name = source_id
                WHERE length(name) >= {SHORTEST_UNIQUE_ID}
            UNION SELECT id FROM stored JOIN gone ON task = text
                WHERE name = source_id OR (is_unique AND stored.source = gone.source)
            UNION SELECT id FROM stored JOIN gone
                ON regexp_replace(name, ':\d+$', '') = regexp_replace(key, '^[^:]*:', '')
                WHERE is_whole AND contains(name, ':')
                    AND (length(name) >= {SHORTEST_UNIQUE_ID} OR stored.source = gone.source)
            UNION SELECT id FROM (SELECT id, unnest(prompts) AS line FROM stored)
                JOIN gone ON line = split_part(text, chr(10), 1)
                WHERE is_unique AND length(line) >= {_SHORTEST_UNIQUE_PROMPT}"""
        )
    )


def advised_by(session: Session, numbers: Collection[int], words: ErasedWords) -> set[int]:
    """The other episodes whose strategies came from these, or have a chosen phrase."""
    session.name_ids("gone_episodes", numbers)
    others = "FROM episodes WHERE id NOT IN (FROM gone_episodes)"
    sourced = session.column(
        "SELECT id FROM (SELECT id, unnest(json_extract(steps, '$[*].advice.sources[*].number')"
        f"::BIGINT[]) AS source {others}) WHERE source IN (FROM gone_episodes)"
    )
    worded = (
        number
        for number, steps in session.batches(f"SELECT id, steps {others}", size=16)
        for step in msgspec.json.decode(steps, type=list[Step])
        if any(map(words.named.found_in, texts_in((step.strategy, step.advice, step.plain_action))))
    )
    return {*sourced, *(worded if words.phrases else ())}


def remove(session: Session, numbers: Collection[int], advised: Collection[int]) -> None:
    """The advised ones stay, without their strategies."""
    session.name_ids("gone_episodes", numbers)
    for table, column in (
        ("episodes", "id"),
        ("episode_versions", "id"),
        ("imported_episodes", "episode_id"),
    ):
        session.run(f"DELETE FROM {table} WHERE {column} IN (FROM gone_episodes)")
    for number in advised:
        stored = session.value("SELECT steps FROM episodes WHERE id = ?", number)
        steps = [
            replace(step, strategy="", advice=None, plain_action=None)
            for step in msgspec.json.decode(stored, type=list[Step])
        ]
        session.run(
            "UPDATE episodes SET steps = ?, advised = 0, changed = 0 WHERE id = ?",
            msgspec.json.encode(steps).decode(),
            number,
        )
