"""The integrity check, which runs every feature's rules."""

from collections.abc import Sequence

from amem_desktop.engine.records import Problem
from amem_desktop.maps import checks as map_checks
from amem_desktop.notes import checks as note_checks
from amem_desktop.search import checks as search_checks
from amem_desktop.sources import checks as source_checks
from amem_desktop.vault import job_queue
from amem_desktop.vault.integrity import Rule
from amem_desktop.vault.record_kinds import RecordKind
from amem_desktop.vault.storage.session import Session

_CALL_IS_MISSING = "call_id IS NOT NULL AND call_id NOT IN (SELECT id FROM model_calls)"
_RULES = (
    *source_checks.RULES,
    *note_checks.RULES,
    *search_checks.RULES,
    *map_checks.RULES,
    Rule(
        "changes without their model call",
        f"FROM changes WHERE {_CALL_IS_MISSING}",
        f"UPDATE changes SET call_id = NULL WHERE {_CALL_IS_MISSING}",
    ),
    Rule("jobs for a missing turn or note", f"FROM jobs WHERE {job_queue.NEEDLESS}"),
)


def find_problems(session: Session, kinds: Sequence[RecordKind], space: str) -> list[Problem]:
    problems = []
    for rule in _rules(kinds):
        query = f"SELECT count(*) {rule.rows.replace('$space', '?')}"
        if count := session.value(query, *[space] * rule.rows.count("$space")):
            problems.append(Problem(rule.what, count))
    return problems


def read_everything(session: Session) -> None:
    """DuckDB tests a block's checksum only when it reads it."""
    for table in session.tables():
        session.rows(f"SELECT bit_xor(hash(COLUMNS(*))) FROM {table}")


def repair(session: Session, kinds: Sequence[RecordKind], space: str) -> None:
    """Only what can be rebuilt from the rest. Nothing that the user keeps is touched."""
    for rule in _rules(kinds):
        if rule.repair:
            session.run(rule.repair)
    job_queue.drop_needless(session)
    job_queue.add_reembedding(session, space)


def _rules(kinds: Sequence[RecordKind]) -> list[Rule]:
    return [*_RULES, *(rule for kind in kinds for rule in kind.rules)]
