"""Decides which known conversations an imported one is, or continues.

A name is not proof: two files may both call a conversation "chat" and number its turns from 1,
and some formats have no ids at all. So the turns must agree too.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from amem_desktop.domain.logs import ACCOUNT_MARK, LoggedConversation
from amem_desktop.engine.repeats.index import TurnIndex
from amem_desktop.engine.repeats.known import KnownConversation, TurnMark
from amem_desktop.engine.repeats.pairing import RUN_TURNS, Pairing, StoredTexts
from amem_desktop.engine.repeats.rereading import unseen_part
from amem_desktop.formats.assistants import claude_code, codex
from amem_desktop.formats.notes import markdown

# Without ids, a common opening ("Hi", "Hello!") must not make two chats one.
_LEAST_OVERLAP = 0.75
_LEAST_AGREEING_IDS = 0.5
_FEW = 8  # so many namesakes are compared one by one; more are looked up by their turns


@dataclass(frozen=True)
class Incoming:
    logged: LoggedConversation
    key: str
    marks: Sequence[TurnMark]
    taken: Mapping[int, set[int]]  # by conversation id, what its earlier parts were paired with

    @property
    def has_own_ids(self) -> bool:
        return self.logged.turns[0].id is not None and not self.logged.known_by_opening

    @property
    def texts(self) -> list[str]:
        return [turn.text for turn in self.logged.turns]

    def pairing(self, known: KnownConversation) -> Pairing:
        is_unnamed = self.logged.turns[0].id is None
        return Pairing(self.marks, known, self.taken.get(known.id, ()), minds_speakers=is_unnamed)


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
        if incoming.logged.format in (claude_code.NAME, codex.NAME):
            found = self._by_ancestry(incoming)
        else:
            found = self._by_ids(incoming) if incoming.has_own_ids else self._by_overlap(incoming)
        return sorted(found, key=lambda each: (-len(each.pairs), each.known.key != incoming.key))

    def unseen_part(self, known: KnownConversation, source_id: str, text: str) -> str:
        """What the vault lacks of this text, given what it has under the same id."""
        ids = [known.turns[position].source_id for position in known.versions(source_id)]
        stored = self._stored_texts(known.id) if ids else {}
        return unseen_part(text, [stored[each] for each in ids if each in stored])

    def _by_ids(self, incoming: Incoming) -> Iterator[Pairing]:
        least = _LEAST_AGREEING_IDS if incoming.logged.key else _LEAST_OVERLAP
        for known in self._namesakes(incoming):
            if (
                known.key != incoming.key
                and ACCOUNT_MARK in known.key
                and ACCOUNT_MARK in incoming.key
            ):
                continue
            pairing = Pairing(incoming.marks, known)
            pairing.by_ids()
            shared = [
                i for i, mark in enumerate(incoming.marks) if mark.source_id in known.positions
            ]
            if not shared:
                is_same = known.key == incoming.key or _may_continue(incoming.marks, known)
            else:
                is_same = len(pairing.pairs) >= least * len(shared) or (
                    sum(self._is_reread(incoming, i, pairing) for i in shared)
                    >= least * len(shared)
                )
            if is_same:
                yield pairing

    def _is_reread(self, incoming: Incoming, index: int, pairing: Pairing) -> bool:
        source_id, text = incoming.marks[index].source_id, incoming.logged.turns[index].text
        return index in pairing.pairs or self.unseen_part(pairing.known, source_id, text) != text

    def _by_ancestry(self, incoming: Incoming) -> Iterator[Pairing]:
        """A fork or a resumed chat repeats turns of another log."""
        keys = (*incoming.logged.other_keys, incoming.key)
        named = [known for key in keys for known in self._by_key.get(key, ())]
        is_codex = incoming.logged.format == codex.NAME
        for known in dict.fromkeys([*named, *self._sharing_turns(incoming)]):
            pairing = Pairing(incoming.marks, known)
            if is_codex and known in named:
                pairing.by_opening()
            elif not is_codex:
                pairing.by_ids()
            shares_ids = not is_codex and bool(pairing.pairs)
            if any(mark.has_zone for mark in incoming.marks) or known in named:
                pairing.by_times()
            if is_codex and known in named:
                pairing.by_stored_texts(incoming.texts, self._stored_texts)
                yield pairing
            elif (
                shares_ids
                or len(pairing.pairs) > 1
                or (known in named and self._is_reread(incoming, 0, pairing))
            ):
                yield pairing

    def _by_overlap(self, incoming: Incoming) -> Iterator[Pairing]:
        """An export may start later or earlier than the last, and so get another key."""
        logged = incoming.logged
        candidates = self._namesakes(incoming)
        if logged.known_by_opening or not logged.key:
            titled = self._by_title.get((_format_of(incoming.key), logged.title), [])
            candidates += self._sharing_turns(incoming) + (titled if len(titled) <= _FEW else [])
        for known in dict.fromkeys(candidates):
            is_namesake = known.title == logged.title
            if logged.has_fixed_title and not is_namesake and known.key != incoming.key:
                continue
            pairing = incoming.pairing(known)
            pairing.by_ids()
            if not pairing.is_complete:
                pairing = incoming.pairing(known)
                pairing.by_content(
                    2 if is_namesake else RUN_TURNS, opens_alike=known.key == incoming.key
                )
                if is_namesake or known.key == incoming.key:
                    is_note = logged.format == markdown.NAME
                    pairing.by_stored_texts(incoming.texts, self._stored_texts, is_note=is_note)
            if pairing.pairs and (known.id in incoming.taken or _is_same_chat(incoming, pairing)):
                yield pairing

    def _namesakes(self, incoming: Incoming) -> list[KnownConversation]:
        key = _without_account(incoming.key)
        if len(namesakes := self._by_key.get(key, [])) <= _FEW:
            return list(namesakes)
        sharing = self._sharing_turns(incoming)
        return [known for known in sharing if _without_account(known.key) == key]

    def _sharing_turns(self, incoming: Incoming) -> list[KnownConversation]:
        name = _format_of(incoming.key)
        if name not in self._indexes:
            self._indexes[name] = TurnIndex(self._by_format[name])
        return self._indexes[name].candidates(incoming.marks)


def _is_same_chat(incoming: Incoming, pairing: Pairing) -> bool:
    known, marks = pairing.known, incoming.marks
    is_namesake = known.title == incoming.logged.title
    # Contacts get renamed, but other people at another time are another chat.
    agreed = (
        pairing.with_same_speaker()
        if pairing.is_shifted and not is_namesake
        else len(pairing.pairs)
    )
    if known.key == incoming.key and agreed >= _LEAST_OVERLAP * min(len(marks), len(known.turns)):
        return True
    if agreed >= RUN_TURNS:
        return agreed >= _LEAST_OVERLAP * pairing.overlap() or pairing.starts_within()
    # A shorter overlap must be exact, and needs a time of day and a second sign.
    paired = [marks[index] for index in pairing.pairs]
    has_clock = all(len(incoming.logged.turns[index].time or "") > 10 for index in pairing.pairs)
    has_second_sign = is_namesake or (agreed > 1 and all(mark.has_zone for mark in paired))
    return (
        has_clock and has_second_sign and pairing.with_same_speaker() == agreed >= pairing.overlap()
    )


def _may_continue(marks: Sequence[TurnMark], known: KnownConversation) -> bool:
    """Whether the same people go on before or after it, where one side names no account."""
    ours = [mark.seconds for mark in marks if mark.seconds is not None]
    theirs = [held.seconds for held in known.turns if held.seconds is not None]
    is_apart = bool(ours and theirs) and (min(ours) > max(theirs) or max(ours) < min(theirs))
    return is_apart and {mark.speaker for mark in marks} <= {held.speaker for held in known.turns}


def _format_of(key: str) -> str:
    return key.partition(":")[0]


def _without_account(key: str) -> str:
    return key.partition(ACCOUNT_MARK)[0]
