"""A page's lines: its facts, and the key sentences of those of its notes that have none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from amem_desktop.notes import note_store
from amem_desktop.notes.facts import fact_store
from amem_desktop.notes.facts.records import Fact
from amem_desktop.notes.records import Citation, Note
from amem_desktop.pages.mentions import SPEAKER_LABEL
from amem_desktop.pages.names import CHARACTERS_READ, names_in
from amem_desktop.pages.records import Line, Subject
from amem_desktop.sources import turn_store
from amem_desktop.sources.records import Turn
from amem_desktop.text.passages import split_sentences
from amem_desktop.text.prose import plain_text, prose_sentences, without_filler
from amem_desktop.vault.storage.session import Session

_MOST_SENTENCES_A_NOTE = 3
_FEWEST_CHARACTERS = 12


def of_facts(session: Session, note_of: dict[int, int]) -> dict[int, Line]:
    """Given each fact's id, and its note's or 0."""
    facts = fact_store.get(session, note_of)
    turns = turn_store.get(session, {fact.source.turn_id for fact in facts})
    return {
        fact.id: _from_turn(_line(fact, note_of[fact.id]), turns.get(fact.source.turn_id))
        for fact in facts
    }


def of_notes(session: Session, ids: Sequence[int], subject: Subject) -> dict[int, list[Line]]:
    notes = note_store.get(session, ids).values()
    turns = turn_store.get(session, {turn_id for note in notes for turn_id in note.turn_ids})
    return {
        note.id: _key_lines(note, [turns[i] for i in note.turn_ids if i in turns], subject)
        for note in notes
    }


def _line(fact: Fact, note_id: int) -> Line:
    return Line(fact.text, fact.subject, fact.time, note_id or None, fact.source, fact=fact)


def _from_turn(line: Line, turn: Turn | None) -> Line:
    return replace(line, source_id=turn.source_id, conversation=turn.conversation) if turn else line


def _key_lines(note: Note, turns: Sequence[Turn], subject: Subject) -> list[Line]:
    """They are read from its content, so that the user's edits count."""
    about = [
        (speaker, sentence)
        for speaker, sentence in _sentences(note)
        if subject.kind.level is not None
        or subject.is_called(speaker)
        or any(map(subject.is_called, names_in(sentence)))
    ]
    stated = [each for each in about if each[1][-1] != "?" and len(each[1]) >= _FEWEST_CHARACTERS]
    lines = []
    for speaker, sentence in stated[:_MOST_SENTENCES_A_NOTE] or about[:1]:
        line = Line(without_filler(plain_text(sentence)), speaker, note.time, note.id)
        if turn := _source_of(speaker, sentence, turns):
            source = Citation(turn.id, sentence)
            line = replace(line, speaker=turn.speaker, time=turn.time, source=source)
        lines.append(_from_turn(line, turn))
    return lines


def _sentences(note: Note) -> Iterator[tuple[str, str]]:
    """Each with its speaker."""
    content = note.content[:CHARACTERS_READ]
    if not note.is_summary:
        yield from ((note.speaker, each) for each in prose_sentences(content) if each)
        return
    for line in content.split("\n"):
        label = SPEAKER_LABEL.match(line)
        speaker, said = (label[1], line[label.end() :]) if label else (note.speaker, line)
        yield from ((speaker, sentence) for sentence in split_sentences(said))


def _source_of(speaker: str, sentence: str, turns: Sequence[Turn]) -> Turn | None:
    """A key sentence has lost its Markdown and may have been edited, so its words decide."""
    middle, words = sentence[1:-1], sentence.split()
    return max(
        turns,
        key=lambda t: (middle in t.text, t.speaker == speaker, sum(w in t.text for w in words)),
        default=None,
    )
