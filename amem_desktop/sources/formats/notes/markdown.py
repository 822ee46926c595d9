"""Markdown and Obsidian notes. Each is a conversation of one turn."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import NotALogError
from amem_desktop.sources.formats import transcript
from amem_desktop.sources.formats.common.payloads import (
    without_base64,
    without_data_uris,
    without_drawings,
)
from amem_desktop.sources.formats.common.times import iso_time
from amem_desktop.sources.formats.common.written_times import plain_time
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.formats.notes.daily_notes import day_in_path, only_reading
from amem_desktop.sources.formats.notes.front_matter import property_values, split_front_matter
from amem_desktop.sources.formats.notes.note_index import NOTE_SUFFIXES
from amem_desktop.sources.formats.notes.wikilinks import embedded_files, link_targets, without_code
from amem_desktop.sources.records import (
    MAX_TURN_BYTES,
    LoggedConversation,
    LoggedFile,
    LoggedTurn,
    Skipped,
)
from amem_desktop.text.strings import clean_text

NAME = "markdown"

_MARKUP = re.compile(r"^(?:#{1,6}|[-*]) |\[\[", re.MULTILINE)
_OPEN_DATE_ORDER = (
    "its name leaves day and month open, so it was imported without a time (see --date-order)"
)
APPS_PART = "%% A-MEM writes the rest of this page. What you add to it moves above this line. %%"
_EXPORTED_LINKS = "\n## Links\n\n"
_EXPORTED_LINK = re.compile(r"- [\w ]+ \[\[")


def has_note_suffix(path: PurePosixPath) -> bool:
    return path.suffix.lower() in NOTE_SUFFIXES


def is_readme(path: PurePosixPath) -> bool:
    """A file that was chosen by itself is wanted, whatever its name."""
    return len(path.parts) > 1 and path.stem.lower() in ("readme", "license", "changelog")


def index_entry(document: Document) -> dict[PurePosixPath, list[str]]:
    """The note's path and aliases, unless it has no text to link to."""
    front_matter, body = split_front_matter(document.head)
    aliases = property_values(front_matter, "aliases", "alias")
    if len(aliases) == 1:
        aliases += [alias.strip() for alias in aliases[0].split(",")]
    return {document.path: aliases} if body.strip() else {}


def _recognises(document: Document) -> bool:
    front_matter, body = split_front_matter(document.head)
    if not (front_matter or has_note_suffix(document.path)):
        return False
    if _is_exported(front_matter):
        return True
    # A note can have lines such as "Director: Bong", so markup calls for firmer evidence.
    if front_matter or _MARKUP.search(body):
        return not transcript.is_plainly_dialogue(document)
    return not transcript.FORMAT.recognises(document)


def _is_exported(front_matter: str) -> bool:
    return bool(property_values(front_matter, "amem_id"))


def _read(document: Document, context: Context) -> Iterator[LogItem]:
    if is_readme(document.path) and not context.notes:
        raise NotALogError("it describes its folder, so import it on its own if it is a note")
    front_matter, body = split_front_matter(_text(document))
    targets = link_targets(front_matter)
    if _is_exported(front_matter):
        body, links = _split_exported_links(body)
        targets += link_targets(links)
    readable = without_drawings(without_data_uris(body))
    if (body := without_base64(readable)) != readable:
        document.unread.add(document.name, "a long run of Base64 in it was left out")
    if "[[" in body and len(body) <= MAX_TURN_BYTES:
        targets += link_targets(without_code(body))
    if not body.strip():
        yield Skipped(document.name, "it has properties but no text")
        return

    key = context.notes.key_of(document.path)
    linked = dict.fromkeys(context.notes.resolve(target, document.path) for target in targets)
    dates = property_values(front_matter, "date", "created")
    time = next(filter(None, (iso_time(date) or plain_time(date) for date in dates)), None)
    if time is None and (day := day_in_path(document.path)):
        time = only_reading(day, context.notes.date_orders, context.options.date_order)
        if time is None:
            document.unread.add(document.name, _OPEN_DATE_ORDER)
    turn = LoggedTurn(
        id=None,
        speaker=", ".join(property_values(front_matter, "speaker", "author")[:1]) or "Note",
        text=body.strip("\n").rstrip(),
        time=time,
        files=tuple(map(LoggedFile, embedded_files(body))) if len(body) <= MAX_TURN_BYTES else (),
    )
    title, *_ = *property_values(front_matter, "title"), document.path.stem
    links_to = tuple(each for each in linked if each and each != key)
    yield LoggedConversation(NAME, key, title, (turn,), links_to)


def _text(document: Document) -> str:
    """All of it, or enough to show that it is over the limit."""
    text = ""
    for chunk in document.text():
        text += chunk
        if len(text) > 2 * MAX_TURN_BYTES:
            break
    return clean_text(text).lstrip("\ufeff\n")


def _split_exported_links(body: str) -> tuple[str, str]:
    """The list of links that an export adds is not part of the note's text."""
    if APPS_PART in body:
        return body.rpartition(APPS_PART)[::2]
    text, heading, links = body.rpartition(_EXPORTED_LINKS)
    is_ours = heading and all(map(_EXPORTED_LINK.match, links.strip().split("\n")))
    return (text, links) if is_ours else (body, "")


FORMAT = LogFormat(NAME, _recognises, _read, is_generic=True)
