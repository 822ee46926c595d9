"""The tools that write. Each checks an action against what was said, and proposes versions."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from amem_desktop.notes.facts import comparing
from amem_desktop.notes.grounding import (
    GroundingText,
    claims,
    denies,
    tells_of_change,
    tidy_sentence,
)
from amem_desktop.notes.merging import replaced_by_all
from amem_desktop.notes.records import ASSISTANTS_OWN, Citation, Note, NoteState
from amem_desktop.sources.records import Turn
from amem_desktop.text.passages import sentences
from amem_desktop.text.relative_dates import with_dates_resolved
from amem_desktop.text.strings import one_line
from amem_desktop.text.times import epoch_seconds, local_day
from amem_desktop.workspace.records import EXACT_FACTS, Tool
from amem_desktop.workspace.selfmem.actions import Action, LoopView
from amem_desktop.workspace.selfmem.arguments import LONGEST_TEXT

MOST_ENTRIES = 1000
_LEAST_SUPPORT = 0.6
_MOST_QUOTES = 3
_READ_FOR_QUOTES = 20_000
_OTHER = "other"


class RefusedError(Exception):
    """Its message is feedback for the model."""

    def __init__(
        self, reason: str, withhold: Tool | None = None, about: Note | None = None
    ) -> None:
        super().__init__(reason)
        self.withhold, self.about = withhold, about


@dataclass(frozen=True)
class Write:
    before: Note | None  # the entry that it rewrites or replaces
    after: Note  # its id is 0 if it is new


def propose(
    action: Action, view: LoopView, entries: Sequence[Note], flagged: set[int]
) -> list[Write]:
    """`flagged` are the entries that the last review found fault with."""
    changed = action.entries if action.tool not in (Tool.ADD, Tool.RECORD) else ()
    if any("content" in entry.locked for entry in changed):
        raise RefusedError("The user has locked that entry.", action.tool)
    if action.tool is Tool.ARCHIVE:
        return _archive(action, view, flagged)
    is_full = sum(not entry.is_inside_a_note for entry in entries) >= MOST_ENTRIES
    if action.tool in (Tool.ADD, Tool.RECORD) and is_full:
        raise RefusedError("The workspace is full; merge or archive first.", action.tool)
    if not claims(action.text):
        raise RefusedError("The text says nothing.")
    return _WRITERS[action.tool](action, view, entries)


def _add(action: Action, view: LoopView, entries: Sequence[Note]) -> list[Write]:
    text = tidy_sentence(action.text, LONGEST_TEXT)
    turns = _supporting(text, action, view)
    entry = _citing(_new(action.section), text, turns)
    is_change = any(tells_of_change(each.quote) for each in entry.citations)
    for other in comparing.related(entries, text, 5):
        if comparing.repeats(other, text, entry.speaker):
            raise RefusedError("The workspace says that already.", about=other)
        differs = comparing.has_other_number(other, text, entry.speaker)
        if is_change and differs and _is_older(other, entry) and "content" not in other.locked:
            raise RefusedError("That changes an entry that is there; replace it.", Tool.ADD, other)
    return [Write(None, entry)]


def _record(action: Action, view: LoopView, entries: Sequence[Note]) -> list[Write]:
    pattern = re.compile(r"\s+".join(map(re.escape, action.text.split())))
    for turn in view.messages:
        if match := pattern.search(turn.text):
            if any(entry.content == match.group() for entry in entries):
                raise RefusedError("The workspace says that already.")
            entry = replace(_new(""), section=EXACT_FACTS, content=match.group())
            return [Write(None, _dated(entry, [turn], (Citation(turn.id, match.group()),)))]
    raise RefusedError("No message has exactly those words.", Tool.RECORD)


def _replace(action: Action, view: LoopView, _: Sequence[Note]) -> list[Write]:
    old, text = _one_entry(action), tidy_sentence(action.text, LONGEST_TEXT)
    turns = _supporting(text, action, view, old)
    new = _citing(replace(_new(""), section=old.section, subject=old.subject), text, turns)
    shared = comparing.overlap(
        comparing.subject(old.content, old.speaker), comparing.subject(text, old.speaker)
    )
    if shared < 0.34 or (new.speaker != old.speaker and old.speaker not in text):
        raise RefusedError("That entry is about something else; add a new one.", Tool.REPLACE)
    if not _is_older(old, new):
        raise RefusedError("That entry is newer than the message.", Tool.REPLACE)
    # What the new text keeps of the old one still rests on the old quotes.
    kept = claims(text) - GroundingText(*(each.quote for each in new.citations)).supported(
        claims(text)
    )
    earlier = tuple(each for each in old.citations if GroundingText(each.quote).supported(kept))
    citations = *earlier[-_MOST_QUOTES:], *new.citations
    return [Write(old, replace(new, citations=citations, replaces=(*old.replaces, old.id)))]


def _merge(action: Action, _: LoopView, __: Sequence[Note]) -> list[Write]:
    if len(action.entries) < 2:
        raise RefusedError("A merge takes two entries or more.", Tool.MERGE)
    text = _reworded(action.text, action.entries)
    *older, newest = sorted(action.entries, key=lambda entry: entry.order)
    citations = tuple(dict.fromkeys(c for entry in (*older, newest) for c in entry.citations))
    replaces = replaced_by_all(action.entries)
    heir = Write(newest, replace(newest, content=text, citations=citations, replaces=replaces))
    return [heir, *(Write(entry, replace(entry, archived=True)) for entry in older)]


def _refine(action: Action, _: LoopView, __: Sequence[Note]) -> list[Write]:
    old = _one_entry(action)
    if (text := _reworded(action.text, [old])) == old.content:
        raise RefusedError("That is what the entry says already.", Tool.REFINE)
    if old.section == EXACT_FACTS:
        raise RefusedError("An exact fact keeps its words.", Tool.REFINE)
    return [Write(old, replace(old, content=text))]


def _archive(action: Action, view: LoopView, flagged: set[int]) -> list[Write]:
    old = _one_entry(action)
    ends_it = (
        comparing.same_subject(old, turn.text, turn.speaker) and tells_of_change(turn.text)
        for turn in view.messages
    )
    if old.id not in flagged and not any(ends_it):
        raise RefusedError(
            "Neither a message nor the review speaks against that entry.", Tool.ARCHIVE
        )
    return [Write(old, replace(old, archived=True))]


def _one_entry(action: Action) -> Note:
    if not action.entries:
        raise RefusedError("Name the entry.", action.tool)
    return action.entries[0]


def _new(section: str) -> Note:
    name = section if section not in ("", EXACT_FACTS, *ASSISTANTS_OWN) else _OTHER
    return Note(0, "", state=NoteState.REFINED, section=name)


def _is_older(old: Note, new: Note) -> bool:
    """Without times, or with the same one, the order of the turns decides."""
    times = epoch_seconds(old.time), epoch_seconds(new.time)
    if times[0] is not None and times[1] is not None and times[0] != times[1]:
        return times[0] < times[1]
    last_old, last_new = (max((c.turn_id for c in e.citations), default=0) for e in (old, new))
    return last_old <= last_new


def _said(turn: Turn, text: str | None = None) -> str:
    """As written, and as the model read it."""
    text = turn.text[:_READ_FOR_QUOTES] if text is None else text
    return f"{text} {with_dates_resolved(text, local_day(turn.time))}"


def _supporting(text: str, action: Action, view: LoopView, old: Note | None = None) -> list[Turn]:
    """The message that bears the text out, or failing that all of them together."""
    kept = old.content if old else ""
    is_reversed = bool(old) and denies(text) != denies(kept)
    if not (claims(text, ["user"]) - claims(kept) or is_reversed):
        raise RefusedError("That is what the entry says already.", action.tool)
    reason = "No message says that."
    for turns in (*([turn] for turn in reversed(view.messages)), view.messages):
        names, heard = [turn.speaker for turn in turns], " ".join(map(_said, turns))
        source, said = GroundingText(heard, kept, *names, "user"), claims(text, [*names, "user"])
        has_news = GroundingText(heard).supported(said if is_reversed else said - claims(kept))
        if denies(text) and not (denies(f"{heard} {kept}") or tells_of_change(heard)):
            continue
        if not has_news or len(source.supported(said)) < _LEAST_SUPPORT * len(said):
            continue
        # An entry opens with a name, so its first word is checked as one.
        invented = source.invented_specific(f"that {text}")
        other_numbers = comparing.numbers(text) - comparing.numbers(f"{heard} {kept}")
        if not (specific := invented or min(other_numbers, default="")):
            return list(turns)
        reason = f"No message says “{one_line(specific, 30)}”."
    raise RefusedError(reason)


def _citing(entry: Note, text: str, turns: Sequence[Turn]) -> Note:
    """The quotes are the fewest sentences that have the text's words."""
    left, quotes = claims(text, [turn.speaker for turn in turns]), list[Citation]()
    offered = {
        Citation(turn.id, sentence): GroundingText(_said(turn, sentence)).supported(left)
        for turn in turns
        for start, stop in sentences(turn.text, 0, _READ_FOR_QUOTES)
        if not (sentence := turn.text[start:stop]).endswith("?")
        or len(turn.text) > 2 * len(sentence)
    }
    while len(quotes) < _MOST_QUOTES and any(words & left for words in offered.values()):
        quotes.append(max(offered, key=lambda each: len(offered[each] & left)))
        left = left - offered[quotes[-1]]
    if not quotes or all(each.quote.endswith("?") for each in quotes):
        raise RefusedError("That was only asked, not said.")
    cited = [turn for turn in turns if any(each.turn_id == turn.id for each in quotes)]
    return _dated(replace(entry, content=text), cited, tuple(c for c in offered if c in quotes))


