"""The integrity check's rules for saved layouts."""

from amem_desktop.vault.integrity import Rule

RULES = (
    Rule.repaired_by_deleting(
        "places without their note",
        "FROM places WHERE note_id NOT IN (SELECT id FROM note_versions)",
    ),
)
