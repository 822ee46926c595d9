"""All that a change can alter, read straight from the store, to compare before and after."""

from amem_desktop.store import links, notes


def vault_state(engine):
    with engine._core.database.read() as session:
        current = notes.get(session, range(notes.next_id(session)))
        return {
            "turns": session.column("SELECT id FROM live_turns ORDER BY id"),
            "notes": dict(sorted(current.items())),
            "links": {(k.source, k.target): k for k in links.touching(session, current)},
        }
