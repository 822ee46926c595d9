"""Gemini chats, as Google Takeout lists them in My Activity."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import BadFileError, NotALogError
from amem_desktop.sources.formats.assistants.gemini_activity import CELL_CLASS, Activity, activities
from amem_desktop.sources.formats.assistants.html_text import html_text
from amem_desktop.sources.formats.common.derived_ids import TurnIds
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER, speaker_for
from amem_desktop.sources.formats.common.tally import UNREADABLE_TIME, Tally
from amem_desktop.sources.formats.common.times import epoch_seconds
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedConversation, LoggedTurn, Skipped
from amem_desktop.text.strings import clean_text

NAME = "gemini"

_SIDE_FILES = re.compile(r"/(archive_browser|gemini_\w+_data)\.html$")
_EXPORT_FOLDER = re.compile(
    r"((?:.*/)?Takeout(?=/)|.*(?=/[^/]*$)).*/(?:My ?Activity|내 ?활동)\.(?:html|json)$"
)
# The style sheet alone can fill the head.
_PAGE_SIGN = re.compile(f"{CELL_CLASS}|<title>(?:My Activity|내 활동)[^<]{{0,20}}</title>")
_PRODUCT = re.compile("Gemini|Bard|제미나이")
_ENGLISH_PROMPT = re.compile(
    r"Prompted\s(.*?)(?:\n(?:Attached \d+ files?|\d+ generated images?)\..*)?", re.DOTALL
)
_KOREAN_PROMPT = re.compile(r"(.*)\s항목을 검색함(?:\n.*)?", re.DOTALL)
_NOT_A_PROMPT = re.compile(
    r"Used |Gave feedback|Selected preferred draft|Visited |Cleared |.*사용함"
)
_SECONDS_BETWEEN_CHATS = 30 * 60


@dataclass(frozen=True, slots=True)
class _Exchange:
    seconds: float
    chat: str | None
    turns: list[LoggedTurn]


def _recognises(document: Document) -> bool:
    is_activity_page = document.head.startswith("<") and bool(_PAGE_SIGN.search(document.head))
    return is_activity_page or document.has_record_with("header", "title", "time")


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    exchanges = []
    problems = Tally()
    has_gemini = False
    for activity in activities(document):
        if isinstance(activity, Skipped):
            yield activity
        elif _PRODUCT.search(clean_text(activity.product)):
            has_gemini = True
            if turns := _turns(activity):
                exchanges.append(_Exchange(epoch_seconds(activity.time), activity.chat, turns))
                if not activity.time:
                    problems.add(activity.where, UNREADABLE_TIME)
            elif html_text(activity.answer) or not _NOT_A_PROMPT.match(clean_text(activity.title)):
                problems.add(activity.where, "it is not a prompt in English or Korean")
        elif not activity.product.strip() and activity.title + activity.answer:
            problems.add(activity.where, "it names no Google product")
    if not has_gemini:
        raise NotALogError("it lists the activity of another Google product, not of Gemini")
    if not exchanges:
        raise BadFileError("it holds no Gemini prompts from an English or Korean account")
    yield from problems.report()
    linked = {exchange.chat for exchange in exchanges}
    for key, turns in _chats(exchanges).items():
        yield LoggedConversation(
            NAME, f"{NAME}:{key}", "", TurnIds().assign(turns), known_by_opening=key not in linked
        )


def _turns(activity: Activity) -> list[LoggedTurn]:
    title = clean_text(activity.title).strip()
    prompt = _ENGLISH_PROMPT.fullmatch(title) or _KOREAN_PROMPT.fullmatch(title)
    said = {USER: prompt[1].strip(), ASSISTANT: html_text(activity.answer)} if prompt else {}
    return [
        LoggedTurn(None, speaker_for(role), text, activity.time, role)
        for role, text in said.items()
        if text
    ]


def _chats(newest_first: list[_Exchange]) -> dict[str, list[LoggedTurn]]:
    """Group exchanges into chats. Those without a chat link are split at long pauses."""
    chats: dict[str, list[LoggedTurn]] = defaultdict(list)
    stretch, last_seconds = "", 0.0
    oldest_first = newest_first[::-1]  # which decides between equal times
    for exchange in sorted(oldest_first, key=lambda each: each.seconds):
        if not exchange.chat:
            if not last_seconds or exchange.seconds - last_seconds > _SECONDS_BETWEEN_CHATS:
                stretch = TurnIds().assign(exchange.turns[:1])[0].id or ""
            last_seconds = exchange.seconds
        chats[exchange.chat or stretch] += exchange.turns
    return chats


FORMAT = LogFormat(NAME, _recognises, _read, _SIDE_FILES, _EXPORT_FOLDER)
