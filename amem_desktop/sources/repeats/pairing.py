"""Pairs the turns of an import with those of one known conversation, each at most once."""

from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeAlias

from amem_desktop.sources.formats.common.payloads import without_data_uris
from amem_desktop.sources.repeats.index import ZONE_STEP_SECONDS
from amem_desktop.sources.repeats.known import KnownConversation, TurnMark
from amem_desktop.sources.repeats.rereading import is_same_but_for_payloads

StoredTexts: TypeAlias = Callable[[int], Mapping[str, str]]  # a conversation's, by source id

RUN_TURNS = 3  # this many equal turns in a row are no coincidence

_DAY_SECONDS = 24 * 3600


class Pairing:
    def __init__(
        self,
        marks: Sequence[TurnMark],
        known: KnownConversation,
        taken: Collection[int] = (),
        *,
        compare_speakers: bool = False,
    ) -> None:
        """`taken` are the positions that earlier parts of the conversation were paired with."""
        self.known = known
        self.pairs: dict[int, int] = {}  # from each turn's index to its position in `known`
        self._marks, self._held = marks, known.turns
        self._taken = set(taken)
        self._compare_speakers = compare_speakers

    @property
    def is_complete(self) -> bool:
        return len(self.pairs) == len(self._marks)

    @property
    def is_shifted(self) -> bool:
        pairs = self.pairs.items()
        return any(_shift(self._marks[index], self._held[position]) for index, position in pairs)

    def by_ids(self) -> None:
        for index, mark in enumerate(self._marks):
            for position in self.known.versions(mark.source_id):
                if self._held[position].text_key == mark.text_key and position not in self._taken:
                    self._pair(index, position)
                    break

    def by_times(self, shift: float = 0) -> None:
        """Turns with the same text and time."""
        timed = [p for p, held in enumerate(self._held) if held.seconds is not None]
        self._pair_equals(range(len(self._marks)), timed, shift)

    def by_content(self, least_in_a_row: int, *, opens_alike: bool) -> None:
        """Pair by text, since exports may have times in different zones, or no times.

        Texts that occur exactly once on each side are anchors, and the pairing extends from them to
        their neighbours.
        """
        ours, theirs = _by_unique_text(self._marks), _by_unique_text(self._held)
        anchors = [(ours[key], theirs[key]) for key in ours if key in theirs]
        shifts = [_shift(self._marks[index], self._held[position]) for index, position in anchors]
        votes = Counter(shift for shift in shifts if shift is not None)
        proven = [0, *(shift for shift, count in votes.most_common() if count >= least_in_a_row)]
        if self._taken:  # the end of an earlier part is an anchor too
            self._pair_run(0, max(self._taken) + 1, 1)
        for (index, position), shift in zip(anchors, shifts, strict=True):
            self._pair_run(index, position, 1 if shift in proven else least_in_a_row)
        for shift in sorted(set(proven), key=lambda shift: -votes[shift]):
            self.by_times(shift)

        indexes, positions = range(len(self._marks)), range(len(self._held))
        is_aligned = not self.pairs or any(index == place for index, place in self.pairs.items())
        if not (opens_alike and is_aligned):  # an "ok" outside the shared range is another message
            indexes, positions = _span(self.pairs), _span(self.pairs.values())
        self._pair_equals(indexes, [p for p in positions if self._held[p].seconds is None], 0)

    def by_opening(self) -> None:
        """A fork copies the texts before it, perhaps under new times, from one or more branches."""
        keys = [held.text_key for held in self._held]
        wanted = [mark.text_key for mark in self._marks]
        position = 0
        for index, key in enumerate(wanted):
            if keys[position : position + 1] != [key]:
                step = wanted[index : index + 2]
                later = (p for p in range(position, len(keys) - 1) if keys[p : p + 2] == step)
                if not index or (position := next(later, -1)) < 0:
                    return
            self._pair(index, position)
            position += 1

    def by_stored_texts(
        self, texts: Sequence[str], stored_texts: StoredTexts, *, is_note: bool = False
    ) -> None:
        """Pair turns whose text is part of a stored turn, such as one that two messages ran
        into."""
        if self.is_complete:
            return
        timed = sorted((t.seconds, p) for p, t in enumerate(self._held) if t.seconds is not None)
        exact = set(self._taken)
        for index, mark in self._unpaired():
            places = [index] if self._is_undated_at(index, mark) else []
            if mark.seconds is not None:
                end = bisect_right(timed, (mark.seconds, len(self._held)))
                start = bisect_right(timed, (timed[end - 1][0], -1)) if end else 0
                places += [position for _, position in timed[start:end]]
            for position in (place for place in places if place not in exact):
                stored = stored_texts(self.known.id).get(self._held[position].source_id)
                if stored and _holds(self._held[position], stored, mark, texts[index], is_note):
                    self._pair(index, position)
                    break

    def overlap(self) -> int:
        """How many turns the two would share if they were one chat, aligned by the paired turns."""
        times = [held.seconds for held in self._held if held.seconds is not None]
        order: Sequence[float] = times if len(times) == len(self._held) else range(len(self._held))
        ours = _stretches(range(len(self._marks)), self.pairs)
        return sum(map(min, ours, _stretches(order, self.pairs.values())))

    def starts_within(self) -> bool:
        """Whether it starts with a run from the middle of the known one, too long for a
        greeting."""
        start = self.pairs.get(0, 0)
        return start > 0 and all(self.pairs.get(n) == start + n for n in range(2 * RUN_TURNS))

    def with_same_speaker(self) -> int:
        pairs = self.pairs.items()
        return sum(self._marks[index].speaker == self._held[p].speaker for index, p in pairs)

    def _pair_equals(self, indexes: range, positions: list[int], shift: float) -> None:
        free: dict[object, deque[int]] = defaultdict(deque)
        for position in positions:
            if position not in self._taken:
                held = self._held[position]
                free[self._words(held), held.seconds].append(position)
        for index in indexes:
            mark = self._marks[index]
            seconds = None if mark.seconds is None else mark.seconds + shift
            if index not in self.pairs and (equals := free.get((self._words(mark), seconds))):
                self._pair(index, equals.popleft())

    def _pair_run(self, index: int, position: int, least: int) -> None:
        """The shift may change within a run, as zones go over to summer time on different days."""
        if not self._agrees(index, position):
            return
        first = last = 0
        while self._agrees(index + first - 1, position + first - 1):
            first -= 1
        while self._agrees(index + last + 1, position + last + 1):
            last += 1
        if last - first + 1 >= least:
            for step in range(first, last + 1):
                self._pair(index + step, position + step)

    def _agrees(self, index: int, position: int) -> bool:
        if not (0 <= index < len(self._marks) and 0 <= position < len(self._held)):
            return False
        mark, held = self._marks[index], self._held[position]
        return (
            index not in self.pairs
            and position not in self._taken
            and self._words(mark) == self._words(held)
            and (mark.seconds == held.seconds or _shift(mark, held) is not None)
        )

    def _is_undated_at(self, position: int, mark: TurnMark) -> bool:
        held = self._held[position] if position < len(self._held) else None
        return held is not None and held.seconds is None and held.speaker == mark.speaker

    def _words(self, mark: TurnMark) -> object:
        return (mark.text_key, mark.speaker) if self._compare_speakers else mark.text_key

    def _unpaired(self) -> list[tuple[int, TurnMark]]:
        return [(index, mark) for index, mark in enumerate(self._marks) if index not in self.pairs]

    def _pair(self, index: int, position: int) -> None:
        self.pairs[index] = position
        self._taken.add(position)


