"""The text that people and programs gave the vault, in batches that are quick to scan."""

from collections.abc import Iterator, Sequence

from amem_desktop.vault.record_kinds import RecordKind
from amem_desktop.vault.storage.session import Session, batched_by_size


def since(session: Session, kinds: Sequence[RecordKind], seq: int) -> Iterator[str]:
    """Of every turn, version of a note and other record that came after that change."""
    later = f"valid_from > {int(seq)}"
    for query in (
        f"SELECT text FROM turns WHERE import_seq > {int(seq)}",
        *(
            f"SELECT {kind.text} FROM {kind.table} "
            f"WHERE id IN (SELECT id FROM {kind.versions} WHERE {later})"
            for kind in kinds
        ),
        # The content of any other note is that of its turn.
        "SELECT concat_ws(chr(10), given_title, content, context) FROM note_versions "
        f"WHERE {later} AND (len(turn_ids) = 0 "
        "OR valid_from IN (SELECT seq FROM changes WHERE kind IN ('create', 'edit')))",
    ):
        yield from joined(session, query)


def joined(session: Session, query: str) -> Iterator[str]:
    """The texts that the query selects. The session can run nothing else until all are read."""
    sized = ((text, len(text)) for (text,) in session.batches(query, size=64))
    return map("\n\n".join, batched_by_size(sized, 2_000_000))
