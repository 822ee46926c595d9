"""The integrity check's rules for notes, links and vectors."""

from amem_desktop.notes.note_store import CURRENT_NOTES
from amem_desktop.vault import job_queue
from amem_desktop.vault.integrity import Rule, history_rules

_HAS_VECTOR = "text_key IN (SELECT text_key FROM vectors WHERE part = 0 AND space = $space)"

RULES = (
    *history_rules("note"),
    *history_rules("link"),
    Rule(
        "notes whose source turn is missing",
        """FROM (SELECT unnest(turn_ids) AS turn_id FROM live_notes)
        WHERE turn_id NOT IN (SELECT id FROM live_turns)""",
    ),
    Rule("empty notes", "FROM live_notes WHERE content = ''"),
    Rule(
        "links to a missing note or to their own",
        f"""FROM link_versions WHERE valid_to IS NULL AND (
            source = target OR source NOT IN {CURRENT_NOTES} OR target NOT IN {CURRENT_NOTES})""",
    ),
    Rule(
        "turns with no vector and no job to make one",
        f"""FROM live_turns WHERE NOT {_HAS_VECTOR}
            AND id NOT IN (SELECT subject FROM jobs WHERE kind IN ('draft', 'vector'))""",
    ),
    Rule(
        "notes with a stale vector and no job to renew it",
        f"""FROM notes_and_facts WHERE NOT {_HAS_VECTOR}
            AND text_key NOT IN {job_queue.AWAITED_TEXTS}
            AND id NOT IN (SELECT subject FROM jobs WHERE kind IN ('embed', 'link'))""",
    ),
)
