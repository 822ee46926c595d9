"""The links that a new draft gets: to similar notes, and those that its author wrote."""

from amem_desktop.arrays import Vectors
from amem_desktop.notes import link_store, note_store
from amem_desktop.notes.indexes.nearest import nearest_rows
from amem_desktop.notes.indexes.note_vectors import Match
from amem_desktop.notes.records import Link, LinkOrigin, Note, Relation
from amem_desktop.sources import wikilink_store
from amem_desktop.vault.storage.session import Session

LINKS_A_DRAFT = 3
LEAST_LINK_COSINE = 0.4
_WIKILINK_REASON = "A wikilink in the imported note."


def written_links(session: Session, drafted: dict[int, int]) -> list[Link]:
    """The wikilinks that these drafts complete. They are given by their conversations."""
    pairs = wikilink_store.touching(session, drafted)
    note_of = (
        wikilink_store.latest_notes(session, {end for pair in pairs for end in pair}) | drafted
    )
    return [
        Link(
            note_of[source], note_of[target], Relation.SAME_TOPIC, LinkOrigin.USER, _WIKILINK_REASON
        )
        for source, target in pairs
        if source in note_of and target in note_of and note_of[source] != note_of[target]
    ]


def batch_links(drafts: list[Note], vectors: Vectors, stored: list[list[Match]]) -> list[Link]:
    """Link each draft to its nearest notes, among the stored ones and its own batch."""
    rows, cosines = nearest_rows(vectors, vectors, LINKS_A_DRAFT + 1)
    new_links = []
    for i, draft in enumerate(drafts):
        pairs = zip(rows[i].tolist(), cosines[i].tolist(), strict=True)
        in_batch = [Match(drafts[row].id, cosine) for row, cosine in pairs]
        new_links += similarity_links(draft.id, stored[i] + in_batch)
    return new_links


def similarity_links(note_id: int, matches: list[Match]) -> list[Link]:
    others = sorted((m for m in matches if m.id != note_id), key=lambda match: -match.cosine)
    return [
        Link(note_id, match.id, Relation.SIMILAR, LinkOrigin.SIMILARITY, strength=match.cosine)
        for match in others[:LINKS_A_DRAFT]
        if match.cosine >= LEAST_LINK_COSINE
    ]


def still_live(session: Session, matches: list[list[Match]]) -> list[list[Match]]:
    live = note_store.live(session, {match.id for of_note in matches for match in of_note})
    return [[match for match in of_note if match.id in live] for of_note in matches]


def unlinked(session: Session, note_id: int, matches: list[Match]) -> list[Match]:
    linked = {link.other(note_id) for link in link_store.touching(session, [note_id])}
    return [match for match in matches if match.id not in linked]
