"""Deciding which turns of an import the vault already has.

A name is not proof: two files may both call a conversation "chat" and number its turns from 1,
and some formats have no ids at all. So a conversation is a stored one only if the key is the
same and the turns agree.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from amem_desktop.domain.logs import LoggedConversation, LoggedTurn
from amem_desktop.domain.ports import document_key

# Without ids, a common opening ("Hi", "Hello!") must not make two chats one.
_LEAST_OVERLAP = 0.75
_ROOM_FORMATS = ("whatsapp:", "kakaotalk:")
_OPENING_TURNS = 3


@dataclass(frozen=True, slots=True)
class IdentifiedTurn:
    source_id: str
    text_key: int
    turn: LoggedTurn


@dataclass
class KnownConversation:
    id: int
    key: str
    text_keys: dict[str, int] = field(default_factory=dict)  # by source id


class Ledger:
    def __init__(self, stored: Iterable[tuple[str, int, str, int]], next_id: int) -> None:
        self._next_id = next_id
        self._by_key: dict[str, dict[int, KnownConversation]] = defaultdict(dict)
        self._in_this_file: dict[str, KnownConversation] = {}
        self._rooms: list[KnownConversation] = []
        for key, conversation_id, source_id, text_key in stored:
            if conversation_id not in self._by_key[key]:
                self._remember(conversation_id, key)
            self._by_key[key][conversation_id].text_keys[source_id] = text_key

    def begin_file(self) -> None:
        self._in_this_file.clear()

    def admit(self, logged: LoggedConversation) -> tuple[KnownConversation, list[IdentifiedTurn]]:
        """The conversation that `logged` is, and those of its turns that are new."""
        turns = _identify(logged.turns)
        key = key_of(logged)
        has_ids = logged.turns[0].id is not None and not logged.known_by_opening
        known = self._match(key, turns, has_ids) or self._same_room(key, turns) or self._begin(key)
        if logged.key:
            self._in_this_file[key] = known
        return known, [new for turn in turns if (new := _admit_turn(known, turn))]

    def _match(
        self, key: str, turns: list[IdentifiedTurn], has_ids: bool
    ) -> KnownConversation | None:
        earlier_part = self._in_this_file.get(key)
        if earlier_part and all(turn.source_id not in earlier_part.text_keys for turn in turns):
            return earlier_part
        best, most_agreed = None, -1
        for known in self._by_key[key].values():
            stored = [(known.text_keys.get(turn.source_id), turn.text_key) for turn in turns]
            agreed = sum(old == new for old, new in stored)
            if has_ids:
                is_same = 2 * agreed >= sum(old is not None for old, _ in stored)
            else:
                is_same = agreed >= _LEAST_OVERLAP * min(len(turns), len(known.text_keys))
            if is_same and agreed > most_agreed:
                best, most_agreed = known, agreed
        return best

    def _same_room(self, key: str, turns: list[IdentifiedTurn]) -> KnownConversation | None:
        """A messenger's export may start later or earlier than the last, and so get another key."""
        if not key.startswith(_ROOM_FORMATS):
            return None
        ids = dict.fromkeys(turn.source_id for turn in turns)
        for known in self._rooms:
            for one, other in ((ids, known.text_keys), (known.text_keys, ids)):
                opening = list(islice(one, _OPENING_TURNS))
                if sum(each in other for each in opening) == _OPENING_TURNS and known.key != key:
                    return known
        return None

    def _begin(self, key: str) -> KnownConversation:
        self._next_id += 1
        return self._remember(self._next_id - 1, key)

    def _remember(self, conversation_id: int, key: str) -> KnownConversation:
        known = self._by_key[key][conversation_id] = KnownConversation(conversation_id, key)
        if key.startswith(_ROOM_FORMATS):
            self._rooms.append(known)
        return known


def key_of(logged: LoggedConversation) -> str:
    """Without a key of its own, a conversation is known by its first turn."""
    return logged.key or f"{logged.format}:{_identify(logged.turns[:1])[0].source_id}"


def _identify(turns: Iterable[LoggedTurn]) -> list[IdentifiedTurn]:
    """Give every turn an id. Repeats are numbered, so a message sent twice stays twice."""
    seen: Counter[str] = Counter()
    identified = []
    for turn in turns:
        source_id = turn.id
        if source_id is None:
            digest = document_key((turn.speaker, turn.time or "", turn.text)) & 0xFF_FFFF_FFFF
            source_id = f"{digest:010x}"
            seen[source_id] += 1
            source_id += f"-{seen[source_id]}" if seen[source_id] > 1 else ""
        identified.append(IdentifiedTurn(source_id, document_key((turn.text,)), turn))
    return identified


def _admit_turn(known: KnownConversation, turn: IdentifiedTurn) -> IdentifiedTurn | None:
    """A known id with other text is kept too, as `id~2`: the transcript never changes."""
    source_id, variant = turn.source_id, 1
    while (stored := known.text_keys.get(source_id)) is not None:
        if stored == turn.text_key:
            return None
        variant += 1
        source_id = f"{turn.source_id}~{variant}"
    known.text_keys[source_id] = turn.text_key
    return turn if variant == 1 else IdentifiedTurn(source_id, turn.text_key, turn.turn)
