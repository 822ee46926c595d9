"""Gathers turns into conversations, and hands long ones over in parts to bound memory."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from amem_desktop.sources.formats.log_format import LogItem
from amem_desktop.sources.records import LoggedConversation, LoggedTurn
from amem_desktop.text.strings import clean_text

BUFFER_CHARACTERS = 32_000_000

_TURN_OVERHEAD = 300  # so that very many short turns fill the buffer too


class ConversationBuffer:
    """Gathers the turns of conversations that are interleaved."""

    def __init__(self) -> None:
        self._by_key: dict[str, tuple[str, str, str, list[LoggedTurn]]] = {}
        self._characters = 0

    @property
    def is_full(self) -> bool:
        return self._characters >= BUFFER_CHARACTERS

    def add(
        self, format_name: str, key: str, title: str, turn: LoggedTurn, account: str = ""
    ) -> None:
        *_, turns = self._by_key.setdefault(clean_text(key), (format_name, title, account, []))
        turns.append(turn)
        self._characters += len(turn.text) + _TURN_OVERHEAD

    def drain(self) -> Iterator[LoggedConversation]:
        for key, (format_name, title, account, turns) in self._by_key.items():
            yield LoggedConversation(format_name, key, title, tuple(turns), account=account)
        self._by_key, self._characters = {}, 0


def join_files(
    items: Iterable[LogItem], turn_orders: Mapping[str, Callable[[LoggedTurn], list[str]]]
) -> Iterator[LogItem]:
    """Put together the conversations of these formats, whose files come in any order."""
    buffer = ConversationBuffer()

    def drain() -> Iterator[LoggedConversation]:
        for each in buffer.drain():
            turns = sorted(each.turns, key=turn_orders[each.format])
            yield replace(each, turns=tuple(turns))

    for item in items:
        if not (isinstance(item, LoggedConversation) and item.key and item.format in turn_orders):
            yield item
            continue
        for turn in item.turns:
            buffer.add(item.format, item.key, item.title, turn, item.account)
        if buffer.is_full:
            yield from drain()
    yield from drain()
