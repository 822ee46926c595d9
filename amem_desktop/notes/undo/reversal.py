"""Taking a change back, where that means closing versions and opening old ones again.

An import may have made 100,000 notes, so this stays in SQL. Each function is given the change to
take back, `seq`, and the new change that does so, `now`.
"""

from amem_desktop.notes.facts.fact_store import IS_FACT, SOURCE_TURN
from amem_desktop.notes.note_store import CURRENT_NOTES
from amem_desktop.vault import history
from amem_desktop.vault.storage.session import Session, id_list

CITED = "coalesce(json_extract(citations, '$[*].turn_id')::BIGINT[], [])"
MERGES = """(
    SELECT seq, note_id AS heir, id AS part FROM changes JOIN note_versions ON valid_from = seq
    WHERE kind IN ('merge', 'workspace') AND id != note_id AND archived)"""
_LINK_VALUE = "id, source, target, relation, origin, reason, strength, removed"


def made_by(table: str) -> str:
    return (
        f"(SELECT id FROM {table} WHERE valid_from = $1 "
        f"EXCEPT SELECT id FROM {table} WHERE valid_to = $1)"
    )


def reopen(session: Session, table: str, condition: str, seq: int, now: int) -> None:
    """Make the versions that `seq` closed current again, unless another has taken their place."""
    session.run(
        f"INSERT INTO {table} SELECT * REPLACE ($2 AS valid_from, NULL AS valid_to) FROM {table} "
        f"WHERE valid_to = $1 AND id NOT IN (SELECT id FROM {table} WHERE valid_to IS NULL) "
        f"AND {condition}",
        seq,
        now,
    )


def imported_again(session: Session, seq: int) -> bool:
    """Whether any turn that the change removed has since come back through another import."""
    identity = (
        "SELECT c.key, source_id, text_key FROM turns t "
        "JOIN conversations c ON c.id = conversation_id WHERE t.id IN (SELECT id FROM turn_versions"
    )
    twins = f"{identity} WHERE valid_to = ?) INTERSECT {identity} WHERE valid_to IS NULL)"
    return bool(session.value(f"SELECT count(*) FROM ({twins})", seq))


def reverse_turns(session: Session, seq: int, now: int) -> None:
    session.run(
        "UPDATE turn_versions SET valid_to = $2 "
        f"WHERE valid_to IS NULL AND id IN {made_by('turn_versions')}",
        seq,
        now,
    )
    session.run(  # what was read from their files
        "UPDATE turn_versions SET valid_to = $1 WHERE valid_to IS NULL AND id IN (SELECT id "
        "FROM turns WHERE read_from IN (SELECT id FROM turn_versions WHERE valid_to = $1))",
        now,
    )
    reopen(session, "turn_versions", "true", seq, now)


def reverse_notes(session: Session, seq: int, now: int) -> None:
    """Remove the notes that the change made and those that lost all their turns with it, or for
    a fact its source, and bring back those that it removed."""
    without_sources = (
        f"(SELECT id FROM (SELECT id, unnest(turn_ids || {CITED}) AS turn_id FROM note_versions "
        "WHERE valid_to IS NULL) GROUP BY id "
        "HAVING bool_and(turn_id NOT IN (SELECT id FROM live_turns)) "
        f"UNION SELECT id FROM note_versions WHERE valid_to IS NULL AND {IS_FACT} "
        "AND NOT list_contains(locked, 'content') "
        f"AND {SOURCE_TURN} NOT IN (SELECT id FROM live_turns))"
    )
    session.run(
        "UPDATE note_versions SET valid_to = $2 "
        f"WHERE valid_to IS NULL AND (id IN {made_by('note_versions')} OR id IN {without_sources})",
        seq,
        now,
    )
    removed = (
        "id NOT IN (SELECT id FROM note_versions WHERE valid_from = $1) "
        "AND (len(turn_ids) = 0 OR turn_ids[1] IN (SELECT id FROM live_turns))"
    )
    reopen(session, "note_versions", removed, seq, now)


def reverse_links(session: Session, seq: int, now: int) -> None:
    """A link that has been changed again since is left as it is."""
    untouched = (
        f"SELECT {_LINK_VALUE} FROM link_versions WHERE valid_from = $1 "
        f"INTERSECT SELECT {_LINK_VALUE} FROM link_versions WHERE valid_to IS NULL"
    )
    session.run(
        "UPDATE link_versions SET valid_to = $2 "
        f"WHERE valid_to IS NULL AND id IN (SELECT id FROM ({untouched}))",
        seq,
        now,
    )
    joins_notes = f"source IN {CURRENT_NOTES} AND target IN {CURRENT_NOTES}"
    reopen(session, "link_versions", joins_notes, seq, now)
    session.run(
        f"UPDATE link_versions SET valid_to = ? WHERE valid_to IS NULL AND NOT ({joins_notes})", now
    )


def reverse_links_of(session: Session, seqs: list[int], now: int) -> None:
    """Put the links that these changes wrote last back to what they were before all of them."""
    theirs = f"valid_from IN {id_list(seqs)}"
    session.run(f"UPDATE link_versions SET valid_to = ? WHERE valid_to IS NULL AND {theirs}", now)
    session.run(
        "INSERT INTO link_versions SELECT * REPLACE ($1 AS valid_from, NULL AS valid_to) "
        f"FROM link_versions WHERE valid_to IN {id_list(seqs)} AND NOT {theirs} "
        "AND id IN (SELECT id FROM link_versions WHERE valid_to = $1) "
        "QUALIFY valid_from = max(valid_from) OVER (PARTITION BY id)",
        now,
    )


def with_removed_turns(session: Session) -> dict[int, list[int]]:
    """Notes, such as merged ones, that name a turn which is gone, each with those turns."""
    return dict(
        session.rows(
            "SELECT id, list(turn_id) FROM (SELECT id, unnest(turn_ids) AS turn_id "
            "FROM note_versions WHERE valid_to IS NULL) "
            "WHERE turn_id NOT IN (SELECT id FROM live_turns) GROUP BY id"
        )
    )


def citing_removed(session: Session, now: int) -> list[int]:
    """The model's entries that cite a turn which the change `now` removed."""
    return session.column(
        f"SELECT DISTINCT id FROM (SELECT id, unnest({CITED}) AS turn_id FROM note_versions "
        "WHERE (valid_to IS NULL OR valid_to = $1) AND citations IS NOT NULL AND NOT archived "
        "AND NOT list_contains(locked, 'content')) "
        "WHERE turn_id IN (SELECT id FROM turn_versions WHERE valid_to = $1)",
        now,
    )


def evolutions_by_removed_notes(session: Session, now: int) -> list[int]:
    """Evolutions of surviving notes whose cause the change `now` removed, newest first."""
    return session.column(
        f"SELECT seq FROM changes WHERE kind = 'evolve' AND note_id IN {CURRENT_NOTES} "
        "AND cause_note_id IN (SELECT id FROM note_versions WHERE valid_to = ?) "
        f"AND cause_note_id NOT IN {CURRENT_NOTES} ORDER BY seq DESC",
        now,
    )


def wrote_anything(session: Session, now: int) -> bool:
    return bool(session.rows("FROM topic_renames WHERE seq = ?", now)) or any(
        session.value(f"SELECT count(*) FROM {table} WHERE ? IN (valid_from, valid_to)", now)
        for table in history.version_tables(session)
    )
