"""Whether a later fact repeats an earlier one, or makes it out of date.

A small model's verdict on two similar facts depends more on the prompt than on the facts. So the
words must show a change first. Where they leave a doubt, the model can refuse it.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from amem_desktop.llm.prompting import decode_reply, excerpt, object_schema
from amem_desktop.llm.records import Prompt
from amem_desktop.notes.facts import comparing
from amem_desktop.notes.grounding import denies, tells_of_change, turns_round
from amem_desktop.notes.records import Note
from amem_desktop.notes.segments.worth import KIN, tells_of_a_deed
from amem_desktop.text.words import content_words, stems

_INSTRUCTIONS = "Say in JSON whether the later sentence updates the earlier one."
_SCHEMA = object_schema(is_update={"type": "boolean"})
_LEAST_COSINE_OF_A_REPEAT = 0.85
_LEAST_SHARED, _MOST_WORDS_WITHOUT_A_CUE = 0.5, 3
# These say how much or that something changed, and not of what.
_GENERAL = stems(
    "add amount aside budget cap change cost day decide fine limit max month monthly move night "
    "old pay plan price set spend stay time twice week weekly year"
)
_AMOUNT = re.compile(r"([$€£₩]?)(\d+(?:[.,]\d+)*(?::\d\d)?)(?:st|nd|rd|th)? ?(%|[^\W\d]*)")
_LABELLED = re.compile(
    r"\b(port|version|room|gate|platform|flat|floor|size|level|extension) (\d+(?:\.\d+)*)", re.I
)
_DAY = re.compile(
    r"\b(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|January|February|March|April|May|June|July|"
    r"August|September|October|November|December)|.요일"
)
_RESCHEDULED = re.compile(
    rf"\b(?:move[sd]?|postponed|rescheduled|pushed|now)\b.{{0,30}}(?:{_DAY.pattern})"
    r"|바[꾸꿨뀌]|미[루뤘]|옮[기겼]"
)
_PERHAPS = re.compile(
    r"\b(?:could|might|maybe|perhaps|thinking (?:of|about)|if I)\b", re.IGNORECASE
)
_ENDED = re.compile(
    r"\b(?:anymore|no longer|cancell?ed|called off|quit|sold|stopped|gave up|dropped|"
    r"switched(?: \w+){0,3} from) ?(\D{0,40})|(.{0,14})(?:취소|그만|끊었|팔았)",
    re.IGNORECASE,
)
_BEGAN = re.compile(r"\b(?:booked|started|joined|signed|bought)\b")
# A person has one of each at a time, so a new one replaces the old without naming it.
_ONE_AT_A_TIME = [
    (re.compile(state, re.IGNORECASE), re.compile(change, re.IGNORECASE))
    for state, change in (
        (
            r"\bI(?: live|['’]m living| am living) in\b|\bI (?:\w+ )?moved to\b|에 살[아고]",
            r"\b(?:I|we)(?:['’]ve| have)? (?:\w+ )?moved to (?-i:[A-Z])|"
            r"\bI (?:now live|live in \w+ now)|로 이사했",
        ),
        (
            r"\bI(?: work|['’]m working| am working) (?:at|for)\b|에서 일[해하]",
            r"\bI (?:now work (?:at|for)|work (?:at|for) \w+ now)|로 이직했"
            r"|\b(?:I(?:['’]ve)? (?:\w+ ){1,3}|[Mm]y )new job at\b",
        ),
    )
]


@dataclass(frozen=True)
class _Reply:
    is_update: bool


def is_repeat(fact: Note, other: Note, cosine: float) -> bool:
    """The other fact, which is no later, says all that this one does."""
    return (
        cosine >= _LEAST_COSINE_OF_A_REPEAT
        and other.order <= fact.order
        and comparing.repeats(other, fact.content, fact.speaker)
    )


def may_replace(earlier: Note, later: Note) -> bool:
    """By what was said, since a fact's own wording has the dates that code resolved."""
    if not (earlier.citations and later.citations) or "content" in earlier.locked:
        return False
    is_same_turn = earlier.citations[-1].turn_id == later.citations[-1].turn_id
    if is_same_turn or earlier.speaker != later.speaker:
        return False
    old, new = _as_said(earlier), _as_said(later)
    if _PERHAPS.search(new):
        return False
    for state, change in _ONE_AT_A_TIME:
        if state.search(old) and change.search(new):
            return _names(old).isdisjoint(_names(new)) or " from " in new
    shared = _things(old) & _things(new)
    if not shared or _of_different_things(old, new, shared):
        return False
    return _gives_another_value(old, new) or _ends(old, new, shared)


