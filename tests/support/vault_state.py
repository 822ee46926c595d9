"""All that a change can alter, read straight from the store, to compare before and after."""

from amem_desktop.notes import link_store, note_store


def vault_state(engine):
    with engine._vault.read() as session:
        current = note_store.get(session, range(note_store.next_id(session)))
        return {
            "turns": session.column("SELECT id FROM live_turns ORDER BY id"),
            "notes": dict(sorted(current.items())),
            "links": {(k.source, k.target): k for k in link_store.touching(session, current)},
        }
