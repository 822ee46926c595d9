"""The transcript: conversations and their turns, which never change once stored."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import pyarrow as pa

from amem_desktop.sources.records import FILE_ROLE, LoggedConversation, LoggedTurn, Turn
from amem_desktop.text.keys import document_key
from amem_desktop.vault.storage.session import Session, batched_by_size, id_list

# Sorts a conversation's turns by their times if all have one, and otherwise as they were stored.
AS_SAID = "if(count(epoch) OVER () = count(*) OVER (), epoch, 0), coalesce(read_from, id), id"
TURN_SCHEMA = pa.schema(
    {
        "id": pa.int64(),
        "conversation_id": pa.int64(),
        "source_id": pa.string(),
        "speaker": pa.string(),
        "role": pa.string(),
        "time": pa.string(),
        "epoch": pa.float64(),
        "text": pa.string(),
        "text_key": pa.int64(),
    }
)


@dataclass(frozen=True)
class ConversationRow:
    id: int
    key: str
    title: str
    format: str
    source: int


def next_ids(session: Session) -> tuple[int, int]:
    """The next free conversation id and turn id."""
    [(conversation_id, turn_id)] = session.rows(
        "SELECT (SELECT coalesce(max(id), 0) + 1 FROM conversations), "
        "(SELECT coalesce(max(id), 0) + 1 FROM turns)"
    )
    return conversation_id, turn_id


def add(
    session: Session, conversations: list[ConversationRow], turns: pa.RecordBatchReader, seq: int
) -> None:
    if conversations:
        table = pa.Table.from_pylist([vars(conversation) for conversation in conversations])
        session.run_with(table, "INSERT INTO conversations BY NAME FROM incoming")
    session.run_with(
        turns, "INSERT INTO turns BY NAME SELECT *, ? AS import_seq FROM incoming", seq
    )
    session.run(
        "INSERT INTO turn_versions SELECT id, import_seq, NULL FROM turns WHERE import_seq = ?", seq
    )


def add_read_from(session: Session, turn_id: int, suffix: str, text: str, seq: int) -> None:
    """A turn with the same speaker and time, and what was read from one of that turn's files."""
    number = next_ids(session)[1]
    session.run(
        "INSERT INTO turns BY NAME SELECT $2 AS id, conversation_id, speaker, time, epoch, "
        "source_id || '/' || $3 AS source_id, $4 AS role, $5 AS text, $6 AS text_key, "
        "$7 AS import_seq, id AS read_from FROM turns WHERE id = $1",
        *(turn_id, number, suffix, FILE_ROLE, text, document_key((text,)), seq),
    )
    session.run("INSERT INTO turn_versions VALUES (?, ?, NULL)", number, seq)


def identities(
    session: Session, only_about: Sequence[LoggedConversation] | None = None
) -> Iterator[tuple[int, str, str, str, int, str, str | None]]:
    """Each live turn's conversation (id, key, title), source id, text key, speaker and time.

    With `only_about`, just the turns that have one of their ids, and each namesake's first turn.
    """
    among = (
        "true" if only_about is None else f"t.id IN {id_list(_sharing_ids(session, only_about))}"
    )
    return session.batches(
        "SELECT c.id, c.key, c.title, source_id, text_key, speaker, time "
        f"FROM live_turns t JOIN conversations c ON c.id = conversation_id WHERE {among} "
        "AND read_from IS NULL ORDER BY t.id"
    )


def _sharing_ids(session: Session, logged: Sequence[LoggedConversation]) -> list[int]:
    """A long id is unique, so it counts under any key: a resumed chat may have another."""
    return session.column(
        "WITH named AS (SELECT id FROM conversations WHERE key IN (SELECT unnest($1::VARCHAR[]))) "
        "SELECT id FROM turns "
        "WHERE split_part(source_id, '~', 1) IN (SELECT unnest($2::VARCHAR[])) "
        "AND (strlen(source_id) >= 16 OR conversation_id IN (FROM named)) UNION "
        "SELECT min(id) FROM live_turns WHERE conversation_id IN (FROM named) "
        "GROUP BY conversation_id",
        [key for each in logged for key in (each.key, *each.other_keys)],
        [(turn.id or "").partition("~")[0] for each in logged for turn in each.turns],
    )


def texts_by_source_id(session: Session, conversation_id: int) -> dict[str, str]:
    query = "SELECT source_id, text FROM live_turns WHERE conversation_id = ?"
    return dict(session.rows(query, conversation_id))


