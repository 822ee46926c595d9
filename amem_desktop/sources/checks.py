"""The integrity check's rules for conversations and turns."""

from amem_desktop.vault.integrity import Rule, history_rules

RULES = (
    *history_rules("turn"),
    *history_rules("conversation"),
    Rule(
        "titles and pins without their conversation",
        "FROM conversation_versions WHERE id NOT IN (SELECT id FROM conversations)",
    ),
    Rule(
        "turns without their conversation",
        "FROM turns WHERE conversation_id NOT IN (SELECT id FROM conversations)",
    ),
    Rule(
        "conversations without their source",
        "FROM conversations WHERE source NOT IN (SELECT id FROM sources)",
    ),
    Rule(
        "attachments without their turn",
        "FROM attachments WHERE turn_id NOT IN (SELECT id FROM turns)",
    ),
    Rule(
        "turns missing from the history",
        "FROM turns WHERE id NOT IN (SELECT id FROM turn_versions)",
    ),
    Rule(
        "turns lost from the transcript",
        "FROM turn_versions WHERE id NOT IN (SELECT id FROM turns)",
    ),
    Rule(
        "turn ids used twice in one conversation",
        "FROM (SELECT 1 FROM live_turns GROUP BY conversation_id, source_id HAVING count(*) > 1)",
    ),
)
