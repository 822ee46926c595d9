"""Leave erased turns out of an import, since an account's next export still contains them."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from amem_desktop.sources.formats import amem_log
from amem_desktop.sources.formats.notes import markdown
from amem_desktop.sources.records import LoggedConversation, Skipped
from amem_desktop.sources.tombstones import Tombstones
from amem_desktop.text.strings import counted, one_line

# As in `repeats.matching`: a common opening ("Hi", "Hello!") must not make two chats one.
_LEAST_OVERLAP = 0.75
_FEWEST_IN_COMMON = 3
_HOW_TO_LIFT = "“Include what was erased”, or --include-erased, brings it back"


class ErasedFilter:
    def __init__(
        self, tombstones: Tombstones, blinded_keys: Collection[str] = (), *, lets_back: bool
    ) -> None:
        self.turns = 0  # erased turns found, whether or not they are imported
        self.lifted: set[int] = set()
        self._tombstones, self._marker = tombstones, tombstones.marker
        self._blinded_keys, self._lets_back = blinded_keys, lets_back
        self._erased_whole: set[tuple[str, str]] = set()  # a long conversation comes in parts
        self._kept_out: Counter[tuple[str, str]] = Counter()

    def cleared(self, logged: LoggedConversation, key: str) -> LoggedConversation:
        """The conversation without its erased turns. It has none left if it was erased whole."""
        marker, keys = self._marker, [key, *logged.other_keys]
        if blinded := [each for each in map(marker.blinded, keys) if each in self._blinded_keys]:
            keys += blinded
            logged = replace(logged, key=(key := blinded[0]))
        if not self._tombstones.rows:
            return logged
        texts = [turn.text for turn in logged.turns]
        markers = [marker.of_turn, *[marker.of_id] * _has_issued_key(logged)]
        marks = [
            {marker.of_sequence(texts, n), marker.of_entry(turn.id or "")}
            | {mark(each, turn) for mark in markers for each in keys}
            for n, turn in enumerate(logged.turns)
        ]
        text_marks = set(map(marker.of_text, texts))
        is_erased = [any(mark in self._tombstones for mark in each) for each in marks]
        if is_whole := self._was_erased_whole(logged, keys, text_marks, is_erased):
            is_erased = [True] * len(texts)
        if not (count := sum(is_erased)):
            return logged
        self.turns += count
        if self._lets_back:
            self.lifted.update(*marks, text_marks, map(marker.of_key, keys * is_whole))
            return logged
        self._kept_out[f"“{one_line(logged.title, 60)}” in {logged.file}", "turn"] += count
        kept = (turn for turn, erased in zip(logged.turns, is_erased, strict=True) if not erased)
        if logged.key is None:  # its key would come from its first turn, which may be erased
            logged = replace(logged, key=key, known_by_opening=True)
        return replace(logged, turns=tuple(kept))

    def admits(self, marks: Collection[int], file: str, noun: str) -> bool:
        """Whether to import a record that is not a turn, given the digests that identify it."""
        is_erased = any(mark in self._tombstones for mark in marks)
        if is_erased and self._lets_back:
            self.lifted.update(marks)
        elif is_erased:
            self._kept_out[file, noun] += 1
        return self._lets_back or not is_erased

    def report(self) -> Iterator[Skipped]:
        for (where, noun), count in self._kept_out.items():
            yield Skipped(where, f"{counted(count, noun)} that you erased ({_HOW_TO_LIFT})", count)

    def _was_erased_whole(
        self, logged: LoggedConversation, keys: list[str], texts: set[int], is_erased: list[bool]
    ) -> bool:
        """Whether it is a conversation that was erased whole, though it may have grown since."""
        graves_of, part_of = self._tombstones.graves_of, (logged.file, keys[0])
        has_own_key = bool(logged.key) and not logged.known_by_opening
        with_its_key = {g for key in keys for g in graves_of.get(self._marker.of_key(key), ())}
        in_common = Counter(grave for mark in texts for grave in graves_of.get(mark, ()))

        def agrees(grave: int) -> bool:
            size = self._tombstones.grave_sizes[grave] - 1  # less the digest of its key
            is_like = in_common[grave] >= _LEAST_OVERLAP * min(len(texts), size)
            has_enough = in_common[grave] >= _FEWEST_IN_COMMON and not has_own_key
            return is_like and (grave in with_its_key or has_enough)

        is_dated = any(e and turn.time for e, turn in zip(is_erased, logged.turns, strict=True))
        is_a_note = logged.format == markdown.NAME  # known by its name, or if renamed by its text
        if (
            (has_own_key and with_its_key and is_dated)
            or (is_a_note and (with_its_key or in_common))
            or any(map(agrees, in_common))
        ):
            self._erased_whole.add(part_of)
            return True
        return part_of in self._erased_whole and (has_own_key or bool(logged.turns[0].time))


def _has_issued_key(logged: LoggedConversation) -> bool:
    """Whether a service issued the key. In the app's own format people choose the names and ids,
    and often reuse them."""
    return bool(logged.key) and not (logged.known_by_opening or logged.format == amem_log.NAME)