def get(session: Session, ids: Iterable[int]) -> dict[int, Turn]:
    rows = session.rows(  # a join would take twice as long as the two queries
        "SELECT id, conversation_id, source_id, speaker, role, time, text "
        f"FROM turns WHERE id IN {id_list(ids)}"
    )
    titles = _titles(session, {row[1] for row in rows})
    return {i: Turn(i, chat, titles[chat], *said) for i, chat, *said in sorted(rows)}


def _titles(session: Session, conversation_ids: Collection[int]) -> dict[int, str]:
    query = f"SELECT id, title FROM titled_conversations WHERE id IN {id_list(conversation_ids)}"
    return dict(session.rows(query)) if conversation_ids else {}


def live(session: Session, ids: Iterable[int]) -> list[int]:
    return session.column(
        f"SELECT id FROM turn_versions WHERE valid_to IS NULL AND id IN {id_list(ids)}"
    )


def in_order(session: Session, conversation_id: int) -> list[int]:
    """The ids of its live turns."""
    query = f"SELECT id FROM live_turns WHERE conversation_id = ? ORDER BY {AS_SAID}"
    return session.column(query, conversation_id)


def conversation_of(session: Session, turn_id: int) -> list[int]:
    """The same for this turn's conversation."""
    return in_order(
        session, session.value("SELECT conversation_id FROM turns WHERE id = ?", turn_id)
    )


def conversation_titles(session: Session, turn_ids: Iterable[int]) -> dict[int, str]:
    """By turn."""
    rows = session.rows(f"SELECT id, conversation_id FROM turns WHERE id IN {id_list(turn_ids)}")
    titles = _titles(session, {number for _, number in rows})
    return {turn_id: titles[number] for turn_id, number in rows}


def import_seqs(session: Session, ids: Iterable[int]) -> dict[int, int]:
    return dict(session.rows(f"SELECT id, import_seq FROM turns WHERE id IN {id_list(ids)}"))


def source_ids(session: Session, ids: Iterable[int]) -> dict[int, str]:
    return dict(session.rows(f"SELECT id, source_id FROM turns WHERE id IN {id_list(ids)}"))


def speakers(session: Session, conversation_ids: Iterable[int]) -> dict[int, list[str]]:
    return dict(
        session.rows(
            "SELECT conversation_id, list(DISTINCT speaker) FROM live_turns "
            f"WHERE conversation_id IN {id_list(conversation_ids)} GROUP BY conversation_id"
        )
    )


def summaries(session: Session) -> list[tuple[str, int, str | None, str | None]]:
    """Each conversation's title, its number of turns, and the times of its first and last."""
    return session.rows(
        "SELECT any_value(title), count(*), arg_min(time, epoch), arg_max(time, epoch) "
        "FROM live_turns JOIN conversations c ON c.id = conversation_id GROUP BY c.id ORDER BY c.id"
    )


def text_sample(session: Session) -> list[str]:
    """A sample of the texts of turns, and of notes that have no source turn."""
    return session.column(
        "FROM (SELECT left(text, 200) FROM live_turns UNION ALL SELECT left(content, 200) "
        "FROM live_notes WHERE len(turn_ids) = 0) USING SAMPLE reservoir(2000 ROWS) REPEATABLE (1)"
    )


def logged_conversations(session: Session) -> Iterator[LoggedConversation]:
    """The whole transcript in the order imported, a few conversations in memory at a time."""
    sizes: list[tuple[int, int]] = session.rows(
        "SELECT conversation_id, sum(strlen(text)) FROM turns GROUP BY 1 ORDER BY 1"
    )
    for ids in batched_by_size(sizes):
        among = f"IN {id_list(ids)}"
        stored = {
            row[0]: ConversationRow(*row)
            for row in session.rows(
                f"SELECT id, key, title, format, source FROM conversations WHERE id {among}"
            )
        }
        turns = session.rows(
            "SELECT conversation_id, id, source_id, speaker, text, time, role FROM live_turns "
            f"WHERE conversation_id {among} AND read_from IS NULL"
        )
        # Sorted here, since DuckDB would hold further copies of the text to sort it.
        for conversation_id, group in groupby(sorted(turns), key=lambda row: row[0]):
            about = stored[conversation_id]
            logged = tuple(LoggedTurn(*row[2:]) for row in group)
            yield LoggedConversation(about.format, about.key, about.title, logged)


def count(session: Session) -> int:
    """Without those that were read from files."""
    return int(
        session.value(
            "SELECT count(*) FROM turn_versions WHERE valid_to IS NULL "
            "AND id NOT IN (SELECT id FROM turns WHERE read_from NOT NULL)"
        )
    )
