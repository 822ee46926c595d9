"""Export a vault as turns, Markdown, GraphML or an archive."""

from collections.abc import Iterator
from dataclasses import replace

from amem_desktop.errors import InvalidRequestError
from amem_desktop.exports.graphml import write_graphml
from amem_desktop.exports.markdown.operations import MarkdownFolders
from amem_desktop.jobs.task import Task
from amem_desktop.maps import graph_store
from amem_desktop.maps.records import View
from amem_desktop.notes import link_store, note_store
from amem_desktop.notes.full_text import in_full
from amem_desktop.notes.records import Link, Note
from amem_desktop.operations import Effect, operation
from amem_desktop.sources import turn_store
from amem_desktop.sources.attachments import store as attachment_store
from amem_desktop.sources.formats.amem_log import log_lines
from amem_desktop.sources.records import LoggedConversation
from amem_desktop.system.files import replacing
from amem_desktop.vault.backups.archive import write_archive
from amem_desktop.vault.export_records import Exported, ExportFormat, Secrets
from amem_desktop.vault.secrets import written_texts
from amem_desktop.vault.secrets.export_screen import ExportScreen, checked_target
from amem_desktop.vault.secrets.masking import VaultSecrets
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault


class Exports:
    def __init__(self, vault: Vault, secrets: VaultSecrets, folders: MarkdownFolders) -> None:
        self._vault, self._secrets, self._folders = vault, secrets, folders

    @operation(Effect.DESTROYS)
    def write(
        self,
        kind: ExportFormat,
        path: str,
        note_ids: list[int] | None,
        secrets: Secrets,
        task: Task,
    ) -> Exported:
        """Write the vault, or these notes. A file appears whole or not at all, and a Markdown
        folder is updated. The count is of `kind.unit`."""
        target = checked_target(path, self._vault.folder)
        if note_ids is not None and kind.unit != "note":
            raise InvalidRequestError("Chosen notes can be exported as Markdown or GraphML.")
        if kind is ExportFormat.MARKDOWN:
            return self._folders.write(target, note_ids, secrets, task)
        screen = ExportScreen(self._secrets, secrets)
        with self._vault.read() as session:
            if kind is ExportFormat.GRAPHML:
                chosen, joining = screen.passed(_notes_and_links(session, note_ids))
                result = screen.result(len(chosen))
                with replacing(target) as file:
                    placed = graph_store.load(session, View.GRAPH)
                    names = screen.passed(placed.topic_names), screen.passed(placed.subtopic_names)
                    placed = replace(placed, topic_names=names[0], subtopic_names=names[1])
                    write_graphml(file, chosen, joining, placed, task)
                return result
            total = turn_store.count(session)
            with replacing(target) as file:
                if kind is ExportFormat.ARCHIVE:
                    for text in written_texts.since(session, self._vault.record_kinds, 0):
                        task.raise_if_cancelled()
                        screen.count_in(text)
                    result = screen.result(total)
                    mask = screen.mask if result.secrets else None
                    files = {each.file for each in attachment_store.for_export(session, mask)}
                    attached = [
                        attachment_store.path_of(self._vault.folder, e) for e in sorted(files)
                    ]
                    write_archive(session, attached, file, mask, task)
                    return result
                lines = log_lines(map(screen.passed, _conversations(session, total, task)))
                file.writelines(f"{line}\n".encode() for line in lines)
                return screen.result(total)


def _notes_and_links(session: Session, note_ids: list[int] | None) -> tuple[list[Note], list[Link]]:
    ids = note_store.live_ids(session) if note_ids is None else note_ids
    chosen = sorted(note_store.get(session, ids).values(), key=lambda note: note.id)
    return in_full(session, chosen), link_store.touching(session, ids)


def _conversations(session: Session, total: int, task: Task) -> Iterator[LoggedConversation]:
    written = 0
    for conversation in turn_store.logged_conversations(session):
        task.raise_if_cancelled()
        task.report("Exporting", written, total)
        written += len(conversation.turns)
        yield conversation
