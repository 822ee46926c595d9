"""Every page that the vault has at one moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from amem_desktop.arrays import Ints
from amem_desktop.errors import InvalidRequestError
from amem_desktop.maps.records import Level
from amem_desktop.notes.records import Note
from amem_desktop.pages import page_store
from amem_desktop.pages.assembling import assemble
from amem_desktop.pages.mentions import MentionIndex
from amem_desktop.pages.name_pages import NamePages
from amem_desktop.pages.records import Page, PageKind, Subject
from amem_desktop.pages.topic_pages import TopicPages
from amem_desktop.vault import history
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault


class Directory:
    def __init__(self, session: Session, names: NamePages) -> None:
        self.session, self.names = session, names

    @cached_property
    def topics(self) -> TopicPages:
        """Read afresh, since a layout changes outside the history."""
        given = [note for note in page_store.given(self.session) if note.subject]
        return TopicPages(self.session, self.names.items, given)

    def get(self, key: str) -> Subject:
        """The key of a name that has been merged leads to the page that it joined."""
        kind, _, name = key.partition(":")
        if not (found := self.names.called(name) if kind == "name" else self.topics.get(key)):
            raise InvalidRequestError("That page no longer exists.")
        return found

    def given(self, subject: Subject) -> list[Note]:
        return self._source_of(subject).given.get(subject.key, [])

    def own_text(self, subject: Subject) -> str:
        return "\n\n".join(note.content for note in self.given(subject) if note.content)

    def page(self, subject: Subject, most: int) -> Page:
        """A name's themes are the topics, and a topic's are its subtopics."""
        level = Level.TOPIC if subject.kind.level is None else Level.SUBTOPIC
        return assemble(
            self.session,
            self.names.items,
            subject,
            self._source_of(subject).members(subject),
            most,
            lambda position: self.topics.holding(position, level),
            self.own_text(subject),
        )

    def _source_of(self, subject: Subject) -> NamePages | TopicPages:
        return self.names if subject.kind in (PageKind.PERSON, PageKind.NAME) else self.topics


class Directories:
    """The names are worked out again only when the history has moved on."""

    def __init__(self, vault: Vault) -> None:
        self._vault, self._index = vault, MentionIndex()
        self._last: tuple[int, NamePages] | None = None

    @contextmanager
    def reading(self) -> Iterator[Directory]:
        with self._index.lock, self._vault.read() as session:
            head = history.head(session)
            if self._last is None or self._last[0] != head:
                items, mentions = page_store.items(session), self._index.caught_up(session, head)
                self._last = head, NamePages(items, mentions, _of_names(session), for_owner=True)
            yield Directory(session, self._last[1])

    def among(self, directory: Directory, visible: Ints) -> NamePages:
        """The pages that these notes and facts alone would make. Call it while reading."""
        session = directory.session
        mentions = self._index.caught_up(session, history.head(session))
        items = directory.names.items.only(visible)
        return NamePages(items, mentions, _of_names(session), for_owner=False)

    def forget(self) -> None:
        """After the vault has been restored, when the history is another."""
        with self._index.lock:
            self._index.clear()
            self._last = None


def _of_names(session: Session) -> list[Note]:
    return [note for note in page_store.given(session) if not note.subject]
