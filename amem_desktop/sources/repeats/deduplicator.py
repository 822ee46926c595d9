"""Deciding which turns of an import the vault already has."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from amem_desktop.sources.formats.common.derived_ids import content_id, opening_key
from amem_desktop.sources.records import LoggedConversation, LoggedTurn
from amem_desktop.sources.repeats.known import KnownConversation, TurnMark, mark_of
from amem_desktop.sources.repeats.matching import Incoming, Matcher
from amem_desktop.sources.repeats.pairing import StoredTexts
from amem_desktop.text.keys import document_key

_CONVERSATIONS_WITH_TEXTS = 16


@dataclass(frozen=True, slots=True)
class IdentifiedTurn:
    source_id: str
    text_key: int
    turn: LoggedTurn


class Deduplicator:
    def __init__(
        self,
        stored: Iterable[tuple[int, str, str, str, int, str, str | None]],
        next_id: int,
        stored_texts: StoredTexts = lambda _: {},
    ) -> None:
        """`stored_texts` is called only if a stored turn may be an edit of an incoming one."""
        first_new_id = self._next_id = next_id
        texts = lru_cache(_CONVERSATIONS_WITH_TEXTS)(stored_texts)
        self._matcher = Matcher(lambda number: texts(number) if number < first_new_id else {})
        # Both by file and key, for the conversations that come in parts.
        self._in_this_file: dict[tuple[str, str], KnownConversation] = {}
        self._taken: dict[tuple[str, str], dict[int, set[int]]] = {}
        by_id: dict[int, KnownConversation] = {}
        for conversation_id, key, title, source_id, text_key, speaker, time in stored:
            if conversation_id not in by_id:
                by_id[conversation_id] = KnownConversation(conversation_id, key, title)
                self._matcher.remember(by_id[conversation_id])
            by_id[conversation_id].add(mark_of(source_id, text_key, speaker, time))

    def begin_file(self) -> None:
        self._in_this_file.clear()
        self._taken.clear()

    def admit(self, logged: LoggedConversation) -> tuple[KnownConversation, list[IdentifiedTurn]]:
        """Match `logged` to a known or a new conversation, and return that with the new turns."""
        key, marks = key_of(logged), _marks(logged.turns)
        taken = self._taken.get((logged.file, key)) or defaultdict(set)
        incoming = Incoming(logged, key, marks, taken)
        matches = self._matcher.matches(incoming)
        known = self._earlier_part(incoming) or (matches[0].known if matches else None)
        known = known or self._begin(key, logged.title)

        copies = list(dict.fromkeys([known, *(match.known for match in matches)]))
        present = {index for match in matches for index in match.pairs}
        start, added, has_own_ids = len(known.turns), [], incoming.has_own_ids
        for index, (mark, turn) in enumerate(zip(marks, logged.turns, strict=True)):
            if index in present:
                continue
            if has_own_ids and any(mark.source_id in copy.positions for copy in copies):
                added += self._add_version(copies, mark, turn)
            else:
                added.append(_add(known, mark, turn))
        self._matcher.note_growth(known, start)

        if logged.key:
            self._in_this_file[logged.file, key] = known
        if logged.key and not incoming.has_own_ids:
            self._taken[logged.file, key] = taken
            taken[known.id].update(range(start, len(known.turns)))
            for match in matches:
                taken[match.known.id].update(match.pairs.values())
        return known, added

    def _earlier_part(self, incoming: Incoming) -> KnownConversation | None:
        """Two records of a file may use the same key and ids for different chats."""
        known = self._in_this_file.get((incoming.logged.file, incoming.key))
        if known and incoming.has_own_ids:
            return (
                None if any(mark.source_id in known.positions for mark in incoming.marks) else known
            )
        return known

    def _begin(self, key: str, title: str) -> KnownConversation:
        known = KnownConversation(self._next_id, key, title)
        self._next_id += 1
        self._matcher.remember(known)
        return known

    def _add_version(
        self, copies: list[KnownConversation], mark: TurnMark, turn: LoggedTurn
    ) -> list[IdentifiedTurn]:
        """Store a known id's changed text as a further turn, since stored turns never change."""
        known = copies[0]
        unseen = (self._matcher.unseen_part(copy, mark.source_id, turn.text) for copy in copies)
        turn = replace(turn, text=min(unseen, key=len))
        mark = mark._replace(text_key=document_key((turn.text,)))
        stored_keys = (known.turns[each].text_key for each in known.versions(mark.source_id))
        return [_add(known, mark, turn)] if turn.text and mark.text_key not in stored_keys else []


def key_of(logged: LoggedConversation) -> str:
    return logged.key or opening_key(logged)


def _marks(turns: Iterable[LoggedTurn]) -> list[TurnMark]:
    """Give every turn an id. Repeats are numbered, so a message sent twice stays twice."""
    seen: Counter[str] = Counter()
    marks = []
    for turn in turns:
        if (source_id := turn.id) is None:
            seen[source_id := content_id(turn)] += 1
            source_id += f"-{seen[source_id]}" if seen[source_id] > 1 else ""
        marks.append(mark_of(source_id, document_key((turn.text,)), turn.speaker, turn.time))
    return marks


def _add(known: KnownConversation, mark: TurnMark, turn: LoggedTurn) -> IdentifiedTurn:
    if mark.source_id in known.positions:
        mark = mark._replace(source_id=known.free_id(mark.source_id))
    known.add(mark)
    return IdentifiedTurn(mark.source_id, mark.text_key, turn)