def _dated(entry: Note, turns: Sequence[Turn], citations: tuple[Citation, ...]) -> Note:
    latest = max(turns, key=lambda turn: (epoch_seconds(turn.time) or 0, turn.id))
    return replace(entry, speaker=latest.speaker, time=latest.time, citations=citations)


def _reworded(given: str, entries: Sequence[Note]) -> str:
    """The new wording, if it neither adds to the entries nor loses anything of them."""
    text, names = tidy_sentence(given, LONGEST_TEXT), [entry.speaker for entry in entries]
    known = [part for e in entries for part in (e.content, *(c.quote for c in e.citations))]
    source, said = GroundingText(*known, *names), claims(text, names)
    invents = source.invented_specific(text) or comparing.numbers(text) - comparing.numbers(
        " ".join(known)
    )
    is_reversed = denies(text) != any(denies(entry.content) for entry in entries)
    if invents or is_reversed or len(source.supported(said)) < _LEAST_SUPPORT * len(said):
        raise RefusedError("The entries do not say that.")
    for entry in entries:
        own = claims(entry.content, names)
        loses_number = comparing.numbers(entry.content) - comparing.numbers(text)
        if loses_number or len(GroundingText(text).supported(own)) < _LEAST_SUPPORT * len(own):
            raise RefusedError("That loses what an entry says.")
    return text


_WRITERS: dict[Tool, Callable[[Action, LoopView, Sequence[Note]], list[Write]]] = {
    Tool.ADD: _add,
    Tool.RECORD: _record,
    Tool.REPLACE: _replace,
    Tool.MERGE: _merge,
    Tool.REFINE: _refine,
}
WRITING_TOOLS = frozenset((*_WRITERS, Tool.ARCHIVE))
