"""Exports in which each chat is an object with a long list of `messages`."""

from collections.abc import Callable, Iterator
from typing import Any

from amem_desktop.domain.logs import LoggedTurn, Skipped
from amem_desktop.formats.json_chats import conversation_or_skip
from amem_desktop.formats.log_format import LogItem
from amem_desktop.formats.sources.document import Document
from amem_desktop.formats.sources.json_batches import stream_batches
from amem_desktop.formats.tally import Tally


def read_rooms(
    format_name: str,
    document: Document,
    id_and_title: Callable[[dict[str, Any]], tuple[object, str]],
    turn_of: Callable[[dict[str, Any]], LoggedTurn | None],
) -> Iterator[LogItem]:
    problems = Tally()
    number, has_turns = 1, False
    for batch in stream_batches(document.text(), "messages"):
        where = f"{document.name}, chat {number}"
        turns = []
        for message in batch.items:
            if isinstance(message, dict):
                turns.append(turn_of(message))
            else:
                problems.add(where, "one of its messages is not a JSON object")
        part = conversation_or_skip(format_name, *id_and_title(batch.owner), turns, where)
        has_turns |= not isinstance(part, Skipped)
        if not isinstance(part, Skipped) or (batch.is_last and not has_turns):
            yield part
        if batch.is_last:
            number, has_turns = number + 1, False
    yield from problems.report()
