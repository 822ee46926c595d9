"""Decides which known conversations an imported one is, or continues.

A name is not proof: two files may both call a conversation "chat" and number its turns from 1,
and some formats have no ids at all. So the turns must agree too.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from amem_desktop.sources.formats.coding_agents import claude_code, codex
from amem_desktop.sources.formats.notes import markdown
from amem_desktop.sources.records import ACCOUNT_MARK, LoggedConversation
from amem_desktop.sources.repeats.index import TurnIndex
from amem_desktop.sources.repeats.known import KnownConversation, TurnMark
from amem_desktop.sources.repeats.pairing import RUN_TURNS, Pairing, StoredTexts
from amem_desktop.sources.repeats.rereading import unseen_part

# Without ids, a common opening ("Hi", "Hello!") must not make two chats one.
_LEAST_OVERLAP = 0.75
_LEAST_AGREEING_IDS = 0.5
_LONG_OVERLAP = 12
_FEW = 8  # up to this many with one key or title are compared directly; more use the index


@dataclass(frozen=True)
class Incoming:
    logged: LoggedConversation
    key: str
    marks: Sequence[TurnMark]
    taken: Mapping[int, set[int]]  # by conversation id, the positions already paired

    @property
    def has_own_ids(self) -> bool:
        return self.logged.turns[0].id is not None and not self.logged.known_by_opening

    @property
    def texts(self) -> list[str]:
        return [turn.text for turn in self.logged.turns]

    def is_key_of(self, known: KnownConversation) -> bool:
        return known.key == self.key or known.key in self.logged.other_keys

    def pairing(self, known: KnownConversation) -> Pairing:
        is_unnamed = self.logged.turns[0].id is None
        return Pairing(self.marks, known, self.taken.get(known.id, ()), compare_speakers=is_unnamed)


class Matcher:
    def __init__(self, stored_texts: StoredTexts) -> None:
        self._stored_texts = stored_texts
        self._by_key: dict[str, list[KnownConversation]] = defaultdict(list)
        self._by_title: dict[tuple[str, str], list[KnownConversation]] = defaultdict(list)
        self._by_format: dict[str, list[KnownConversation]] = defaultdict(list)
        self._indexes: dict[str, TurnIndex] = {}

    def remember(self, known: KnownConversation) -> None:
        self._by_key[_without_account(known.key)].append(known)
        self._by_title[_format_of(known.key), known.title].append(known)
        self._by_format[_format_of(known.key)].append(known)

    def note_growth(self, known: KnownConversation, start: int) -> None:
        if index := self._indexes.get(_format_of(known.key)):
            index.add(known, start)

    def matches(self, incoming: Incoming) -> list[Pairing]:
        """The best first. There are several where a vault holds overlapping copies of a chat."""
        by_format = {claude_code.NAME: self._by_copied_rows, codex.NAME: self._by_forks}
        usual = self._by_ids if incoming.has_own_ids else self._by_overlap
        found = by_format.get(incoming.logged.format, usual)(incoming)
        return sorted(found, key=lambda each: (-len(each.pairs), each.known.key != incoming.key))

    def unseen_part(self, known: KnownConversation, source_id: str, text: str) -> str:
        """The part of this text that the vault does not have under the same id."""
        ids = [known.turns[position].source_id for position in known.versions(source_id)]
        stored = self._stored_texts(known.id) if ids else {}
        return unseen_part(text, [stored[each] for each in ids if each in stored])

    def _by_ids(self, incoming: Incoming) -> Iterator[Pairing]:
        least = _LEAST_AGREEING_IDS if incoming.logged.key else _LEAST_OVERLAP
        for known in self._with_same_key(incoming):
            if len({key for key in (known.key, incoming.key) if ACCOUNT_MARK in key}) > 1:
                continue
            pairing = Pairing(incoming.marks, known)
            pairing.by_ids()
            ids = (mark.source_id for mark in incoming.marks)
            if shared := [index for index, each in enumerate(ids) if each in known.positions]:
                agreeing = (index for index in shared if self._agrees(incoming, index, pairing))
                if sum(1 for _ in agreeing) >= least * len(shared):
                    yield pairing
            elif known.key == incoming.key or _may_continue(incoming.marks, known):
                yield pairing

    def _agrees(self, incoming: Incoming, index: int, pairing: Pairing) -> bool:
        """Whether a turn is the stored one with its id, give or take some lines."""
        source_id, text = incoming.marks[index].source_id, incoming.logged.turns[index].text
        return index in pairing.pairs or self.unseen_part(pairing.known, source_id, text) != text

    def _by_copied_rows(self, incoming: Incoming) -> Iterator[Pairing]:
        """A fork or a resumed chat repeats rows of another log, with their ids or their times."""
        # The key is the id of a log's first turn, which may be a later one of this log.
        keys = (f"{claude_code.NAME}:{mark.source_id}" for mark in incoming.marks)
        for known in dict.fromkeys([*self._with_keys(keys), *self._sharing_turns(incoming)]):
            pairing = Pairing(incoming.marks, known)
            pairing.by_ids()
            shares_ids = bool(pairing.pairs) or self._agrees(incoming, 0, pairing)
            pairing.by_times()
            if shares_ids or len(pairing.pairs) > 1:
                yield pairing

    def _by_forks(self, incoming: Incoming) -> Iterator[Pairing]:
        """A fork names its parent. Where that link is lost, equal times can still show it."""
        relatives = self._with_keys([*incoming.logged.other_keys, incoming.key])
        for known in dict.fromkeys([*relatives, *self._sharing_turns(incoming)]):
            pairing = Pairing(incoming.marks, known)
            if is_relative := known in relatives:
                pairing.by_opening()
            pairing.by_times()
            if is_relative:
                pairing.by_stored_texts(incoming.texts, self._stored_texts)
            if is_relative or len(pairing.pairs) > 1:
                yield pairing

    def _by_overlap(self, incoming: Incoming) -> Iterator[Pairing]:
        """An export may start later or earlier than the last, and so get another key."""
        logged = incoming.logged
        candidates = self._with_same_key(incoming) + self._with_keys(logged.other_keys)
        if logged.known_by_opening or not logged.key:
            titled = self._by_title.get((_format_of(incoming.key), logged.title), [])
            candidates += self._sharing_turns(incoming) + (titled if len(titled) <= _FEW else [])
        for known in dict.fromkeys(candidates):
            has_same_title = known.title == logged.title
            if logged.has_fixed_title and not has_same_title and known.key != incoming.key:
                continue
            pairing = incoming.pairing(known)
            pairing.by_ids()
            if not pairing.is_complete:
                pairing = incoming.pairing(known)
                pairing.by_content(
                    2 if has_same_title else RUN_TURNS, opens_alike=incoming.is_key_of(known)
                )
                if has_same_title or incoming.is_key_of(known):
                    is_note = logged.format == markdown.NAME
                    pairing.by_stored_texts(incoming.texts, self._stored_texts, is_note=is_note)
            if pairing.pairs and (known.id in incoming.taken or _is_same_chat(incoming, pairing)):
                yield pairing

    def _with_keys(self, keys: Iterable[str]) -> list[KnownConversation]:
        return [known for key in keys for known in self._by_key.get(key, ())]

    def _with_same_key(self, incoming: Incoming) -> list[KnownConversation]:
        key = _without_account(incoming.key)
        if len(same_key := self._by_key.get(key, [])) <= _FEW:
            return list(same_key)
        sharing = self._sharing_turns(incoming)
        return [known for known in sharing if _without_account(known.key) == key]

    def _sharing_turns(self, incoming: Incoming) -> list[KnownConversation]:
        name = _format_of(incoming.key)
        if name not in self._indexes:
            self._indexes[name] = TurnIndex(self._by_format[name])
        return self._indexes[name].candidates(incoming.marks)


def _is_same_chat(incoming: Incoming, pairing: Pairing) -> bool:
    known, marks = pairing.known, incoming.marks
    has_same_title = known.title == incoming.logged.title
    # Contacts get renamed, but other people at another time are another chat.
    compare_speakers = pairing.is_shifted and not has_same_title
    agreed = pairing.with_same_speaker() if compare_speakers else len(pairing.pairs)
    if incoming.is_key_of(known) and agreed >= _LEAST_OVERLAP * min(len(marks), len(known.turns)):
        return True
    # A shorter overlap must be more exact, and needs further evidence.
    has_clock = all(":" in (incoming.logged.turns[index].time or "") for index in pairing.pairs)
    overlap = pairing.overlap()
    if agreed >= RUN_TURNS:
        share = _LEAST_OVERLAP if agreed >= _LONG_OVERLAP or (has_clock and has_same_title) else 1
        return agreed >= share * overlap or pairing.starts_within()
    has_instants = agreed > 1 and all(marks[index].has_zone for index in pairing.pairs)
    is_exact = pairing.with_same_speaker() >= overlap
    return is_exact and has_clock and (has_same_title or has_instants)


def _may_continue(marks: Sequence[TurnMark], known: KnownConversation) -> bool:
    """Whether the turns are by the same speakers, and lie wholly before or after the known ones."""
    ours = [mark.seconds for mark in marks if mark.seconds is not None]
    theirs = [held.seconds for held in known.turns if held.seconds is not None]
    is_apart = bool(ours and theirs) and (min(ours) > max(theirs) or max(ours) < min(theirs))
    return is_apart and {mark.speaker for mark in marks} <= {held.speaker for held in known.turns}


def _format_of(key: str) -> str:
    return key.partition(":")[0]


def _without_account(key: str) -> str:
    return key.partition(ACCOUNT_MARK)[0]
