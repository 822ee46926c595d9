"""Restoring and erasing, for a vault that no engine has open.

Both work on copies, and end with one rename of the vault's file. Until then it is as it was.
"""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from amem_desktop.agents import sharing_store
from amem_desktop.engine import check
from amem_desktop.engine.engine import RECORD_KINDS, Engine
from amem_desktop.erasure import choosing, labels, reach, removal, tombstoning
from amem_desktop.erasure.planning import Plan, plan_from
from amem_desktop.erasure.records import Erasure, Reach
from amem_desktop.errors import UnreadableVaultError, VaultError
from amem_desktop.exports.markdown.operations import FOLDERS_FILE
from amem_desktop.jobs.task import Task
from amem_desktop.maps import place_store, topic_store
from amem_desktop.maps.naming import cluster_names
from amem_desktop.maps.records import Level, View
from amem_desktop.notes import note_store
from amem_desktop.notes.indexes.vector_space import stored_space_name
from amem_desktop.sources import tombstones
from amem_desktop.sources.attachments import store as attachment_store
from amem_desktop.sources.tombstones import Tombstones
from amem_desktop.system.folders import DATABASE_FILE, is_vault, vault_cache
from amem_desktop.vault import settings_store
from amem_desktop.vault.backups import backup_files
from amem_desktop.vault.backups.listing import Reason, backup_folder, list_backups
from amem_desktop.vault.settings import Settings
from amem_desktop.vault.storage.database import Database


def restore(vault: Path, name: str, task: Task) -> None:
    backup_files.clear_scratch(vault)
    task.report("Checking the backup")
    with _backup(backup_folder(vault) / name, vault, "choose another") as restored:
        with restored.read() as session:
            check.read_everything(session)
        task.raise_if_cancelled()
        task.report("Backing up the vault as it is")
        present = _keep_present(vault)
        with restored.write() as session:
            # A backup must not bring back old sharing, an old model server or erased text.
            sharing_store.hide_all(session, RECORD_KINDS)
            if present:
                settings_store.save(session, settings_store.load(session).sending_as(present[0]))
                tombstones.save(session, present[1])
        task.report("Restoring")
        _replace_vault(vault, restored)
    backup_files.rotate(vault)


def erase(vault: Path, erasure: Erasure, task: Task) -> Reach:
    """The backups are done first, so that no backup has what the vault has already lost."""
    backup_files.clear_scratch(vault)
    if unreadable := backup_files.set_aside_folders(vault):
        raise VaultError(f"{unreadable[0]} cannot be searched; delete it, and then erase again.")
    _update_markdown_folders(vault, task)  # so that what was edited there is searched too
    task.report("Finding what goes with it")
    with closing(Database(vault)) as database, database.read() as session:
        seeds = choosing.seeds(session, RECORD_KINDS, erasure)
        plan, traces = plan_from(session, seeds), choosing.traces(session, seeds)
        new_tombstones = tombstoning.with_erased(session, plan, erasure.conversation_ids)
        found = reach.of(session, plan, len(listed := list_backups(vault)))
    files = set[str]()  # that the vault or a backup still has
    for done, backup in enumerate(listed):
        task.raise_if_cancelled()
        task.report("Erasing from the backups", done, len(listed) + 1)
        path = backup_folder(vault) / backup.name
        with _backup(path, vault, "delete it, and then erase again") as copy:
            with copy.read() as session:
                its_plan = plan_from(session, choosing.traced(session, traces), plan.words)
                its_plan.name_ids(session)
                holds_any = its_plan.takes_records or labels.has_any(session, its_plan)
            if holds_any:
                _carry_out(copy, its_plan, new_tombstones)
                backup_files.save_as(copy, path, vault)
            files |= _attached(copy)
    task.raise_if_cancelled()
    task.report("Erasing from the vault", len(listed), len(listed) + 1)
    _require_checkpointed(vault)
    with backup_files.working_copy(vault / DATABASE_FILE, vault) as copy:
        _carry_out(copy, plan, new_tombstones)
        attachment_store.delete_files_but(vault, files | _attached(copy))
        _replace_vault(vault, copy)
    task.report("Erasing from the Markdown folders")
    return replace(found, out_of_reach=tuple(_update_markdown_folders(vault, Task())))


def _attached(database: Database) -> set[str]:
    with database.read() as session:
        return attachment_store.files(session)


def _update_markdown_folders(vault: Path, task: Task) -> list[str]:
    if not (vault / FOLDERS_FILE).exists():
        return []
    with closing(Engine(vault)) as engine:
        return engine.markdown_folders.update_all(task)


@contextmanager
def _backup(path: Path, vault: Path, advice: str) -> Iterator[Database]:
    try:
        with backup_files.working_copy(path, vault) as copy:
            yield copy
    except UnreadableVaultError as error:
        raise VaultError(f"The backup {path} is damaged or too new; {advice}.") from error


def _keep_present(vault: Path) -> tuple[Settings, Tombstones] | None:
    try:
        if is_vault(vault):
            with closing(Database(vault)) as database, database.read() as session:
                backup_files.back_up(database, Reason.RESTORE)
                return settings_store.load(session), tombstones.load(session)
    except UnreadableVaultError:
        backup_files.set_aside(vault)
    (vault / backup_files.LOG_FILE).unlink(missing_ok=True)
    return None


def _require_checkpointed(vault: Path) -> None:
    """Closing merges the write-ahead log into the file, but does not report a failure."""
    if (vault / backup_files.LOG_FILE).exists():
        raise VaultError("The vault could not be closed cleanly; the disk may be full.")


def _replace_vault(vault: Path, database: Database) -> None:
    _require_checkpointed(vault)
    for folder in (vault_cache(vault), vault / f"{DATABASE_FILE}.tmp"):
        if folder.exists():
            shutil.rmtree(folder)
    backup_files.save_as(database, vault / DATABASE_FILE, vault)


def _carry_out(database: Database, plan: Plan, new_tombstones: Tombstones) -> None:
    with database.write() as session:
        removal.remove(session, plan, new_tombstones, stored_space_name(session))
    _name_again(database)


def _name_again(database: Database) -> None:
    """Rename the topics, whose names may have words of the erased notes."""
    with database.read() as session:
        saved = place_store.load(session, View.GRAPH)
        live = np.isin(saved.ids, note_store.live_ids(session))
    names = cluster_names(database, saved.ids[live], saved.places[live]) if live.any() else {}
    with database.write() as session:
        for level in Level:
            given = topic_store.given_names(session, level)
            topic_store.set_names(session, level, names.get(level, {}), given)
