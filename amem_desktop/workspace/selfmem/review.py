"""The two tools that check the workspace. Neither changes it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from amem_desktop.notes.facts import comparing
from amem_desktop.notes.records import Note
from amem_desktop.sources.records import Turn
from amem_desktop.text.passages import sentences
from amem_desktop.text.times import epoch_seconds
from amem_desktop.workspace.records import Finding, Flaw
from amem_desktop.workspace.selfmem.transcript import TranscriptReader

_SEARCHED_FOR_CHANGES = 200  # of the latest entries
_HITS = 3


@dataclass(frozen=True)
class SelfTest:
    answering: list[Note]  # entries that cite what the transcript answers with
    missing: list[Turn]  # or else those turns


def review(entries: Sequence[Note], transcript: TranscriptReader) -> list[Finding]:
    return [*_unsupported(entries, transcript), *_in_pairs(entries), *stale(entries, transcript)]


def self_test(question: str, entries: Sequence[Note], transcript: TranscriptReader) -> SelfTest:
    """The workspace answers a question if an entry found for it cites a turn found for it."""
    asked = comparing.subject(question)
    turns = [t for t in transcript.search(question, _HITS) if comparing.subject(t.text) & asked]
    ids = {turn.id for turn in turns}
    found = comparing.related(entries, question, _HITS)
    answering = [entry for entry in found if any(c.turn_id in ids for c in entry.citations)]
    return SelfTest(answering, [] if answering else turns)


def _unsupported(entries: Sequence[Note], transcript: TranscriptReader) -> Iterator[Finding]:
    """Entries whose quotes have left the transcript. One that the user wrote needs no quote."""
    turns = transcript.turns({each.turn_id for entry in entries for each in entry.citations})
    for entry in (each for each in entries if "content" not in each.locked):
        found = [
            c for c in entry.citations if c.turn_id in turns and c.quote in turns[c.turn_id].text
        ]
        if len(found) < max(len(entry.citations), 1):
            yield Finding(Flaw.UNSUPPORTED, (entry,), "A quote is no longer in the transcript.")


def _in_pairs(entries: Sequence[Note]) -> Iterator[Finding]:
    by_word: dict[str, list[Note]] = defaultdict(list)
    for new in sorted(entries, key=lambda entry: entry.order):
        words = comparing.subject(new.content, new.speaker)
        earlier = {old.id: old for word in sorted(words) for old in by_word[word]}
        for old in earlier.values():
            is_close = len(words & comparing.subject(old.content, old.speaker)) > len(words) / 2
            if comparing.repeats(old, new.content, new.speaker) or comparing.repeats(
                new, old.content, old.speaker
            ):
                yield Finding(Flaw.DUPLICATE, (old, new), "One says all that the other does.")
            elif is_close and comparing.has_other_number(old, new.content, new.speaker):
                yield Finding(Flaw.CONTRADICTION, (old, new), "They give different numbers.")
        for word in words:
            by_word[word].append(new)


def stale(entries: Sequence[Note], transcript: TranscriptReader) -> Iterator[Finding]:
    cited = {each.turn_id for entry in entries for each in entry.citations}
    for entry in entries[-_SEARCHED_FOR_CHANGES:]:
        as_of = epoch_seconds(entry.time) or 0, max((c.turn_id for c in entry.citations), default=0)
        for turn in transcript.search(entry.content, _HITS):
            is_later = (epoch_seconds(turn.time) or 0, turn.id) > as_of and turn.id not in cited
            if is_later and (sentence := _changing_sentence(entry, turn)):
                yield Finding(Flaw.STALE, (entry,), f"Later: “{sentence}”", turn.id)
                break


def _changing_sentence(entry: Note, turn: Turn) -> str:
    said = (turn.text[start:stop] for start, stop in sentences(turn.text, 0, 4000))
    stated = (sentence for sentence in said if not sentence.endswith("?"))
    changing = (each for each in stated if comparing.may_change(entry, each, turn.speaker))
    return next(
        (each for each in changing if comparing.same_subject(entry, each, turn.speaker)), ""
    )
