"""WebVTT and SRT files that name their speakers."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import BadFileError
from amem_desktop.sources.formats.assistants.html_text import unescaped
from amem_desktop.sources.formats.common.times import epoch_seconds, iso_time
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.formats.speaker_labels import count_speakers, label_of
from amem_desktop.sources.records import LoggedConversation, LoggedTurn

NAME = "subtitles"

_CLOCK = r"(?:(\d+):)?(\d\d?):(\d\d?)[.,](\d{1,3})"
_TIMING = re.compile(rf"\s*{_CLOCK}\s*-->\s*{_CLOCK}")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]{1,80})>|^\[(SPEAKER_\d+)\]:? ?")
_MARKUP = re.compile(r"</?(?:[vcibu]|font|lang|ruby|rt)\b[^<>]*>|<[\d:.]+>|\{\\an?\d\}")
_BLOCK_OF_NO_SPEECH = re.compile(r"\ufeff?(?:WEBVTT|NOTE|STYLE|REGION)\b")
_ZOOM_START = re.compile(r"GMT(\d{8}-\d{6})")
_PAUSE_SECONDS, _LONGEST_TURN = 5, 1500


@dataclass
class _Speech:
    speaker: str
    text: str
    start: float
    stop: float


def _recognises(document: Document) -> bool:
    return document.head.startswith("WEBVTT") or any(map(_TIMING.match, document.head_lines[:6]))


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    cues = list(_cues(document))
    lines = (_MARKUP.sub("", line).lstrip("-> ") for cue in cues for line in cue.text.split("\n"))
    speeches = _joined(_spoken(cues, count_speakers(lines)))
    unnamed = sum(len(each.text) for each in speeches if not each.speaker)
    named = sum(bool(each.speaker) for each in speeches)
    if not named or 2 * unnamed > sum(len(each.text) for each in speeches):
        raise BadFileError("it is a subtitle file that names no speakers")
    began = _began(document.path.name)
    turns = tuple(
        LoggedTurn(
            None,
            each.speaker or "Unknown",
            each.text,
            iso_time(began + int(each.start)) if began else None,
        )
        for each in speeches
    )
    yield LoggedConversation(NAME, None, document.path.stem, turns)


def _began(name: str) -> float | None:
    """Zoom names a recording after its start."""
    found = _ZOOM_START.search(name)
    return epoch_seconds(f"{found[1].replace('-', 'T')}Z") or None if found else None


def _cues(document: Document) -> Iterator[_Speech]:
    """The line before a timing is the cue's name or number."""
    cue, held, is_silent = None, list[tuple[int, str]](), False
    for number, line in enumerate(chain(document.lines(), [""]), 1):
        if timing := _TIMING.match(line):
            numbers = timing.groups("0")
            if cue and held and not held[-1][1].strip().isdecimal():
                held.append((number, ""))
            yield from _closed(document, cue, held[:-1])
            cue, held = _Speech("", "", _seconds(numbers[:4]), _seconds(numbers[4:])), []
            is_silent = False
        elif not line.strip():
            yield from _closed(document, cue, held)
            cue, held, is_silent = None, [], False
        elif not (is_silent := is_silent or bool(not cue and _BLOCK_OF_NO_SPEECH.match(line))):
            held.append((number, line))


def _closed(
    document: Document, cue: _Speech | None, lines: list[tuple[int, str]]
) -> Iterator[_Speech]:
    if cue:
        yield replace(cue, text="\n".join(line for _, line in lines))
    elif lines:
        document.unread.add(f"{document.name}, line {lines[0][0]}", "it is in no cue")


def _seconds(numbers: tuple[str, ...]) -> float:
    hours, minutes, seconds, fraction = numbers
    return int(hours[-4:]) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}")


def _spoken(cues: list[_Speech], labels: Container[str]) -> Iterator[_Speech]:
    """A line that names nobody goes on with the last speaker."""
    speaker, has_voices = "", any(_VOICE.search(cue.text) for cue in cues)
    for cue in cues:
        for line in re.split(r"\n|(?=<v[ .])", cue.text):
            voice, text = _VOICE.search(line), _MARKUP.sub("", _VOICE.sub("", line))
            if voice:
                speaker = unescaped(voice[1] or voice[2]).strip()
            elif (
                not has_voices and (label := label_of(text.lstrip("-> "))) and label.name in labels
            ):
                speaker, text = label.name, label.text
            if text.strip():
                yield replace(cue, speaker=speaker, text=unescaped(text).strip())


def _joined(pieces: Iterable[_Speech]) -> list[_Speech]:
    """A cue is cut to fit the screen, so one person's run of them is one turn."""
    speeches: list[_Speech] = []
    for piece in pieces:
        last = speeches[-1] if speeches else None
        is_full = last and len(last.text) > _LONGEST_TURN * (1 if last.text[-1] in ".?!。" else 2)
        if (
            last
            and last.speaker == piece.speaker
            and piece.start - last.stop < _PAUSE_SECONDS
            and not is_full
        ):
            last.text, last.stop = f"{last.text} {piece.text}", piece.stop
        else:
            speeches.append(piece)
    return speeches


FORMAT = LogFormat(NAME, _recognises, _read, is_generic=True)
