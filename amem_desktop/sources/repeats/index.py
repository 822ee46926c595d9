"""Finds the few conversations that may share turns with another, without comparing all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import chain, pairwise

from amem_desktop.sources.repeats.known import KnownConversation, TurnMark

ZONE_STEP_SECONDS = 15 * 60  # all time zones differ by a multiple of this

_ASKED_FOR_A_COMMON_TURN = 8
_LEAST_CANDIDATES = 2
_MOST_CANDIDATES = 100
_TELLING_WEIGHT = 0.1


class TurnIndex:
    def __init__(self, conversations: Iterable[KnownConversation]) -> None:
        self._holders: dict[int, list[KnownConversation]] = defaultdict(list)
        for known in conversations:
            self.add(known, 0)

    def add(self, known: KnownConversation, start: int) -> None:
        """Index the conversation's turns from position `start` on."""
        before = known.turns[start - 1] if start else None
        for fingerprint in set(_fingerprints(before, known.turns[start:])):
            self._holders[fingerprint].append(known)

    def candidates(self, marks: Sequence[TurnMark]) -> list[KnownConversation]:
        """The conversations most likely to share these turns. Rare turns count for more."""
        found = filter(None, map(self._holders.get, set(_fingerprints(None, marks))))
        weights: dict[KnownConversation, float] = defaultdict(float)
        unseen = len(marks) - len(by_rarity := sorted(found, key=len))
        for rank, holders in enumerate(by_rarity, unseen):
            # A conversation that has most of the turns has one of the rarest quarter.
            is_rare = rank <= len(marks) // 4
            for known in holders if is_rare else holders[:_ASKED_FOR_A_COMMON_TURN]:
                weights[known] += 1 / len(holders)
        best = nlargest(_MOST_CANDIDATES, weights, key=lambda known: (weights[known], -known.id))
        telling = [known for known in best if weights[known] >= _TELLING_WEIGHT]
        return max(telling, best[:_LEAST_CANDIDATES], key=len)


def _fingerprints(before: TurnMark | None, marks: Sequence[TurnMark]) -> Iterator[int]:
    """Hash each turn. One without a time zone is hashed together with its neighbour, in a way that
    depends on neither their order nor the zone."""
    for previous, mark in pairwise(chain([before], marks)):
        assert mark is not None
        if mark.has_zone:
            yield hash((mark.text_key, mark.seconds))
        elif previous is None:
            yield hash((mark.text_key, (mark.seconds or 0) % ZONE_STEP_SECONDS))
        else:
            times = (previous.seconds or 0, mark.seconds or 0)
            yield hash((previous.text_key + mark.text_key, sum(times) % ZONE_STEP_SECONDS))
