"""The Markdown folders that a vault has written, and keeping them current."""

import os
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

import msgspec

from amem_desktop.errors import InvalidRequestError
from amem_desktop.exports.markdown import manifest
from amem_desktop.exports.markdown.manifest import Manifest
from amem_desktop.exports.markdown.returning import Returning
from amem_desktop.exports.markdown.updating import Update
from amem_desktop.jobs.folder_changes import changed_paths
from amem_desktop.jobs.scheduler import Scheduler, Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.jobs.worker import Worker
from amem_desktop.maps.records import LayoutChanged
from amem_desktop.operations import Effect, operation
from amem_desktop.pages.directory import Directories
from amem_desktop.system.files import replacing
from amem_desktop.system.folders import MIRROR_FILE
from amem_desktop.vault.events import Changed, Event
from amem_desktop.vault.export_records import Exported, MarkdownFolder, Secrets
from amem_desktop.vault.secrets.export_screen import ExportScreen
from amem_desktop.vault.secrets.masking import VaultSecrets
from amem_desktop.vault.vault import Vault

# Beside the database, so that no archive or backup can decide where pages are written.
FOLDERS_FILE = "markdown-folders.json"
_QUIET_SECONDS, _TYPING_SECONDS, _LONGEST_WAIT = 2.0, 8.0, 60.0
_REST_A_SECOND = 10  # of an update, so that a large vault's take a tenth of a core at most


class MarkdownFolders:
    def __init__(
        self, vault: Vault, secrets: VaultSecrets, directories: Directories, returning: Returning
    ) -> None:
        self._vault, self._secrets = vault, secrets
        self._directories, self._returning = directories, returning
        self._one_at_a_time = Scheduler()
        self._changed_at = 0.0
        self._known: dict[str, MarkdownFolder] = {}  # by token
        with suppress(OSError, msgspec.DecodeError):
            stored = (vault.folder / FOLDERS_FILE).read_bytes()
            self._known = msgspec.json.decode(stored, type=dict[str, MarkdownFolder])
        self._problems: dict[str, str] = {}
        self.worker = Worker("markdown folders", self._keep_current, lambda _: None)
        vault.events.listen(self._on_event)

    @operation(Effect.READS)
    def listed(self) -> list[MarkdownFolder]:
        """Those of the whole vault."""
        whole = (each for each in self._known.values() if each.note_ids is None)
        return [replace(each, problem=self._problems.get(each.path, "")) for each in whole]

    @operation(Effect.DESTROYS)
    def keep_current(self, path: str, is_on: bool) -> None:
        """Update it whenever either side changes, while the window or `amem watch` runs."""
        real = os.path.realpath(path)
        if not (token := next((t for t, each in self._known.items() if each.path == real), None)):
            raise InvalidRequestError(f"Nothing has been exported to {path}.")
        self._remember(token, replace(self._known[token], is_kept_current=is_on))
        self.worker.interrupt()

    def write(self, path: Path, note_ids: list[int] | None, wish: Secrets, task: Task) -> Exported:
        folder = Path(os.path.realpath(path))
        try:
            with self._one_at_a_time.turn(Urgency.INTERACTIVE, task):
                return self._write(folder, note_ids, wish, task)
        except OSError as error:
            raise InvalidRequestError(f"{path} could not be written ({error.strerror}).") from error

    def update_all(self, task: Task) -> list[str]:
        """Returns the paths of those that cannot be reached."""
        return [each.path for each in [*self._known.values()] if not self._update(each, task)]

    def _write(self, folder: Path, ids: list[int] | None, wish: Secrets, task: Task) -> Exported:
        if folder.exists() and not folder.is_dir():
            raise InvalidRequestError(f"{folder} is a file; export to a folder.")
        listed = manifest.load(folder)
        if listed and listed.token not in self._known:
            raise InvalidRequestError(f"{folder} has another vault's pages; choose another folder.")
        listed = listed or Manifest(uuid4().hex)
        known = self._known.get(listed.token) or MarkdownFolder(str(folder), ids)
        if ids is not None and known.note_ids != ids:
            raise InvalidRequestError(f"{folder} has other pages; export these to a new folder.")
        # A secret that comes later is masked, unless the user has said to keep them.
        now = replace(known, path=str(folder), note_ids=ids, masks=wish is not Secrets.KEEP)
        update = Update(self._vault.folder, folder, listed, task)
        update.take_edits(self._returning)
        screen = ExportScreen(self._secrets, wish)
        return update.write(
            self._directories, ids, screen, lambda: self._remember(listed.token, now)
        )

    def _update(self, known: MarkdownFolder, task: Task) -> bool:
        wish = Secrets.MASK if known.masks else Secrets.KEEP
        try:
            if not os.path.exists(Path(known.path, MIRROR_FILE)):  # noqa: PTH110 - it never raises
                raise InvalidRequestError("It is not there now.")
            self.write(Path(known.path), known.note_ids, wish, task)
        except InvalidRequestError as error:
            self._problems[known.path] = str(error)
            return False
        self._problems.pop(known.path, None)
        return True

    def _remember(self, token: str, folder: MarkdownFolder) -> None:
        others = {t: each for t, each in self._known.items() if each.path != folder.path}
        if (known := others | {token: folder}) != self._known:
            with replacing(self._vault.folder / FOLDERS_FILE) as file:
                file.write(msgspec.json.encode(known))
            self._known = known

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed | LayoutChanged):
            self._changed_at = time.monotonic()

    def _keep_current(self, task: Task) -> bool:
        roots = {Path(each.path) for each in self._known.values() if each.is_kept_current}
        if not (roots and self._vault.events.subscriber_choice):
            return False
        updated_at, rested_at, typed_at, is_due = -1.0, 0.0, -_TYPING_SECONDS, True
        for paths in changed_paths(roots, set(), task):
            now, pages = time.monotonic(), {each for each in paths if each.suffix == ".md"}
            typed_at = now if pages and now > rested_at else typed_at
            is_due |= bool(pages or paths & roots) or self._changed_at > updated_at
            is_quiet = now - self._changed_at > _QUIET_SECONDS or now - rested_at > _LONGEST_WAIT
            if is_due and is_quiet and now > rested_at and now - typed_at > _TYPING_SECONDS:
                for known in [each for each in self._known.values() if each.is_kept_current]:
                    self._update(known, task)
                updated_at, is_due = now, False
                rested_at = time.monotonic() + 1 + _REST_A_SECOND * (time.monotonic() - now)
        return False
