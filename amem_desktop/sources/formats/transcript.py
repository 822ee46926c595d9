"""Plain `Speaker: text` transcripts. A line without a speaker continues the turn before it."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import dropwhile, islice

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER, is_machinery, role_of
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat
from amem_desktop.sources.formats.notes.front_matter import split_front_matter
from amem_desktop.sources.formats.speaker_labels import count_speakers, is_written_as_name, label_of
from amem_desktop.sources.records import LoggedConversation, LoggedTurn, Skipped
from amem_desktop.text.strings import counted

NAME = "transcript"

_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_MAX_PREAMBLE_LINES = 15
_MAX_PROSE_LINES = 2
_MAX_LINES_PER_TURN = 20  # on average between people; an assistant's replies run longer


def _recognises(document: Document) -> bool:
    if document.starts_like_json or document.head.startswith("<"):
        return False
    lines = _opening_lines(document)
    speakers = count_speakers(lines)
    _, preamble = next(_passages(lines, speakers))
    if not speakers or len(preamble) > _MAX_PREAMBLE_LINES:
        return False
    roles = {role_of(name, facing_user=True) for name in speakers}
    if roles >= {USER, ASSISTANT}:
        return True
    if len(lines) > _MAX_LINES_PER_TURN * speakers.total():
        return False
    named_turns = sum(count for name, count in speakers.items() if is_written_as_name(name))
    if 2 * named_turns < speakers.total() and _is_indented(lines):
        return False  # the keys of YAML or the keywords of a program, not lower-case handles
    # Settings and forms have labels too, but there nobody speaks twice and few keys are names.
    if speakers.total() > len(speakers):
        return len(speakers) > 1 or not preamble
    opens_a_dialogue = not preamble and len(speakers) > 1
    is_mostly_speech = 2 * speakers.total() > len(lines)
    return all(map(is_written_as_name, speakers)) and (opens_a_dialogue or is_mostly_speech)


def is_plainly_dialogue(document: Document) -> bool:
    """Whether speakers alternate from near the top, so that little text precedes the dialogue."""
    lines = _opening_lines(document)
    speakers = count_speakers(lines)
    _, preamble = next(_passages(lines, speakers))
    roles = {role_of(name, facing_user=True) for name in speakers}
    # The sections of a journal repeat their labels too.
    has_sections = any(line.startswith("#") or "[[" in line for line in lines[len(preamble) :])
    takes_turns = 1 < len(speakers) < speakers.total() and not has_sections
    has_turn_taking = takes_turns and _recognises(document)
    prose = [line for line in preamble if not line.startswith("#")]
    return len(prose) <= _MAX_PROSE_LINES and (roles >= {USER, ASSISTANT} or has_turn_taking)


def _opening_lines(document: Document) -> list[str]:
    _, body = split_front_matter(document.head)
    return [line for line in _plain(body.split("\n")) if line.strip()]


def _all_lines(document: Document) -> Iterator[str]:
    _, body = split_front_matter(document.head)
    front_matter_lines = document.head.count("\n") - body.count("\n")
    lines = dropwhile(lambda line: not line.strip(), document.lines())
    return _plain(islice(lines, front_matter_lines, None))


def _is_indented(lines: list[str]) -> bool:
    return 4 * sum(line[:1].isspace() for line in lines) > len(lines)


def _read(document: Document, _context: Context) -> Iterator[LoggedConversation | Skipped]:
    speakers = count_speakers(_all_lines(document))
    has_user = any(role_of(name) == USER for name in speakers)
    passages = _passages(_all_lines(document), speakers)

    _, preamble = next(passages)
    if unread := sum(bool(line.strip()) for line in preamble):
        where = f"{document.name}, {counted(unread, 'line')} at the start"
        yield Skipped(where, "no speaker is named yet")

    turns = tuple(
        LoggedTurn(None, speaker, text, role=role_of(speaker, facing_user=has_user))
        for speaker, lines in passages
        if (text := "\n".join(lines).strip()) and not (has_user and is_machinery(speaker))
    )
    if turns:
        yield LoggedConversation(NAME, None, document.path.stem, turns)


def _plain(lines: Iterable[str]) -> Iterator[str]:
    """Without the colour codes of a chat saved from a terminal, which would hide its labels."""
    return (_TERMINAL_COLOUR.sub("", line) for line in lines)


def _passages(lines: Iterable[str], speakers: Container[str]) -> Iterator[tuple[str, list[str]]]:
    """First the lines before any speaker, then each turn's speaker and lines."""
    speaker = ""
    passage: list[str] = []
    for line in lines:
        label = label_of(line)
        if label and label.name in speakers:
            yield speaker, passage
            speaker, passage = label.name, [label.text]
        else:
            passage.append(line)
    yield speaker, passage


FORMAT = LogFormat(NAME, _recognises, _read, is_generic=True)
