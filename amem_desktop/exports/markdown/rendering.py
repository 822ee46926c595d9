"""The page of each note, conversation, person, name and topic."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from amem_desktop.exports.markdown import text
from amem_desktop.exports.markdown.contents import Contents
from amem_desktop.exports.markdown.page_file import PageFile, Planned, digest
from amem_desktop.notes.records import Note
from amem_desktop.notes.writing import link_name
from amem_desktop.pages.records import Line, Page, PageKind
from amem_desktop.sources.records import Turn
from amem_desktop.text.relative_dates import written
from amem_desktop.text.times import local_day

Namer = Callable[[str, str, str], str]
"""Gives a file's name for a page's key, its title, and what may tell it from a namesake."""

_NOT_IN_A_TAG = re.compile(r"[^\w/-]+")
_FOLDERS = {PageKind.PERSON: "People", PageKind.NAME: "Names"}
_MOST_PEOPLE, _MOST_NOTES_LISTED = 20, 500


def key_of_page(key: str) -> str:
    """A name's key has the name in it, which may have to be erased."""
    kind, _, rest = key.partition(":")
    return f"name-{digest(rest):08x}" if kind == "name" else f"{kind}-{rest}"


def stored_parts(note: Note) -> dict[str, str]:
    lists = {"keywords": "\n".join(note.keywords), "tags": "\n".join(note.tags)}
    return {"title": note.title, "content": note.content, "context": note.context} | lists


class Rendering:
    def __init__(self, contents: Contents, name_for: Namer) -> None:
        self._contents = contents
        self._pages = {
            (s := page.subject).key: name_for(key_of_page(s.key), s.name, s.kind.value)
            for page in contents.pages
        }
        self._chats = {
            (t := turns[0]).conversation_id: name_for(
                f"conversation-{t.conversation_id}", t.conversation, "conversation"
            )
            for turns in contents.conversations
        }
        self._notes = {
            note.id: name_for(str(note.id), note.title, str(local_day(note.time) or "note"))
            for note in contents.notes
        }
        self._linkable = {link_name(n.title).lower(): self._notes[n.id] for n in contents.notes}
        self._turns = {turn.id: turn for turns in contents.conversations for turn in turns}
        self._embeds = defaultdict[int, list[str]](list)
        for each in contents.attachments:
            self._embeds[each.turn_id].append(f"![[{each.file}]]")
        self._about = defaultdict[int, list[str]](list)
        for page in contents.pages:
            for note_id in page.note_ids:
                self._about[note_id].append(self._pages[page.subject.key])

    def planned(self) -> Iterator[Planned]:
        yield from map(self._note, self._contents.notes)
        opened = {note.turn_ids[0]: note.id for note in self._contents.notes if note.turn_ids}
        yield from (self._conversation(turns, opened) for turns in self._contents.conversations)
        yield from map(self._page, self._contents.pages)

    def _note(self, note: Note) -> Planned:
        properties = {
            "title": note.title,
            "speaker": note.speaker,
            "date": note.time,
            "context": note.context,
            "section": note.section,
            "keywords": list(note.keywords),
            "tags": [tag for each in note.tags if (tag := _NOT_IN_A_TAG.sub("-", each).strip("-"))],
            "type": note.memory_type.value,
            "state": note.state.value,
            "amem_id": note.id,
        }
        facts = (
            self._cited(fact.text, fact.source.turn_id, is_current=fact.is_current)
            for turn_id in note.turn_ids
            for fact in self._contents.facts[turn_id]
        )
        links = (
            f"{link.relation.value} [[{self._notes[link.target]}]]"
            + (link.reason and f": {text.inert_line(link.reason)}")
            for link in sorted(self._contents.links[note.id], key=lambda each: each.target)
        )
        sources = [self._cited(each.quote, each.turn_id) for each in note.citations]
        if first := self._turns.get(note.turn_ids[0] if note.turn_ids else 0):
            chat = self._chats[first.conversation_id]
            sources.append(f"[[{chat}#^t{first.id}|{chat}]]")
        about = [", ".join(f"[[{name}]]" for name in self._about[note.id])]
        rest = _sections(Facts=facts, Links=links, About=about, Source=sources)
        page = PageFile(properties, text.written(note.content, self._linkable), rest)
        stored = stored_parts(self._contents.stored[note.id])
        if note.content != stored["content"]:  # masked or in full, so it cannot take its place
            del stored["content"]
        return Planned(str(note.id), "Notes", note.title, self._notes[note.id], page, stored)

    def _conversation(self, turns: list[Turn], opened: dict[int, int]) -> Planned:
        first, parts = turns[0], list[str]()
        for turn in turns:
            if turn.id in opened:
                parts.append(f"## [[{self._notes[opened[turn.id]]}]]")
            speaker = text.inert_line(turn.speaker).replace("*", r"\*")
            parts.append(" · ".join(filter(None, [f"**{speaker}**", _day(turn)])) + f" ^t{turn.id}")
            parts.append(text.closed(text.inert(turn.text)))
            parts += self._embeds.get(turn.id, ())
        key = f"conversation-{first.conversation_id}"
        people = [*dict.fromkeys(turn.speaker for turn in turns)][:_MOST_PEOPLE]
        properties = {"title": first.conversation, "date": first.time, "people": people}
        page = PageFile(properties | {"amem_id": key}, None, "\n\n".join(parts))
        name = self._chats[first.conversation_id]
        return Planned(key, "Conversations", first.conversation, name, page)

    def _page(self, page: Page) -> Planned:
        subject, sections = page.subject, dict[str, Iterable[str]]()
        for theme in page.themes:
            heading = f"[[{self._pages[theme.key]}]]" if theme.key in self._pages else "Known"
            sections[heading] = [*sections.get(heading, ()), *map(self._line, theme.lines)]
        sections["What changed"] = (
            self._line(each.old, is_current=False)
            + (f" → {self._line(each.new)}" if each.new else "")
            for each in page.changes
        )
        named = (self._notes.get(each) for each in page.note_ids[:_MOST_NOTES_LISTED])
        sections["Notes"] = (f"[[{name}]]" for name in named if name)
        key = key_of_page(subject.key)
        properties = {
            "title": subject.name,
            "aliases": [*subject.aliases],
            "type": subject.kind.value,
        }
        own = text.written(page.own_text, self._linkable)
        is_whole = page.own_text == self._contents.own_texts[subject.key]
        return Planned(
            key,
            _FOLDERS.get(subject.kind, "Topics"),
            subject.name,
            self._pages[subject.key],
            PageFile(properties | {"amem_id": key}, own, _sections(**sections)),
            {"content": page.own_text} if is_whole else {},
        )

    def _line(self, line: Line, *, is_current: bool = True) -> str:
        said = line.text if line.fact or not line.speaker else f"{line.speaker}: {line.text}"
        return self._cited(said, line.source.turn_id if line.source else 0, is_current=is_current)

    def _cited(self, said: str, turn_id: int, *, is_current: bool = True) -> str:
        words = text.inert_line(said) if is_current else f"~~{text.inert_line(said)}~~"
        if not (turn := self._turns.get(turn_id)):
            return words
        return (
            f"{words} [[{self._chats[turn.conversation_id]}#^t{turn_id}|{_day(turn) or 'source'}]]"
        )


def _day(turn: Turn) -> str:
    return written(day) if (day := local_day(turn.time)) else ""


def _sections(**sections: Iterable[str]) -> str:
    lists = {name: [f"- {line}" for line in lines if line] for name, lines in sections.items()}
    return "\n\n".join(
        f"## {name}\n\n" + "\n".join(items) for name, items in lists.items() if items
    )
