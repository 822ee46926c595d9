"""The integrity check: every rule that the schema cannot enforce itself."""

from amem_desktop.engine.records import Problem
from amem_desktop.notes.note_store import CURRENT_NOTES
from amem_desktop.search.reranking.score_store import OF_A_QUESTION
from amem_desktop.vault import job_queue
from amem_desktop.vault.storage.session import Session

_SEQS = "(SELECT seq FROM changes)"
_QUERIES = "(SELECT id FROM queries)"
_HAS_VECTOR = "text_key IN (SELECT text_key FROM vectors WHERE part = 0 AND space = $space)"
_STRAY_PLACES = "FROM places WHERE note_id NOT IN (SELECT id FROM note_versions)"


def _history_rules(noun: str) -> dict[str, str]:
    table = f"{noun}_versions"
    return {
        f"{noun} versions that overlap": f"""
            FROM (SELECT *, lead(valid_from) OVER (PARTITION BY id ORDER BY valid_from) AS next
                  FROM {table})
            WHERE valid_to <= valid_from OR next < coalesce(valid_to, next + 1)""",
        f"{noun} versions without their change": f"""
            FROM {table} WHERE valid_from NOT IN {_SEQS} OR valid_to NOT IN {_SEQS}""",
    }


_RULES = {
    **_history_rules("turn"),
    **_history_rules("note"),
    **_history_rules("link"),
    **_history_rules("episode"),
    "episodes lost from their history": """
        FROM episode_versions WHERE id NOT IN (SELECT id FROM episodes)""",
    "turns without their conversation": """
        FROM turns WHERE conversation_id NOT IN (SELECT id FROM conversations)""",
    "conversations without their source": """
        FROM conversations WHERE source NOT IN (SELECT id FROM sources)""",
    "turns missing from the history": "FROM turns WHERE id NOT IN (SELECT id FROM turn_versions)",
    "turns lost from the transcript": "FROM turn_versions WHERE id NOT IN (SELECT id FROM turns)",
    "turn ids used twice in one conversation": """
        FROM (SELECT 1 FROM live_turns GROUP BY conversation_id, source_id HAVING count(*) > 1)""",
    "notes whose source turn is missing": """
        FROM (SELECT unnest(turn_ids) AS turn_id FROM live_notes)
        WHERE turn_id NOT IN (SELECT id FROM live_turns)""",
    "empty notes": "FROM live_notes WHERE content = ''",
    "links to a missing note or to their own": f"""
        FROM link_versions WHERE valid_to IS NULL AND (
            source = target OR source NOT IN {CURRENT_NOTES} OR target NOT IN {CURRENT_NOTES})""",
    "changes without their model call": """
        FROM changes WHERE call_id IS NOT NULL AND call_id NOT IN (SELECT id FROM model_calls)""",
    **{
        f"{table} without their question": f"FROM {table} WHERE query_id NOT IN {_QUERIES}"
        for table in OF_A_QUESTION
    },
    "places without their note": _STRAY_PLACES,
    "jobs for a missing turn or note": f"FROM jobs WHERE {job_queue.NEEDLESS}",
    "turns with no vector and no job to make one": f"""
        FROM live_turns WHERE NOT {_HAS_VECTOR}
            AND id NOT IN (SELECT subject FROM jobs WHERE kind IN ('draft', 'vector'))""",
    "notes with a stale vector and no job to renew it": f"""
        FROM live_notes WHERE NOT {_HAS_VECTOR} AND text_key NOT IN {job_queue.AWAITED_TEXTS}
            AND id NOT IN (SELECT subject FROM jobs WHERE kind IN ('embed', 'link'))""",
}


def find_problems(session: Session, space: str) -> list[Problem]:
    problems = []
    for what, rows in _RULES.items():
        parameters = [space] * rows.count("$space")
        if count := session.value(f"SELECT count(*) {rows.replace('$space', '?')}", *parameters):
            problems.append(Problem(what, count))
    return problems


def read_everything(session: Session) -> None:
    """DuckDB tests a block's checksum only when it reads it."""
    for table in session.tables():
        session.rows(f"SELECT bit_xor(hash(COLUMNS(*))) FROM {table}")


def repair(session: Session, space: str) -> None:
    """Only what follows from the rest. No turn, note, link or episode is touched."""
    for table in OF_A_QUESTION:
        session.run(f"DELETE FROM {table} WHERE query_id NOT IN {_QUERIES}")
    session.run(f"DELETE {_STRAY_PLACES}")
    session.run(
        "UPDATE changes SET call_id = NULL WHERE call_id NOT IN (SELECT id FROM model_calls)"
    )
    job_queue.drop_needless(session)
    job_queue.add_reembedding(session, space)
