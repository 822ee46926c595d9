"""The links that imported Markdown notes came with. They wait here until both ends are drafted."""

from collections.abc import Collection

import pyarrow as pa

from amem_desktop.vault.storage.session import Session, id_list


def add(session: Session, pairs: Collection[tuple[int, int]]) -> None:
    """Each pair is the conversation that links, and the one linked to."""
    if pairs:
        table = pa.table(
            dict(zip(("source", "target"), map(list, zip(*pairs, strict=True)), strict=True))
        )
        session.run_with(table, "INSERT INTO wikilinks FROM incoming EXCEPT FROM wikilinks")


def touching(session: Session, conversation_ids: Collection[int]) -> list[tuple[int, int]]:
    ids = id_list(conversation_ids)
    return session.rows(f"FROM wikilinks WHERE source IN {ids} OR target IN {ids} ORDER BY ALL")


def latest_notes(session: Session, conversation_ids: Collection[int]) -> dict[int, int]:
    """For each conversation that has one, the live note of its newest turn."""
    return dict(
        session.rows(
            "SELECT conversation_id, arg_max(n.id, t.id) FROM turns t JOIN "
            "(SELECT id, unnest(turn_ids) AS turn_id FROM live_notes) n ON turn_id = t.id "
            f"WHERE conversation_id IN {id_list(conversation_ids)} GROUP BY conversation_id"
        )
    )


def written_as_notes(session: Session, conversation_ids: Collection[int]) -> set[int]:
    """Those of the conversations that are Markdown notes, which never count as small talk."""
    ids = id_list(conversation_ids)
    return set(
        session.column(f"SELECT id FROM conversations WHERE format = 'markdown' AND id IN {ids}")
    )
