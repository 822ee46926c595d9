"""Bringing what was edited in the folder back into the vault. No line of either side is lost."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from amem_desktop.errors import InvalidRequestError
from amem_desktop.exports.markdown import manifest, page_file, text
from amem_desktop.exports.markdown.manifest import Entry
from amem_desktop.exports.markdown.page_file import EDITABLE, PageFile, digest
from amem_desktop.exports.markdown.rendering import key_of_page, stored_parts
from amem_desktop.notes import note_store
from amem_desktop.notes.edits import Edits, checked_edit
from amem_desktop.notes.operations import Notes
from amem_desktop.notes.records import Note, NoteEdit
from amem_desktop.pages.operations import Pages
from amem_desktop.vault.vault import Vault

FROM_THE_FOLDER = "**Edited in the Markdown folder**"
_ID = re.compile(r"^amem_id: ['\"]?([\w-]+)", re.MULTILINE)
_LINK_TARGET = re.compile(r"(?<=\[\[)[^\[\]|#\n]+")


def follow_moves(folder: Path, entries: dict[str, Entry], others: list[str]) -> dict[str, str]:
    """Find the pages that were moved or renamed. Returns each new name's former one."""
    missing = {key for key, each in entries.items() if not manifest.stamp_of(folder / each.path)}
    former = {}
    for path in [each for each in others if missing and not (folder / each).is_symlink()]:
        found = _ID.search((manifest.text_of(folder / path) or "").partition("\n---")[0])
        if found and (key := found[1]) in missing:
            missing.remove(key)
            others.remove(path)
            old, entries[key] = entries[key], replace(entries[key], path=path, stamp=(0, 0))
            former[entries[key].name] = old.name
    return {new: old for new, old in former.items() if new != old}


class Returning:
    def __init__(self, vault: Vault, notes: Notes, edits: Edits, pages: Pages) -> None:
        self._vault, self._notes, self._edits, self._pages = vault, notes, edits, pages

    def take(
        self, entry: Entry, found: str, entries: Mapping[str, Entry], former: Mapping[str, str]
    ) -> None:
        """`former` undoes what Obsidian does to the links to a page that is renamed."""
        page = page_file.parsed(found)
        as_written = _LINK_TARGET.sub(lambda link: former.get(link[0], link[0]), page.rest)
        titles = self._titles_of(found, entries)
        below = text.read_back(page_file.new_lines(as_written, entry.lines), titles)
        added = text.read_back(page_file.new_lines(page.own or "", entry.lines), titles)
        own = text.read_back(page.own or "", titles)

        def content(stored: str, *, is_the_users: bool) -> str:
            """If both sides have changed it, the lines that the folder gained are added."""
            if page.own is None or digest(page.own) == entry.shown.get("content"):
                return _with(stored, below)
            is_as_shown = entry.stored.get("content") == digest(stored)
            may_replace = is_as_shown or ("content" in entry.stored and not is_the_users)
            # An editor that had the page open may save it over a later version.
            if may_replace and page.properties.get(page_file.VERSION) == entry.version:
                return _with(own, below)
            return _with(_with(stored, added, FROM_THE_FOLDER), below)

        if note := self._live_note(entry.key):
            text_now = content(note.content, is_the_users=not note.is_summary) or note.content
            renamed = entry.name if entry.name in former else ""
            self._edit(note, entry, page, text_now, renamed)
        elif subject := next((s for s in self._subjects() if key_of_page(s) == entry.key), None):
            stored = self._pages.page(subject, 0).own_text
            try:
                self._pages.write(subject, content(stored, is_the_users=True))
            except InvalidRequestError:  # it is too long for a page
                self._keep(_with(added, below))
        else:
            changed = (page.value_of(n) for n in EDITABLE if _has_changed(page, entry, n))
            self._keep("\n\n".join(filter(None, [*changed, added, below])))

    def _edit(self, note: Note, entry: Entry, page: PageFile, content: str, renamed: str) -> None:
        stored, edit = stored_parts(note), NoteEdit()
        values = {name: page.value_of(name) for name in EDITABLE if _has_changed(page, entry, name)}
        for name, value in (({"title": renamed} if renamed else {}) | values).items():
            field = "given_title" if name == "title" else name
            is_contested = field in note.locked and entry.stored.get(name) != digest(stored[name])
            if name in ("keywords", "tags"):
                terms = [*getattr(note, name) * is_contested, *re.split("[,\n]", value)]
                wanted = NoteEdit(**{field: tuple(terms)})  # type: ignore[arg-type]
            else:
                wanted = NoteEdit(**{field: value})  # type: ignore[arg-type]
            is_taken = value == stored[name] or not is_contested or name in ("keywords", "tags")
            if is_taken and _is_allowed(wanted) and not _hides_a_secret(value, stored[name]):
                edit = replace(edit, **{field: getattr(wanted, field)})
            else:
                content = _with(content, f"{name.capitalize()}: {value}", FROM_THE_FOLDER)
        self._edits.edit(note.id, replace(edit, content=content))

    def _keep(self, lines: str) -> None:
        """As a note of their own, since their page has no text that can be edited, or has gone."""
        with self._vault.read() as session:
            query = "SELECT count(*) FROM live_notes WHERE content = ?"
            is_kept = not lines.strip() or session.value(query, lines.strip())
        if not is_kept:
            self._notes.create(lines)

    def _subjects(self) -> list[str]:
        return [each.key for each in self._pages.listed()]

    def _live_note(self, key: str) -> Note | None:
        with self._vault.read() as session:
            found = note_store.get(session, [int(key)] if key.isdecimal() and len(key) < 18 else [])
        return next((note for note in found.values() if not note.archived), None)

    def _titles_of(self, found: str, entries: Mapping[str, Entry]) -> dict[str, str]:
        linked = set(_LINK_TARGET.findall(found))
        notes = {e.name: self._live_note(e.key) for e in entries.values() if e.name in linked}
        return {name: note.title for name, note in notes.items() if note}


def _has_changed(page: PageFile, entry: Entry, name: str) -> bool:
    return bool(page.properties) and digest(page.value_of(name)) != entry.shown.get(name)


def _hides_a_secret(value: str, stored: str) -> bool:
    return value.count("[secret]") > stored.count("[secret]")


def _is_allowed(edit: NoteEdit) -> bool:
    try:
        checked_edit(edit)
    except InvalidRequestError:
        return False
    return True


def _with(content: str, lines: str, heading: str = "") -> str:
    """Lines that it has already are not added again, so an update may safely be repeated."""
    if {*map(str.strip, lines.split("\n"))} <= {"", *map(str.strip, content.split("\n"))}:
        return content
    return "\n\n".join(filter(None, [content, heading, lines]))
