"""Export a vault as turns, Markdown, GraphML or an archive."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from amem_desktop.domain.errors import InvalidRequestError
from amem_desktop.domain.files import replacing
from amem_desktop.domain.graph import View
from amem_desktop.domain.logs import LoggedConversation
from amem_desktop.domain.notes import Link, Note
from amem_desktop.domain.task import Task
from amem_desktop.domain.transfer import Exported, ExportFormat, Secrets
from amem_desktop.engine.core import Core
from amem_desktop.engine.export_screen import ExportScreen
from amem_desktop.formats.amem_log import log_lines
from amem_desktop.formats.graphml_export import write_graphml
from amem_desktop.formats.markdown_export import write_notes
from amem_desktop.store import graph, links, notes, turns, written_texts
from amem_desktop.store.archive import write_archive
from amem_desktop.store.session import Session
from amem_desktop.store.status import vault_status


class Exports:
    def __init__(self, core: Core) -> None:
        self._core = core

    def write(
        self,
        kind: ExportFormat,
        path: str,
        note_ids: list[int] | None,
        secrets: Secrets,
        task: Task,
    ) -> Exported:
        target = checked_target(path, self._core.database.vault)
        if note_ids is not None and kind.unit != "note":
            raise InvalidRequestError("Chosen notes can be exported as Markdown or GraphML.")
        screen = ExportScreen(self._core.secrets, secrets)
        with self._core.database.read() as session:
            if kind.unit == "note":
                chosen, joining = screen.passed(_notes_and_links(session, note_ids))
                result = screen.result(len(chosen))
                if kind is ExportFormat.MARKDOWN:
                    write_notes(target, chosen, joining, task)
                    return result
                with replacing(target) as file:
                    placed = graph.load(session, View.GRAPH)
                    names = screen.passed(placed.topic_names), screen.passed(placed.subtopic_names)
                    placed = replace(placed, topic_names=names[0], subtopic_names=names[1])
                    write_graphml(file, chosen, joining, placed, task)
                return result
            total = vault_status(session).turns
            with replacing(target) as file:
                if kind is ExportFormat.ARCHIVE:
                    for text in written_texts.since(session, 0):
                        task.raise_if_cancelled()
                        screen.count_in(text)
                    result = screen.result(total)
                    write_archive(session, file, screen.mask if result.secrets else None, task)
                    return result
                lines = log_lines(map(screen.passed, _conversations(session, total, task)))
                file.writelines(f"{line}\n".encode() for line in lines)
                return screen.result(total)


def checked_target(path: str, vault: Path) -> Path:
    """An export replaces what is there, which in the vault could be the database or a backup."""
    if Path(path).resolve().is_relative_to(vault.resolve()):
        raise InvalidRequestError("Export to a folder other than the vault's own.")
    return Path(path)


def _notes_and_links(session: Session, note_ids: list[int] | None) -> tuple[list[Note], list[Link]]:
    ids = notes.live_ids(session) if note_ids is None else note_ids
    chosen = sorted(notes.get(session, ids).values(), key=lambda note: note.id)
    return chosen, links.touching(session, ids)


def _conversations(session: Session, total: int, task: Task) -> Iterator[LoggedConversation]:
    written = 0
    for conversation in turns.logged_conversations(session):
        task.raise_if_cancelled()
        task.report("Exporting", written, total)
        written += len(conversation.turns)
        yield conversation
