"""Listing a vault's conversations."""

from amem_desktop.operations import Effect, operation
from amem_desktop.sources import source_store
from amem_desktop.sources.records import Conversation
from amem_desktop.vault.vault import Vault

# People and times are read from the turns, so they follow every import, undo and erasure.
_CONVERSATIONS = """
    WITH marked AS (
        SELECT id, conversation_id, speaker, time, epoch,
            id IN (SELECT id FROM turn_versions WHERE valid_to IS NULL) AS is_live
        FROM turns
    ), counted AS (
        FROM marked
        WHERE is_live OR ($1 AND conversation_id NOT IN (
            SELECT conversation_id FROM marked WHERE is_live))
    )
    SELECT id, title, source, people, first_time, last_time, turns, undone
    FROM conversations JOIN (
        SELECT conversation_id AS id, list(DISTINCT speaker) AS people,
            arg_min(time, epoch) AS first_time, arg_max(time, epoch) AS last_time,
            count(*) AS turns, NOT bool_or(is_live) AS undone
        FROM counted GROUP BY conversation_id) USING (id)
    ORDER BY id DESC"""


class Conversations:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault

    @operation(Effect.READS)
    def listed(self, with_undone: bool = False) -> list[Conversation]:
        """The conversations, most recently imported first."""
        with self._vault.read() as session:
            rows, labels = session.rows(_CONVERSATIONS, with_undone), source_store.labels(session)
        return [
            Conversation(number, title, labels[source], tuple(sorted(filter(None, people))), *rest)
            for number, title, source, people, *rest in rows
        ]
