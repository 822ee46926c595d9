"""The evidence for a summary or a timeline: lines from all over its scope, and not the top hits."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, zip_longest

import numpy as np

from amem_desktop.arrays import Floats, Ints, Mask
from amem_desktop.ask.evidence.lines import Line
from amem_desktop.ask.evidence.passages import Choice
from amem_desktop.ask.evidence.room import Room
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.records import ItemId
from amem_desktop.search.first_stage import FirstStage
from amem_desktop.text.passages import mentioned
from amem_desktop.text.relative_dates import written_span
from amem_desktop.text.times import local_day
from amem_desktop.text.words import stems

_NEARLY_AS_GOOD, _BESIDE_EXACT_MATCHES = 3.5, 1.5  # in the first stage's score
_LINES_A_NOTE = 5
_LEAST_WORTH = -0.4
_MATCH = 5.0  # against a line's worth
_LEAST_MATCH = 0.35  # of the best line's
_REPEATED = 0.8


@dataclass(frozen=True)
class Survey:
    notes: list[list[ItemId]]  # the turns to read of each chosen note, the likeliest note first
    total: int  # of the notes that are about the subject


def survey(found: FirstStage, segments: Ints, room: Room, *, has_subject: bool) -> Survey:
    """A third of the notes are the best, and the rest are spread evenly over the time."""
    corpus = found.corpus
    positions = np.flatnonzero(_about_the_subject(found) if has_subject else found.allowed)
    if not len(positions):
        return Survey([], 0)
    promise = found.scores[positions] if has_subject else _substance(found, positions)
    starts = np.flatnonzero(np.diff(segments[positions], prepend=-1))
    weight = (np.maximum if has_subject else np.add).reduceat(promise, starts)
    best = np.argsort(-weight, kind="stable")[: room.outlined // 3]
    by_time = np.argsort(np.nan_to_num(corpus.epoch[positions[starts]]), kind="stable")
    stretches = np.array_split(by_time[~np.isin(by_time, best)], room.outlined - len(best))
    chosen = [*best, *(each[weight[each].argmax()] for each in stretches if len(each))]
    stops, notes = np.append(starts[1:], len(positions)), []
    for note in chosen:
        own = starts[note] + np.argsort(-promise[starts[note] : stops[note]], kind="stable")
        notes.append(item_keys.unpack(corpus.keys[positions[own[: room.turns_a_note]]]))
    return Survey(notes, len(starts))


def outline(
    notes: Sequence[Sequence[Line]], names: Sequence[str], room: Room, *, keeps_outdated: bool
) -> list[Choice]:
    """Each note gives its best line before any gives a second. A turn gives at most one."""
    is_about = _test_of(names)
    usable = [
        [e for e in lines if is_about(e) and (keeps_outdated or not e.is_outdated)]
        for lines in notes
    ]
    top = max((each.match for each in chain(*usable)), default=0)
    offers = [_offered(lines, _LEAST_MATCH * top) for lines in usable]
    if not any(offers):  # only small talk or questions, which is then what there is to say
        offers = [sorted(lines, key=lambda each: -_value(each))[:1] for lines in usable]
    chosen: list[Line] = []
    for line in filter(None, chain(*zip_longest(*offers))):
        if len(chosen) < room.outlined and not _repeats(line, chosen):
            chosen.append(line)
    headings = _headings(sorted(chosen, key=lambda each: each.order), room.a_call)
    return [Choice(line, heading=headings[line.memory.id]) for line in chosen]


def _about_the_subject(found: FirstStage) -> Mask:
    scores, is_exact = np.where(found.is_plausible, found.scores, -np.inf), found.exactness > 0
    margin = _BESIDE_EXACT_MATCHES if is_exact.any() else _NEARLY_AS_GOOD
    return found.allowed & (is_exact | (scores > scores.max(initial=-np.inf) - margin))


def _substance(found: FirstStage, positions: Ints) -> Floats:
    """What each turn promises, before its text is read."""
    corpus = found.corpus
    signs = (corpus.tells_of_self, corpus.tells_when, corpus.has_number)
    told = np.minimum(corpus.length[positions], 300) / 150 + sum(s[positions] for s in signs)
    return np.where(corpus.by_assistant[positions], 0.5, told)


def _test_of(names: Sequence[str]) -> Callable[[Line], bool]:
    """A name with punctuation after it is only a way of addressing somebody."""
    folded, named = {n.casefold() for n in names}, "|".join(map(re.escape, names))
    tells_of_them = re.compile(rf"\b(?:{named})(?![a-z]|[,!?])|[a-z] (?:{named})\b", re.I)
    return lambda line: (
        not names
        or line.memory.speaker.casefold() in folded
        or bool(tells_of_them.search(line.said))
    )


def _value(line: Line) -> float:
    return min(line.worth, 3) + _MATCH * line.match - 1.5 * line.is_question


def _offered(lines: Sequence[Line], least_match: float) -> list[Line]:
    good = (
        each
        for each in lines
        if each.match >= least_match
        and (each.worth >= _LEAST_WORTH or each.covers >= 0.5)
        and (each.covers or not each.is_question)
    )
    by_turn = {each.memory.id: each for each in sorted(good, key=_value)}
    return sorted(by_turn.values(), key=lambda each: -_value(each))[:_LINES_A_NOTE]


def _repeats(line: Line, chosen: Sequence[Line]) -> bool:
    own = stems(line.said)
    numbers = {word for word in own if word[0].isdigit()}
    shares = (mentioned(own, e.said) for e in chosen if e.memory.speaker == line.memory.speaker)
    return any(numbers <= share and len(share) > _REPEATED * len(own) for share in shares)


def _headings(in_order: Sequence[Line], most: int) -> dict[ItemId, str]:
    """Days are joined while their lines fit one call of the model."""
    parts: list[list[Line]] = []
    for day, of_day in groupby(in_order, lambda each: local_day(each.memory.time)):
        lines = list(of_day)
        if day and parts and parts[-1][0].memory.time and len(parts[-1]) + len(lines) <= most:
            parts[-1] += lines
        else:
            parts.append(lines)
    return {
        line.memory.id: written_span(
            local_day(part[0].memory.time), local_day(part[-1].memory.time)
        )
        for part in parts
        for line in part
    }
