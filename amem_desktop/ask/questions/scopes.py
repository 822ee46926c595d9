"""Which turns and notes a scope stands for."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from amem_desktop.arrays import Ints, Mask
from amem_desktop.ask.records import Scope
from amem_desktop.errors import InvalidRequestError
from amem_desktop.pages.directory import Directories
from amem_desktop.pages.records import Subject, folded
from amem_desktop.search.corpus import Corpus
from amem_desktop.search.exact.filters import Permitted
from amem_desktop.search.retriever import Retriever, dates_of
from amem_desktop.text.date_ranges import DateRange, DateReader
from amem_desktop.text.strings import counted, one_line
from amem_desktop.vault.vault import Vault


@dataclass(frozen=True)
class Shared:
    """All that an agent may read."""

    permitted: Permitted
    note_ids: Ints  # facts too
    mask: Callable[[str], str]  # hides secrets


@dataclass(frozen=True)
class Reach:
    scope: Scope  # with a name
    keys: Ints | None  # of the items in it, unless that is all
    names: tuple[str, ...] = ()  # of its page, if that is a person's or a thing's
    shared: Shared | None = None


class Scopes:
    def __init__(self, vault: Vault, retriever: Retriever, directories: Directories) -> None:
        self._vault, self._retriever, self._directories = vault, retriever, directories

    def dates(self, shared: Shared | None) -> DateReader:
        corpus = self._corpus()
        return dates_of(corpus, _readable(corpus, shared))

    def reach(self, scope: Scope, shared: Shared | None) -> Reach:
        if scope.is_everything:
            return Reach(Scope(), None, shared=shared)
        corpus, names, parts = self._corpus(), tuple[str, ...](), list[str]()
        kept = readable = _readable(corpus, shared)
        if scope.conversation is not None:
            own = np.equal(corpus.conversation, min(scope.conversation, 2**62) or -1) & readable
            if not own.any():
                raise InvalidRequestError(f"There is no conversation {scope.conversation}.")
            kept = kept & own
            parts.append(one_line(corpus.titles.texts[scope.conversation], 60))
        if scope.page:
            if not (page := self._page(scope.page, shared, with_topics=shared is None)):
                raise InvalidRequestError(f"No page is called “{one_line(scope.page, 40)}”.")
            subject, note_ids = page
            kept, names = kept & self._of_notes(corpus, note_ids), _names(subject)
            parts.append(subject.name)
        if scope.note_ids is not None:
            ids = np.array([each for each in scope.note_ids if 0 < each < 2**63], np.int64)
            ids = np.intersect1d(ids, shared.note_ids) if shared else ids
            kept = kept & self._of_notes(corpus, ids)
            parts.append(counted(len(scope.note_ids), "note"))
        if scope.period:
            if not (days := dates_of(corpus, readable).whole(scope.period)):
                raise InvalidRequestError(
                    f"“{one_line(scope.period, 40)}” is not a period. "
                    'Write it like 2025-03-14, March or "last week".'
                )
            kept = kept & _during(corpus, days)
            parts.append(days.in_words)
        named = replace(scope, name=scope.name or " · ".join(parts))
        return Reach(named, corpus.keys[kept], names, shared)

    def during(self, reach: Reach, days: DateRange) -> Reach:
        corpus = self._corpus()
        return _narrowed(reach, corpus.keys[_during(corpus, days)])

    def about(self, reach: Reach, name: str) -> Reach | None:
        """Narrowed to the page of a person or a thing with this name, if there is one."""
        if not (page := self._page(name, reach.shared, with_topics=False)):
            return None
        keys = self._retriever.note_index.items_of(page[1])
        return replace(_narrowed(reach, keys), names=_names(page[0]))

    def _corpus(self) -> Corpus:
        with self._vault.read() as session:
            return self._retriever.corpus(session)

    def _of_notes(self, corpus: Corpus, note_ids: Ints) -> Mask:
        return corpus.among(self._retriever.note_index.items_of(note_ids))

    def _page(
        self, wanted: str, shared: Shared | None, *, with_topics: bool
    ) -> tuple[Subject, Ints] | None:
        with self._directories.reading() as directory:
            names = directory.names
            names = self._directories.among(directory, shared.note_ids) if shared else names
            if subject := names.called(wanted.removeprefix("name:")):
                return subject, names.note_ids(subject)
            if not with_topics:
                return None
            topics = directory.topics
            called = (each for each in topics.subjects if folded(each.name) == folded(wanted))
            subject = topics.get(wanted) or next(called, None)
            return (subject, names.items.note[topics.members(subject)]) if subject else None


def _names(subject: Subject) -> tuple[str, ...]:
    return () if subject.kind.level is not None else (subject.name, *subject.aliases)


def _readable(corpus: Corpus, shared: Shared | None) -> Mask:
    return corpus.among(shared.permitted.keys) if shared else np.ones(len(corpus), bool)


def _during(corpus: Corpus, days: DateRange) -> Mask:
    start, stop = days.seconds
    return (corpus.wall_clock >= start) & (corpus.wall_clock < stop)


def _narrowed(reach: Reach, keys: Ints) -> Reach:
    return replace(reach, keys=keys if reach.keys is None else keys[np.isin(keys, reach.keys)])
