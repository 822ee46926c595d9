"""The evidence for a summary or a timeline: lines from all over its scope, and not the top hits."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, zip_longest

import numpy as np

from amem_desktop.arrays import Floats, Ints, Mask
from amem_desktop.ask.evidence.lines import Line
from amem_desktop.ask.evidence.passages import Choice
from amem_desktop.ask.evidence.room import Room
from amem_desktop.notes.grounding import tells_of_change
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.records import ItemId
from amem_desktop.search.first_stage import FirstStage, best
from amem_desktop.text.passages import mentioned
from amem_desktop.text.relative_dates import written_span
from amem_desktop.text.times import local_day
from amem_desktop.text.words import stems

_NEARLY_AS_GOOD, _BESIDE_EXACT_MATCHES = 3.5, 1.5  # in the first stage's score
_LINES_A_NOTE, _STEPS_A_NOTE = 5, 2
_LEAST_WORTH = -0.4
_WORTH_OF_A_REPLY = 0.4  # more, since a reply is read without the question that it answers
_MATCH, _CHANGE = 5.0, 1.5  # against a line's worth
_LEAST_MATCH, _LEAST_FOR_A_STEP = 0.4, 0.55  # of the best line's
_A_CHANGE_MATCHES = 1.3  # times as well, since it names the new thing and seldom the subject
_REPEATED = 0.8


@dataclass(frozen=True)
class Survey:
    notes: list[list[ItemId]]  # the turns to read of each chosen note, the likeliest note first
    total: int  # of the notes that are surely about the subject


def survey(found: FirstStage, segments: Ints, room: Room, *, has_subject: bool) -> Survey:
    """A third of the notes are the best, and the rest are spread evenly over the time."""
    corpus = found.corpus
    near, surely = (
        _about_the_subject(found, room) if has_subject else (found.allowed, found.allowed)
    )
    total = len(np.unique(segments[surely]))
    positions = np.flatnonzero(surely if total >= room.outlined else near)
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
    return Survey(notes, total)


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
    a_note = max(_LINES_A_NOTE, room.outlined // max(len(notes), 1))
    offers = [_offered(lines, _LEAST_MATCH * top)[:a_note] for lines in usable]
    if not any(offers):  # only small talk or questions, which is then what there is to say
        offers = [sorted(lines, key=lambda each: -_value(each))[:1] for lines in usable]
    chosen = _distinct(filter(None, chain(*zip_longest(*offers))), room.outlined)
    headings = _headings(sorted(chosen, key=lambda each: each.order), room.a_call)
    return [Choice(line, heading=headings[line.memory.id]) for line in chosen]


def timeline(notes: Sequence[Sequence[Line]], names: Sequence[str], room: Room) -> list[Choice]:
    """The statements that match best, and above all those that tell of a change."""
    is_about = _test_of(names)
    usable = [[e for e in lines if is_about(e) and not e.is_question] for lines in notes]
    least = _LEAST_FOR_A_STEP * max((each.match for each in chain(*usable)), default=0)

    def value(line: Line) -> float:
        return _value(line) + _CHANGE * (tells_of_change(line.said) - line.is_by_assistant)

    def is_a_step(line: Line) -> bool:
        return line.match * (_A_CHANGE_MATCHES if tells_of_change(line.said) else 1) >= least

    steps = []
    for lines in usable:
        good = sorted(filter(is_a_step, lines), key=value)
        by_turn = sorted({each.memory.id: each for each in good}.values(), key=value, reverse=True)
        steps += by_turn[:1] + [e for e in by_turn[1:_STEPS_A_NOTE] if not e.is_by_assistant]
    chosen = _distinct(sorted(steps, key=value, reverse=True), room.listed * 3 // 4)
    return [Choice(line) for line in chosen]


def _about_the_subject(found: FirstStage, room: Room) -> tuple[Mask, Mask]:
    """The turns that may be, and those that surely are."""
    scores, is_exact = np.where(found.is_plausible, found.scores, -np.inf), found.exactness > 0

    def within(margin: float) -> Mask:
        return found.allowed & (is_exact | (scores > scores.max(initial=-np.inf) - margin))

    near = within(_NEARLY_AS_GOOD)
    surely = within(_BESIDE_EXACT_MATCHES) if is_exact.any() else near.copy()
    # One title that matches can leave all other turns far behind.
    near[best(np.where(found.allowed, scores, -np.inf), 2 * room.outlined)] = True
    return near, surely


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
        or bool(tells_of_them.search(line.said) or tells_of_them.search(line.fact))
    )


def _value(line: Line) -> float:
    return min(line.worth, 3) + _MATCH * line.match - 1.5 * line.is_question


def _offered(lines: Sequence[Line], least_match: float) -> list[Line]:
    good = (
        each
        for each in lines
        if each.match >= least_match
        and (
            each.worth + _WORTH_OF_A_REPLY * each.is_by_assistant >= _LEAST_WORTH
            or each.covers >= 0.5
        )
        and (each.covers or not each.is_question)
    )
    by_turn = {each.memory.id: each for each in sorted(good, key=_value)}
    return sorted(by_turn.values(), key=lambda each: -_value(each))


def _distinct(lines: Iterable[Line], most: int) -> list[Line]:
    chosen: list[Line] = []
    for line in lines:
        if len(chosen) < most and not _repeats(line, chosen):
            chosen.append(line)
    return chosen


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
