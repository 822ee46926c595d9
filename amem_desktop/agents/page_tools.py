"""The tool through which agents read pages. Those are made from what is shared, and nothing else.

Topics are left out, since their names and borders come from every note.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Annotated

from annotated_types import Ge, Le

from amem_desktop.agents import sharing_store
from amem_desktop.agents.tools import Result, named
from amem_desktop.notes import note_store
from amem_desktop.operations import Effect, operation
from amem_desktop.pages.assembling import assemble
from amem_desktop.pages.directory import Directories
from amem_desktop.pages.name_pages import NamePages
from amem_desktop.pages.records import Line, PageKind, Subject, folded
from amem_desktop.text.record_texts import map_texts
from amem_desktop.text.strings import one_line
from amem_desktop.vault.secrets.masking import VaultSecrets
from amem_desktop.vault.storage.session import Session

_LONGEST_LINE = 300
_TEXTS_CHECKED = 8


class PageTools:
    def __init__(self, directories: Directories, secrets: VaultSecrets) -> None:
        self._directories, self._secrets = directories, secrets

    @operation(Effect.READS, agents=True)
    def get_page(
        self, name: str | None = None, limit: Annotated[int, Ge(1), Le(100)] = 30
    ) -> Result:
        """What is known now about a person, project or place: facts, then quotes, each newest
        first. get_source takes a line's id. Without a name, or with one that has no page, it lists
        the pages."""
        mask = self._secrets.masker()
        with self._directories.reading() as directory:
            session = directory.session
            pages = self._directories.among(directory, sharing_store.all_visible_notes(session))

            def sayable(subjects: list[Subject]) -> Iterator[tuple[Subject, list[str]]]:
                for subject in subjects:
                    if names := _no_secrets(session, pages, subject, mask):
                        yield subject, names

            wanted = pages.called(name or "")
            for subject, names in sayable([wanted] if wanted else []):
                if folded(name or "") in map(folded, names):
                    page = assemble(session, pages.items, subject, pages.members(subject), limit)
                    lines = [line for theme in page.themes for line in theme.lines]
                    return _about(subject, names) | {
                        "lines": _lines(session, lines[:limit], mask),
                        "has_more": page.has_more or len(lines) > limit,
                    }
            listed = [_about(*each) for each in islice(sayable(pages.subjects), limit)]
        return {"pages": listed} | ({"note": "No page has that name."} if name else {})


def _no_secrets(
    session: Session, pages: NamePages, subject: Subject, mask: Callable[[str], str]
) -> list[str]:
    """Its names, less any that is part of a secret: masking would not know that piece alone."""
    names = [each for each in (subject.name, *subject.aliases) if mask(each) == each]
    if subject.kind is PageKind.PERSON and not subject.aliases:
        return names
    ids = pages.items.ids[pages.members(subject)[:_TEXTS_CHECKED]]
    texts = [note.content for note in note_store.get(session, ids).values()]
    plain, masked = folded(" ".join(texts)), folded(" ".join(map(mask, texts)))
    return [each for each in names if folded(each) in masked or folded(each) not in plain]


def _about(subject: Subject, names: list[str]) -> Result:
    counts = {"notes": subject.notes, "facts": subject.facts}
    return {"name": names[0], "aliases": names[1:], "kind": subject.kind} | counts


def _lines(session: Session, lines: list[Line], mask: Callable[[str], str]) -> list[Result]:
    turn_ids = [line.source.turn_id if line.source else 0 for line in lines]
    origins = map_texts(mask, sharing_store.origins(session, turn_ids))
    return [
        _line(line, mask) | named(origins.get(i)) for line, i in zip(lines, turn_ids, strict=True)
    ]


def _line(line: Line, mask: Callable[[str], str]) -> Result:
    return {
        "id": line.fact.id if line.fact else line.note_id,
        "kind": "fact" if line.fact else "quote",
        "text": one_line(mask(line.text), _LONGEST_LINE),
        "author": mask(line.speaker) or "user",
        "time": line.time,
    }
