"""Format dates, relations and diffs for display."""

import math
import re
from datetime import datetime, timedelta
from difflib import SequenceMatcher
from html import escape

from amem_desktop.notes.records import Link, Relation
from amem_desktop.search.reranking.records import Query, SearchItem
from amem_desktop.text.strings import one_line
from amem_desktop.text.times import local_time
from amem_desktop.ui import theme
from amem_desktop.ui.language import local, tr, written
from amem_desktop.vault.changes import AGENT_PREFIX, Actor

_FIRST, _LAST = -62_135_596_800, 253_402_300_799  # of the years 1 to 9999
_TOKEN = re.compile(r"\s*(?:\w+(?:['’]\w+)?|[^\w\s])")
_MOST_TOKENS = 1500
_CHANCE_CHARACTERS = 6
_SEEN_FROM_TARGET = {
    Relation.MENTIONS: tr("mentioned by"),
    Relation.ELABORATES: tr("elaborated by"),
    Relation.UPDATES: tr("updated by"),
    Relation.CONTRADICTS: tr("contradicted by"),
    Relation.CAUSES: tr("caused by"),
}


def day(time: str | None) -> str:
    return _day(local_time(time)) if time else ""


def days(first: str | None, last: str | None) -> str:
    start, end = day(first), day(last)
    if first and last and start != end and local_time(first).year == local_time(last).year:
        # The year is given once, at whichever end the language puts it.
        if start[-1].isdigit():
            start = written(local_time(first), tr("d MMM"))
        else:
            end = written(local_time(last), tr("d MMM"))
    return " – ".join(dict.fromkeys(filter(None, (start, end))))


def date_at(wall_clock: float) -> datetime:
    return datetime(1970, 1, 1) + timedelta(seconds=min(max(wall_clock, _FIRST), _LAST))


def day_at(wall_clock: float) -> str:
    return _day(date_at(wall_clock))


def long_day_at(wall_clock: float) -> str:
    return written(date_at(wall_clock), tr("dddd, d MMMM yyyy"))


def hour_at(wall_clock: float) -> str:
    """Empty at midnight, which is how a file gives a day without a time."""
    return f"{date_at(wall_clock):%H:%M}" if wall_clock % 86_400 > 0 else ""


def span(start: float, stop: float) -> str:
    if start == -math.inf:
        return tr("Until {}", day_at(stop))
    if stop == math.inf:
        return tr("Since {}", day_at(start))
    return " – ".join(dict.fromkeys([day_at(start), day_at(stop)]))


def instant(epoch: float) -> str:
    then = datetime.fromtimestamp(epoch)
    return f"{_day(then)}, {then:%H:%M:%S}"


def day_and_time(time: str | None) -> str:
    if time is None or len(time) <= len("2000-01-01"):
        return day(time)
    return f"{day(time)}, {local_time(time):%H:%M}"


def moment(epoch: float) -> str:
    """The time of a change: the hour alone if it was today."""
    then = datetime.fromtimestamp(epoch)
    return f"{then:%H:%M}" if then.date() == datetime.now().date() else _day(then)


def actor(name: str) -> str:
    return (
        name.removeprefix(AGENT_PREFIX)
        if name.startswith(AGENT_PREFIX)
        else tr("Model")
        if name == Actor.MODEL
        else tr("You")
    )


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def memory_origin(memory: SearchItem) -> str:
    return joined(
        one_line(memory.speaker, 24) or tr("You"),
        day(memory.time),
        one_line(memory.conversation, 40),
    )


def funnel(query: Query, sent: int, cited: int) -> str:
    found = [tr("{} found", f"{query.found:,}"), tr("{} judged", f"{query.judged:,}")] * bool(
        query.found or not sent
    )
    return ", ".join(found + [tr("{} read", sent), tr("{} cited", cited)] * bool(sent))


def relation_from(note_id: int, link: Link) -> str:
    """The relation, read from this end of the link."""
    if note_id == link.source:
        return local(link.relation)
    return _SEEN_FROM_TARGET.get(link.relation, local(link.relation))


def menu_text(text: str) -> str:
    """A menu reads & as a key and a tab as a column."""
    return one_line(text, 48).replace("&", "&&")


def tooltip(text: str) -> str:
    """Tooltips guess whether they hold markup, so the text is escaped and then wrapped in some."""
    return f"<qt>{escape(text)}</qt>".replace("\n", "<br>")


def diff_markup(before: str, after: str) -> str:
    """`after`, with what it added highlighted and what it dropped struck out."""
    colors = theme.colors()
    old, new = (_TOKEN.findall(f" {text}")[:_MOST_TOKENS] for text in (before, after))
    styles = (
        f"color:{colors.secondary};text-decoration:line-through",
        f"color:{colors.model};background:{colors.model_wash}",
    )
    pieces = []
    for kind, i, j, k, m in _stretches(old, new):
        if kind == "equal":
            pieces.append(escape("".join(new[k:m])))
            continue
        for style, words in zip(styles, ("".join(old[i:j]), "".join(new[k:m])), strict=True):
            if words:
                gap = " " if words[0].isspace() else ""
                pieces.append(gap + f'<span style="{style}">{escape(words.lstrip())}</span>')
    return "".join(pieces).strip()


def line_diff_markup(before: str, after: str) -> str:
    """The same for a list, whose lines are kept, added or dropped whole."""
    old, new = before.splitlines(), after.splitlines()
    dropped = (diff_markup(line, "") for line in old if line not in new)
    return "<br>".join([*dropped, *(diff_markup(line * (line in old), line) for line in new)])


def _stretches(old: list[str], new: list[str]) -> list[tuple[str, int, int, int, int]]:
    """difflib's opcodes, joining two changes that only a comma or an "and" separates."""
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    merged: list[tuple[str, int, int, int, int]] = []
    for index, (kind, i, j, k, m) in enumerate(steps):
        is_chance = 0 < index < len(steps) - 1 and len("".join(old[i:j])) <= _CHANCE_CHARACTERS
        if kind == "equal" and not is_chance:
            merged.append((kind, i, j, k, m))
        elif merged and merged[-1][0] != "equal":
            merged[-1] = "replace", merged[-1][1], j, merged[-1][3], m
        else:
            merged.append(("replace", i, j, k, m))
    return merged


def _day(time: datetime) -> str:
    return written(time, tr("d MMM yyyy"))