def is_plain(earlier: Note, later: Note) -> bool:
    """Of a pair that `may_replace`: the later fact says that it is a change, and of what."""
    old, new = _as_said(earlier), _as_said(later)
    names_old_value = comparing.numbers(old) & comparing.numbers(new)
    is_same_thing = comparing.overlap(_things(old), _things(new)) == 1
    return tells_of_change(new) and bool(names_old_value or is_same_thing)


def prompt(earlier: Note, later: Note) -> Prompt:
    question = f"Earlier: {excerpt(earlier.content, 400)}\nLater: {excerpt(later.content, 400)}"
    return Prompt("replace", _INSTRUCTIONS, question, _SCHEMA, 40, attempts=2)


def read(text: str) -> bool:
    return decode_reply(text, _Reply).is_update


def _as_said(fact: Note) -> str:
    """With what it refers to, if it names next to nothing itself."""
    turn_id = fact.citations[-1].turn_id
    own = " ".join(each.quote for each in fact.citations if each.turn_id == turn_id)
    return own if len(_things(own)) > 1 else " ".join(each.quote for each in fact.citations)


def _names(text: str) -> set[str]:
    return {w.stem for w in content_words(text) if w.start and not w.text[0].islower()}


def _things(text: str) -> frozenset[str]:
    units = stems(" ".join(unit for _, _, unit in _AMOUNT.findall(text)))
    return comparing.subject(text) - _GENERAL - units - stems(" ".join(_DAY.findall(text)))


def _of_different_things(old: str, new: str, shared: frozenset[str]) -> bool:
    """As green tea and black tea are, or my rent and my sister's."""
    kin_before, kin_after = (
        {found.split()[-1].lower() for found in KIN.findall(t)} for t in (old, new)
    )
    if kin_after - kin_before - {"boss", *(word.text.lower() for word in content_words(old))}:
        return True
    before, after = (_modifiers(text, shared) for text in (old, new))
    return any(before[stem] != after[stem] for stem in before.keys() & after)


def _modifiers(text: str, shared: frozenset[str]) -> dict[str, str]:
    """For each shared word, the thing that is named just before it."""
    own = _things(text) - shared
    return {
        word.stem: previous.stem
        for previous, word in pairwise(content_words(text))
        if word.stem in shared
        and previous.stem in own
        and text[previous.stop : word.start] in (" ", "'s ", "’s ")
        and not tells_of_change(previous.text)
    }


def _gives_another_value(old: str, new: str) -> bool:
    before, after = _amounts(old), _amounts(new)
    changed = [unit for unit in before.keys() & after if after[unit] - before[unit]]
    has_cue = tells_of_change(new)
    if has_cue and any(before[unit] & after[unit] for unit in changed):  # "from 100 to 150"
        return True
    old_things, new_things = _things(old), _things(new)
    fewest, shared = min(len(old_things), len(new_things)), len(old_things & new_things)
    # What was done on one day stays true whatever is done on another.
    if shared < _LEAST_SHARED * fewest or (tells_of_a_deed(old) and not tells_of_change(old)):
        return False
    days_before, days_after = set(_DAY.findall(old)), set(_DAY.findall(new))
    if _RESCHEDULED.search(new) and days_before and days_after - days_before:
        return shared == fewest or shared > 1
    # With no word of change, it must be the same statement but for the amount.
    is_restated = (
        new_things <= old_things
        and fewest <= _MOST_WORDS_WITHOUT_A_CUE
        and days_after <= days_before
        and not (tells_of_a_deed(new) or turns_round(old, new))
    )
    return bool(changed) and (has_cue or is_restated)


def _ends(old: str, new: str, shared: frozenset[str]) -> bool:
    if _ENDED.search(old) or (tells_of_a_deed(old) and not _BEGAN.search(old)):
        return False
    old_things, new_things = _things(old), _things(new)
    if denies(new) and not denies(old) and new_things - stems("anymore longer") <= shared:
        return len(shared) >= _LEAST_SHARED * len(old_things)
    ended = " ".join(part for parts in _ENDED.findall(new) for part in parts)
    named = [word.stem for word in content_words(ended) if word.stem in new_things][:2]
    hits = len(shared.intersection(named))
    return hits == 2 or (hits == 1 and len(old_things) <= _MOST_WORDS_WITHOUT_A_CUE)


def _amounts(text: str) -> dict[str, set[str]]:
    """The numbers in a text by their unit, since 24 January does not correct 4 kg."""
    found: dict[str, set[str]] = {}
    for currency, number, word in _AMOUNT.findall(text):
        is_korean = not word.isascii()
        unit = (
            currency or ":" * (":" in number) or (word[:1] if is_korean else "".join(stems(word)))
        )
        if unit := unit or word.lower() * (word.lower() in ("%", "am", "may")):
            found.setdefault(unit, set()).add(number)
    for label, number in _LABELLED.findall(text):
        found.setdefault(label.lower(), set()).add(number)
    return found
