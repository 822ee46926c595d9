"""What the formats with one JSON record for each conversation have in common."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.common.fields import as_id, as_list, as_object, as_text
from amem_desktop.sources.formats.common.roles import speaker_for
from amem_desktop.sources.formats.common.shapes import Shape
from amem_desktop.sources.formats.common.times import iso_time
from amem_desktop.sources.formats.log_format import LogItem
from amem_desktop.sources.records import LoggedConversation, LoggedFile, LoggedTurn, Skipped
from amem_desktop.text.strings import clean_text, one_line

NO_VISIBLE_TEXT = "it has no visible message with text"


def objects_in(document: Document, shape: Shape) -> Iterator[tuple[dict[str, Any], str] | Skipped]:
    """Each record's fields and place."""
    for record in document.records(shape):
        if isinstance(record, Skipped):
            yield record
        else:
            # Files that were joined into one make a list on each line.
            for value in as_list(record.value) or [record.value]:
                yield as_object(value), record.where


def read_each(
    document: Document, shape: Shape, read_one: Callable[[dict[str, Any], str], Iterable[LogItem]]
) -> Iterator[LogItem]:
    for item in objects_in(document, shape):
        yield from [item] if isinstance(item, Skipped) else read_one(*item)


def titled(where: str, title: str) -> str:
    return f"{where} (“{one_line(clean_text(title), 60)}”)" if title.strip() else where


def conversation_or_skip(
    format_name: str,
    identity: object,
    title: str,
    turns: Iterable[LoggedTurn | None],
    where: str,
    account: str = "",
) -> LoggedConversation | Skipped:
    if not (kept := tuple(turn for turn in turns if turn and (turn.text.strip() or turn.files))):
        return Skipped(titled(where, title), NO_VISIBLE_TEXT)
    key = as_id(identity)
    return LoggedConversation(
        format_name, key and f"{format_name}:{key}", title.strip(), kept, account=account
    )


def turn_by(role: str, identity: object, text: str, time: object = None) -> LoggedTurn:
    """A turn of the user or the assistant, from fields whose types cannot be trusted."""
    return LoggedTurn(as_id(identity), speaker_for(role), text.strip(), iso_time(time), role)


def files_among(items: object, *keys: str) -> tuple[LoggedFile, ...]:
    """From a list of objects that have a file's path under one of these keys."""
    paths = (as_text(as_object(item).get(key)) for item in as_list(items) for key in keys)
    return tuple(LoggedFile(path) for path in paths if path and "://" not in path)