def _holds(held: TurnMark, stored: str, mark: TurnMark, text: str, is_note: bool) -> bool:
    if is_note or held.seconds is None:
        return is_same_but_for_payloads(text, stored)
    is_its_place = (held.seconds, held.speaker) == (mark.seconds, mark.speaker)
    if is_its_place and text in without_data_uris(stored):
        return True
    return f" {mark.speaker}: {text}\n" in stored.partition("\n")[2] + "\n"


def _shift(mark: TurnMark, held: TurnMark) -> float | None:
    """The difference between the two times, if they can be the same moment in different zones."""
    if mark.seconds is None or held.seconds is None:
        return None
    shift = held.seconds - mark.seconds
    is_between_zones = abs(shift) < _DAY_SECONDS and not shift % ZONE_STEP_SECONDS
    return shift if not shift or (is_between_zones and not mark.has_zone) else None


def _by_unique_text(marks: Sequence[TurnMark]) -> dict[int, int]:
    counts = Counter(mark.text_key for mark in marks)
    return {mark.text_key: n for n, mark in enumerate(marks) if counts[mark.text_key] == 1}


def _span(numbers: Collection[int]) -> range:
    return range(min(numbers, default=0), max(numbers, default=-1) + 1)


def _stretches(order: Sequence[float], paired: Collection[int]) -> tuple[int, int, int]:
    """How many turns lie before the first that is paired, from there to the last, and after."""
    first, last = min(order[each] for each in paired), max(order[each] for each in paired)
    before, after = sum(each < first for each in order), sum(each > last for each in order)
    return before, len(order) - before - after, after
