"""Exports in which each chat is an object with a long list of `messages`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.json_batches import Batch, stream_batches
from amem_desktop.sources.formats.common.json_chats import conversation_or_skip
from amem_desktop.sources.formats.common.shapes import Shape
from amem_desktop.sources.formats.log_format import LogItem
from amem_desktop.sources.records import ACCOUNT_MARK, LoggedTurn, Skipped


@dataclass(frozen=True)
class Room:
    id: str | None
    title: str
    account: str


@dataclass(frozen=True)
class RoomReader:
    format_name: str
    export: Shape  # of all but the chats
    chat: Shape  # of all but its messages
    message: Shape
    turn_of: Callable[[dict[str, Any]], LoggedTurn | None]

    def read(self, document: Document, room_of: Callable[[Batch], Room]) -> Iterator[LogItem]:
        number, has_turns, room = 1, False, None
        for batch in stream_batches(document.text(), "messages"):
            if not isinstance(batch, Batch):
                document.count_unread(document.name, batch, self.export)
                continue
            where = f"{document.name}, chat {number}"
            room = room or room_of(batch)
            turns = self._turns(document, batch, where)
            part = conversation_or_skip(self.format_name, room.id, room.title, turns, where)
            if not isinstance(part, Skipped):
                has_turns = True
                plain_key, mark, _ = (part.key or "").partition(ACCOUNT_MARK)
                yield replace(part, account=room.account, other_keys=(plain_key,) if mark else ())
            elif batch.is_last and not has_turns:
                yield part
            if batch.is_last:
                document.count_unread(where, batch.owner, self.chat)
                number, has_turns, room = number + 1, False, None

    def _turns(self, document: Document, batch: Batch, where: str) -> Iterator[LoggedTurn | None]:
        for message in batch.items:
            if isinstance(message, dict):
                document.count_unread(where, message, self.message)
                yield self.turn_of(message)
            else:
                document.unread.add(where, "one of its messages is not a JSON object")
