"""The integrity check's rules for stored searches."""

from amem_desktop.search.reranking.score_store import OF_A_QUESTION
from amem_desktop.vault.integrity import Rule

RULES = tuple(
    Rule.repaired_by_deleting(
        f"{table} without their question",
        f"FROM {table} WHERE query_id NOT IN (SELECT id FROM queries)",
    )
    for table in OF_A_QUESTION
)
