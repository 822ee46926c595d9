"""What a vault's pages are made of, read at one moment."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from amem_desktop.jobs.task import Task
from amem_desktop.notes import link_store, note_store
from amem_desktop.notes.facts import fact_store
from amem_desktop.notes.facts.records import Fact
from amem_desktop.notes.full_text import in_full
from amem_desktop.notes.records import Link, Note
from amem_desktop.pages.directory import Directory
from amem_desktop.pages.records import Page
from amem_desktop.sources import turn_store
from amem_desktop.sources.attachments import store as attachment_store
from amem_desktop.sources.attachments.records import Attachment
from amem_desktop.sources.records import Turn
from amem_desktop.vault.secrets.export_screen import ExportScreen

_LINES_A_PAGE = 300
_TURNS_A_READ = 2000


@dataclass
class Contents:
    notes: list[Note]
    stored: dict[int, Note]  # as the vault has them, whole and unmasked
    links: dict[int, list[Link]]  # by source
    facts: dict[int, list[Fact]]  # by turn
    conversations: list[list[Turn]] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    pages: list[Page] = field(default_factory=list)
    own_texts: dict[str, str] = field(default_factory=dict)  # unmasked, by the page's key


def read(
    directory: Directory, note_ids: list[int] | None, screen: ExportScreen, task: Task
) -> Contents:
    """Chosen notes come without conversations and pages, and so with all that their turns say."""
    session = directory.session
    ids = note_store.live_ids(session) if note_ids is None else note_ids
    stored = dict(sorted(note_store.get(session, ids).items()))
    notes = [*stored.values()] if note_ids is None else in_full(session, [*stored.values()])
    found = Contents([*map(screen.passed, notes)], stored, defaultdict(list), defaultdict(list))
    for link in screen.passed(link_store.touching(session, ids)):
        if not link.removed and link.target in stored:
            found.links[link.source].append(link)
    for fact in screen.passed(fact_store.citing(session, {i for n in notes for i in n.turn_ids})):
        found.facts[fact.source.turn_id].append(fact)
    if note_ids is None:
        found.conversations = [*map(screen.passed, _conversations(directory, task))]
        live = {turn.id for turns in found.conversations for turn in turns}
        attached = attachment_store.for_export(session, screen.mask)
        found.attachments = [each for each in attached if each.turn_id in live]
        for subject in (*directory.names.subjects, *directory.topics.subjects):
            task.raise_if_cancelled()
            page = directory.page(subject, _LINES_A_PAGE)
            found.own_texts[(shown := screen.passed(page)).subject.key] = page.own_text
            found.pages.append(shown)
    return found


def _conversations(directory: Directory, task: Task) -> Iterator[list[Turn]]:
    session, by_number = directory.session, defaultdict[int, list[Turn]](list)
    ids = session.column(
        "SELECT id FROM live_turns ORDER BY conversation_id, "
        + turn_store.AS_SAID.replace("OVER ()", "OVER (PARTITION BY conversation_id)")
    )
    for start in range(0, len(ids), _TURNS_A_READ):
        task.raise_if_cancelled()
        task.report("Reading the conversations", start, len(ids))
        turns = turn_store.get(session, some := ids[start : start + _TURNS_A_READ])
        for turn in map(turns.__getitem__, some):
            by_number[turn.conversation_id].append(turn)
    yield from by_number.values()
