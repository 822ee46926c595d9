"""What the rest of the app needs to count, check, share and erase episodes."""

from collections.abc import Callable
from dataclasses import replace

import msgspec

from amem_desktop.episodes import episode_store, same_log
from amem_desktop.episodes.records import Step
from amem_desktop.text.record_texts import texts_in
from amem_desktop.vault.integrity import Rule, history_rules
from amem_desktop.vault.record_kinds import Ids, RecordKind
from amem_desktop.vault.storage.session import Session, id_list


def _with_shorter_copies(session: Session, numbers: Ids) -> set[int]:
    """An episode whose log grew was stored again."""
    chosen = f"FROM episodes WHERE id IN {id_list(numbers)}"
    return set(
        session.column(
            f"SELECT id {chosen} OR (id NOT IN (SELECT id FROM live_episodes) "
            f"AND (source_id, digest) IN (SELECT source_id, digest {chosen}))"
        )
    )


def _advised_by(
    session: Session, numbers: Ids, has_words: Callable[[str], bool] | None
) -> set[int]:
    """The other episodes whose strategies came from these, or have the words."""
    session.name_ids("advisers", numbers)
    others = "FROM episodes WHERE id NOT IN (FROM advisers)"
    found = session.column(
        "SELECT id FROM (SELECT id, unnest(json_extract(steps, '$[*].advice.sources[*].number')"
        f"::BIGINT[]) AS source {others}) WHERE source IN (FROM advisers)"
    )
    if has_words:
        found += (
            number
            for number, steps in session.batches(f"SELECT id, steps {others}", size=16)
            for step in msgspec.json.decode(steps, type=list[Step])
            if any(map(has_words, texts_in((step.strategy, step.advice, step.plain_action))))
        )
    return set(found)


def _clear_strategies(session: Session, numbers: Ids) -> None:
    for number in numbers:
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


EPISODES = RecordKind(
    noun="episode",
    table="episodes",
    versions="episode_versions",
    live="live_episodes",
    imports="imported_episodes",
    text="array_to_string([task, start] || json_extract_string(steps, '$[*].action') "
    "|| json_extract_string(steps, '$[*].observation'), chr(10))",
    opening="task || ' ' || start",
    identity="source_id, digest, steps",
    label="source",
    purposes=("act", "advise"),
    rules=(
        *history_rules("episode"),
        Rule(
            "episodes lost from their history",
            "FROM episode_versions WHERE id NOT IN (SELECT id FROM episodes)",
        ),
    ),
    find=episode_store.find,
    hidden=same_log.hidden,
    with_copies=_with_shorter_copies,
    made_from=same_log.made_from,
    derived=_advised_by,
    clear_derived=_clear_strategies,
    tombstones=same_log.marks_left_by,
)
