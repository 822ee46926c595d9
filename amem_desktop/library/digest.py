"""What is worth a look today: facts that changed, and older notes that bear on recent ones."""

from amem_desktop.library.records import ChangedFact, Digest, Reminder
from amem_desktop.notes.facts import fact_store
from amem_desktop.notes.operations import briefs_of
from amem_desktop.sources import turn_store
from amem_desktop.text.wall_clock import DAY
from amem_desktop.vault.storage.session import Session

_CHANGES, _REMINDERS = 4, 4
# The week is the last one in which anything was said, so an archive that has rested has one too.
_REMINDING = f"""
    WITH notes AS MATERIALIZED (
        SELECT id, epoch, max(epoch) OVER () - epoch AS age FROM live_notes
        WHERE section = '' AND epoch <= epoch(now()) + {DAY}),
    pairs AS (
        SELECT source AS one, target AS other,
            strength + (origin != 'similarity')::INT AS weight
        FROM link_versions WHERE valid_to IS NULL AND NOT removed)
    SELECT older.id, recent.id
    FROM (FROM pairs UNION ALL SELECT other, one, weight FROM pairs)
        JOIN notes older ON older.id = one JOIN notes recent ON recent.id = other
    WHERE recent.age <= {7 * DAY} AND older.age >= {21 * DAY}
    ORDER BY weight DESC, older.id LIMIT 50"""


def read(session: Session) -> Digest:
    return Digest(_changes(session), _reminders(session))


def _changes(session: Session) -> tuple[ChangedFact, ...]:
    pairs = session.rows(
        "SELECT replaces[1], id FROM notes_and_facts WHERE len(replaces) > 0 "
        f"AND {fact_store.STILL_HOLDS} AND {fact_store.NOT_OF_AN_ARCHIVED_NOTE} "
        f"ORDER BY epoch DESC NULLS LAST, id DESC LIMIT {_CHANGES}"
    )
    facts = {each.id: each for each in fact_store.get(session, (i for pair in pairs for i in pair))}
    titles = turn_store.conversation_titles(session, (f.source.turn_id for f in facts.values()))
    return tuple(
        ChangedFact(facts[old], facts[new], titles.get(facts[new].source.turn_id, ""))
        for old, new in pairs
        if old in facts and new in facts
    )


def _reminders(session: Session) -> tuple[Reminder, ...]:
    """Each recent note brings one older note before any brings a second."""
    recent_of: dict[int, int] = {}
    pairs = session.rows(_REMINDING)
    for may_repeat in (False, True):
        for older, recent in pairs:
            if len(recent_of) < _REMINDERS and (may_repeat or recent not in recent_of.values()):
                recent_of.setdefault(older, recent)
    briefs = briefs_of(session, [*recent_of, *recent_of.values()])
    return tuple(Reminder(briefs[older], briefs[recent]) for older, recent in recent_of.items())
