"""What [[links]] and #tags in the text that a user writes do to the notes."""

import re
from dataclasses import replace

from amem_desktop.notes import link_store, note_store
from amem_desktop.notes.merging import distinct_terms, with_locks
from amem_desktop.notes.records import Link, LinkOrigin, Note, Relation
from amem_desktop.sources.formats.notes.wikilinks import link_targets, without_code
from amem_desktop.vault.storage.session import Session

_TAG = re.compile(r"(?<!\S)#(?![\da-fA-F]{3}(?:[\da-fA-F]{3})?\b)([^\W\d][\w/-]{0,79})")
_NOT_IN_A_LINK = re.compile(r"[\[\]|#\s]+")
_MOST_LINKS, _MOST_TITLES_COMPARED = 200, 300


def link_name(title: str) -> str:
    """The title as it is written between double brackets."""
    return _NOT_IN_A_LINK.sub(" ", title).strip()


def titled(session: Session, words: str, limit: int) -> list[Note]:
    """The notes whose titles have all the words: exact titles first, then the latest."""
    if not (wanted := link_name(words).lower().split()):
        ids = session.column("SELECT id FROM live_notes ORDER BY id DESC LIMIT ?", limit)
        return list(note_store.get(session, ids).values())[::-1]
    # A note without a given title has it from the start of its content.
    ids = session.column(
        "SELECT id FROM (SELECT id, lower(if(given_title = '', left(content, 1200), given_title)) "
        f"AS words FROM live_notes) WHERE {' AND '.join(['contains(words, ?)'] * len(wanted))} "
        f"ORDER BY length(words), id DESC LIMIT {_MOST_TITLES_COMPARED}",
        *wanted,
    )
    notes = note_store.get(session, ids).values()
    found = [note for note in notes if all(word in note.title.lower() for word in wanted)]
    return sorted(found, key=lambda note: (not _is_called(note, words), -note.id))[:limit]


def named(session: Session, name: str) -> Note | None:
    """Of several, the one that a link has pinned to its title."""
    found = [note for note in titled(session, name, 20) if _is_called(note, name)]
    return max(found, key=lambda note: "given_title" in note.locked, default=None)


def with_consequences(
    session: Session, before: Note | None, after: Note
) -> tuple[list[Note], list[Link]]:
    """The note with its new #tags, the other notes that change with it, and its links.

    A note that is linked to keeps its title from then on, and renaming it rewrites those links.
    """
    old, new = (without_code(note.content) if note else "" for note in (before, after))
    if old == new or after.section:
        return [after, *_renamed_in(session, before, after)], []
    old_names, new_names = (link_targets(text)[:_MOST_LINKS] for text in (old, new))
    targets = {n.id: n for name in new_names if (n := named(session, name)) and n.id != after.id}
    links = {link.other(after.id): link for link in link_store.touching(session, [after.id])}
    written = [
        Link(after.id, target, Relation.MENTIONS, LinkOrigin.USER)
        for target in targets
        if not ((k := links.get(target)) and k.origin is LinkOrigin.USER and not k.removed)
    ]
    for name in set(old_names) - set(new_names):
        other = named(session, name)
        link = links.get(other.id) if other and other.id not in targets else None
        if other and link and link.relation is Relation.MENTIONS:
            is_mutual = any(_is_called(after, each) for each in link_targets(other.content))
            written.append(replace(link, source=other.id, target=after.id, removed=not is_mutual))
    pinned = [
        with_locks(replace(note, given_title=note.title), ["given_title"])
        for note in targets.values()
        if "given_title" not in note.locked
    ]
    return [_with_tags(after, old, new), *pinned, *_renamed_in(session, before, after)], written


def _with_tags(note: Note, old_text: str, new_text: str) -> Note:
    old, new = _TAG.findall(old_text), _TAG.findall(new_text)
    dropped = {tag.casefold() for tag in old} - {tag.casefold() for tag in new}
    added = (tag for tag in new if tag not in old)
    tags = distinct_terms([*(tag for tag in note.tags if tag.casefold() not in dropped), *added])
    return note if tags == note.tags else with_locks(replace(note, tags=tags), ["tags"])


def _renamed_in(session: Session, before: Note | None, after: Note) -> list[Note]:
    if before is None or before.given_title == after.given_title or not link_name(after.title):
        return []
    linked = link_store.touching(session, [after.id])
    ids = [link.other(after.id) for link in linked if link.origin is LinkOrigin.USER]
    old_link = re.compile(rf"\[\[ *{re.escape(link_name(before.title))} *(?=\]\]|[|#])", re.I)
    return [
        replace(note, content=content)
        for note in note_store.get(session, ids).values()
        # An imported note's text stays as its file has it.
        if (not note.turn_ids or "content" in note.locked)
        and (content := old_link.sub(lambda _: f"[[{link_name(after.title)}", note.content))
        != note.content
    ]


def _is_called(note: Note, name: str) -> bool:
    return link_name(note.title).lower() == link_name(name).lower()
