"""Reading pages, and storing what the user gives them."""

from collections.abc import Sequence
from dataclasses import replace

from amem_desktop.errors import InvalidRequestError
from amem_desktop.notes import note_store
from amem_desktop.notes.records import PAGES, Note
from amem_desktop.operations import Effect, operation
from amem_desktop.pages.directory import Directories, Directory
from amem_desktop.pages.names import LONGEST_NAME
from amem_desktop.pages.records import Hub, Page, PageKind, Subject, folded
from amem_desktop.text.strings import clean_text, one_line
from amem_desktop.vault.changes import Actor, Cause, ChangeKind
from amem_desktop.vault.vault import Vault

_LONGEST_OWN_TEXT = 20_000
_MOST_HUBS, _MOST_PEOPLE_AS_HUBS = 14, 6
_ORDER = PageKind.PERSON, PageKind.TOPIC, PageKind.NAME, PageKind.SUBTOPIC


class Pages:
    def __init__(self, vault: Vault, directories: Directories) -> None:
        self._vault, self._directories = vault, directories

    @operation(Effect.READS)
    def listed(self) -> list[Subject]:
        """People, topics, other names and subtopics; of each, the largest first."""
        with self._directories.reading() as directory:
            subjects = directory.names.subjects + directory.topics.subjects
        return sorted(subjects, key=lambda each: _ORDER.index(each.kind))

    @operation(Effect.READS)
    def page(self, key: str, most: int) -> Page:
        """With the lines of at most so many facts and notes, the latest."""
        with self._directories.reading() as directory:
            return directory.page(directory.get(key), max(most, 0))

    @operation(Effect.READS)
    def hubs(self) -> list[Hub]:
        """The people and names with most notes."""
        with self._directories.reading() as directory:
            names = directory.names
            people = [each for each in names.subjects if each.kind is PageKind.PERSON]
            main = people[:_MOST_PEOPLE_AS_HUBS] + names.subjects[len(people) :]
            return [Hub(each, names.note_ids(each)) for each in main[:_MOST_HUBS] if each.notes > 1]

    @operation(Effect.DESTROYS)
    def write(self, key: str, text: str) -> None:
        """Put the user's own text above the page's lines. An empty one removes it."""
        if len(text := clean_text(text).strip()) > _LONGEST_OWN_TEXT:
            raise InvalidRequestError(
                f"A page's own text has at most {_LONGEST_OWN_TEXT:,} characters."
            )
        with self._directories.reading() as directory:
            subject = directory.get(key)
            if text != directory.own_text(subject):
                summary = f"Wrote on the page “{subject.name}”"
                self._store(directory, [subject], subject.aliases, text, summary)

    @operation(Effect.DESTROYS)
    def merge(self, key: str, name: str) -> None:
        """Make the name an alias of this page. If it has a page, that one's lines, aliases and
        own text come with it."""
        if not (name := " ".join(clean_text(name).split())):
            raise InvalidRequestError("Give the other name.")
        with self._directories.reading() as directory:
            subject, other = directory.get(key), directory.names.called(name)
            if subject.kind.level is not None:
                raise InvalidRequestError("A topic has no aliases; rename it instead.")
            if subject == other:
                raise InvalidRequestError(f"“{name}” is a name of this page already.")
            parts = [subject, other] if other else [subject]
            names = (other.name, *other.aliases) if other else (one_line(name, LONGEST_NAME),)
            text = "\n\n".join(filter(None, map(directory.own_text, parts)))
            summary = f"Merged “{names[0]}” into the page “{subject.name}”"
            self._store(directory, parts, (*subject.aliases, *names), text, summary)

    @operation(Effect.DESTROYS)
    def separate(self, key: str, alias: str) -> None:
        """The alias has a page of its own again, if it recurs. Own text stays on this page."""
        with self._directories.reading() as directory:
            subject = directory.get(key)
            kept = tuple(each for each in subject.aliases if folded(each) != folded(alias))
            if kept == subject.aliases:
                raise InvalidRequestError("That is not an alias of this page.")
            summary = f"Separated “{alias}” from the page “{subject.name}”"
            self._store(directory, [subject], kept, directory.own_text(subject), summary)

    def _store(
        self,
        directory: Directory,
        parts: Sequence[Subject],
        aliases: tuple[str, ...],
        text: str,
        summary: str,
    ) -> None:
        """One note holds it all for the first of `parts`, and their other notes are emptied."""
        subject = parts[0]
        own = directory.given(subject)[:1]
        others = [note for each in parts for note in directory.given(each) if note not in own]
        with self._vault.transaction() as transaction:
            session = transaction.session
            note_id = own[0].id if own else note_store.next_id(session)
            note = Note(
                note_id,
                text,
                keywords=aliases,
                archived=True,
                section=PAGES,
                given_title=subject.name,
            )
            if subject.kind.level is not None:
                note = replace(note, subject=subject.kind, item=directory.topics.anchors(subject))
            emptied = [replace(each, content="", keywords=()) for each in others]
            seq = transaction.record(Cause(ChangeKind.EDIT, Actor.USER, summary)).seq
            note_store.put(session, [note, *emptied], seq)
