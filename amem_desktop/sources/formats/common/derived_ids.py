"""Keys and ids for logs that have none, made so that a later export gets the same ones."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from amem_desktop.sources.formats.parts import ConversationBuffer
from amem_desktop.sources.records import LoggedConversation, LoggedTurn, Skipped
from amem_desktop.text.keys import document_key
from amem_desktop.text.strings import clean_text

# The name is that of the turn's chat, or empty where a file is one chat.
NamedTurn: TypeAlias = tuple[str, LoggedTurn]


class TurnIds:
    """Derives a turn's id from its time and text, but not its speaker: contacts get renamed."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def assign(self, turns: Iterable[LoggedTurn]) -> tuple[LoggedTurn, ...]:
        return tuple(
            LoggedTurn(self._next(turn), turn.speaker, turn.text, turn.time, turn.role, turn.files)
            for turn in turns
        )

    def _next(self, turn: LoggedTurn) -> str:
        digest = _digest(turn.time or "", turn.text)
        self._seen[digest] += 1
        return digest if self._seen[digest] == 1 else f"{digest}-{self._seen[digest]}"


def content_id(turn: LoggedTurn) -> str:
    """For a turn whose reader gave it no id."""
    return f"{document_key((turn.speaker, turn.time or '', turn.text)) & 0xFF_FFFF_FFFF:010x}"


def opening_key(logged: LoggedConversation) -> str:
    """Without a key of its own, a conversation is known by its first turn."""
    first = logged.turns[0]
    return f"{logged.format}:{content_id(first) if first.id is None else first.id}"


def identified_chats(
    format_name: str,
    title: str,
    items: Iterable[NamedTurn | Skipped],
    *,
    is_newest_first: Callable[[tuple[LoggedTurn, ...]], bool] = lambda _: False,
) -> Iterator[LoggedConversation | Skipped]:
    """Key each chat by its first message and not by `title`: files and rooms get renamed."""
    keys: dict[str, str] = {}
    ids: dict[str, TurnIds] = defaultdict(TurnIds)
    for part in _parts(format_name, items):
        if isinstance(part, Skipped):
            yield part
            continue
        name = part.title
        is_reversed = is_newest_first(part.turns)
        turns = ids[name].assign(part.turns[::-1] if is_reversed else part.turns)
        if name not in keys:
            first = next((turn for turn in turns if turn.text), turns[0])  # a file may be left out
            keys[name] = f"{format_name}:{_digest(name, first.speaker, first.id or '')}"
        yield LoggedConversation(
            format_name,
            keys[name],
            name or title,
            turns,
            known_by_opening=True,
            has_fixed_title=bool(name),
        )


def _parts(
    format_name: str, items: Iterable[NamedTurn | Skipped]
) -> Iterator[LoggedConversation | Skipped]:
    buffer = ConversationBuffer()
    for item in items:
        if isinstance(item, Skipped):
            yield item
            continue
        name, turn = item
        buffer.add(format_name, name, name, turn)
        if buffer.is_full:
            yield from buffer.drain()
    yield from buffer.drain()


def _digest(*fields: str) -> str:
    return hashlib.blake2b(clean_text("\0".join(fields)).encode(), digest_size=8).hexdigest()
