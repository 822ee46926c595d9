"""Finds the messages among the lines of a KakaoTalk log from Windows or a phone."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from amem_desktop.sources.formats.common.written_times import clock_time, plain_time
from amem_desktop.sources.formats.messengers.kakaotalk_notices import (
    english_notice_subject,
    is_notice,
)

_DAY_RULE = re.compile(r"-{5,40}\s(.{8,50}?)\s-{5,40}\s*")
_WINDOWS_MESSAGE = re.compile(r"\[(.{1,100}?)\]\s\[([^\[\]]{4,14})\](?:\s|$)")
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?"
_PHONE_STAMP = re.compile(
    rf"({_CLOCK},? [A-Z][a-z]+ \d\d?, \d{{4}}|\w.{{7,34}}?\s{_CLOCK})(?:(,)|:)\s"
)
_SENDER = re.compile(r"(.{1,100}?)\s:(?:\s|$)")


@dataclass(frozen=True, slots=True)
class KakaoMessage:
    speaker: str  # empty for an unfamiliar notice, and for lines that follow no message
    time: str | None
    lines: list[str]


def messages_in(lines: Iterator[str], opening: list[str]) -> Iterator[KakaoMessage]:
    """Lines in the other layout are pasted text, so the first dated line decides."""
    first = next((line for line in opening if _is_windows(line) or _stamped(line)), "")
    message = KakaoMessage("", None, [])
    for entry in _windows_entries(lines) if _is_windows(first) else _phone_entries(lines):
        if isinstance(entry, str):
            message.lines.append(entry)
        else:
            yield message
            message = entry
    yield message


def is_message(line: str) -> bool:
    stamped = _stamped(line)
    return bool(_windows_message(line) or (stamped and stamped[1]))


def _is_windows(line: str) -> bool:
    return bool(_ruled_day(line) or _windows_message(line))


def _ruled_day(line: str) -> str | None:
    return plain_time(rule[1]) if (rule := _DAY_RULE.fullmatch(line)) else None


def _windows_message(line: str) -> tuple[str, str, str] | None:
    match = _WINDOWS_MESSAGE.match(line)
    clock = clock_time(match[2]) if match else None
    return (match[1], clock, line[match.end() :]) if match and clock else None


def _windows_entries(lines: Iterable[str]) -> Iterator[KakaoMessage | str]:
    """Each new message, and each line that continues one."""
    day = None
    speakers = {"You"}
    for line in lines:
        if said := _windows_message(line):
            speaker, clock, text = said
            speakers.add(speaker)
            yield KakaoMessage(speaker, day and f"{day}T{clock}", [text])
        elif new_day := _ruled_day(line):
            day = new_day
            yield KakaoMessage("", None, [])  # what follows a rule continues nobody's message
        elif not is_notice(line) and english_notice_subject(line) not in speakers:
            yield line


def _stamped(line: str) -> tuple[str, str, str] | None:
    """The time, the sender if there is one, and the rest."""
    stamp = _PHONE_STAMP.match(line)
    time = plain_time(stamp[1]) if stamp else None
    if not (stamp and time):
        return None
    sender = _SENDER.match(line, stamp.end()) if stamp[2] else None
    return time, sender[1] if sender else "", line[(sender or stamp).end() :]


def _phone_entries(lines: Iterable[str]) -> Iterator[KakaoMessage | str]:
    today = ""
    held: list[str] = []  # a line that is only a date, and the blank lines after it
    for line in lines:
        stamped = _stamped(line)
        if held and not line.strip():
            held.append(line)
            continue
        # A bare date opens a day if that day's entries follow. Otherwise someone typed it.
        if held and stamped and stamped[0][:10] == (plain_time(held[0]) or "")[:10]:
            today = stamped[0][:10]
        else:
            yield from held
        held = []
        if stamped and stamped[1]:
            today = stamped[0][:10]
            yield KakaoMessage(stamped[1], stamped[0], [stamped[2]])
        elif stamped and (stamped[0][:10] == today or is_notice(stamped[2])):
            is_familiar = is_notice(stamped[2]) or english_notice_subject(stamped[2])
            yield KakaoMessage("", None, [] if is_familiar else [stamped[2]])
        elif plain_time(line):
            held = [line]
        elif not is_notice(line):
            yield line
    yield from held
