"""Choosing the folders to watch, and the background work that reads them."""

import os
import threading
from contextlib import suppress
from pathlib import Path

import msgspec

from amem_desktop.agents import sharing_store
from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.folder_changes import changed_paths
from amem_desktop.jobs.task import Task
from amem_desktop.jobs.worker import Worker
from amem_desktop.operations import Effect, operation
from amem_desktop.sources.operations import Imports
from amem_desktop.sources.records import Skipped
from amem_desktop.sources.source_store import watched_account
from amem_desktop.system.files import replacing
from amem_desktop.system.folders import MIRROR_FILE, is_vault
from amem_desktop.vault.events import Event
from amem_desktop.vault.vault import Vault
from amem_desktop.watching import known_folders
from amem_desktop.watching.bookmarks import Bookmarks
from amem_desktop.watching.listing import Listing
from amem_desktop.watching.proposing import Proposing
from amem_desktop.watching.records import Folder, FolderStatus, Proposal, TookIn, WatchProblem
from amem_desktop.watching.taking import TakeEpisodes, Taking

# Beside the database, so that no archive or backup can decide what is read.
_FOLDERS_FILE = "watched.json"
_MISSING = "It is not there now, and will be read when it is back."
_SKIPS_KEPT = 200


class Watching:
    def __init__(self, vault: Vault, imports: Imports, take_episodes: TakeEpisodes) -> None:
        self._vault, self._imports, self._take_episodes = vault, imports, take_episodes
        self._lock = threading.Lock()
        self._kept, self._lent = list[Folder](), list[Folder]()
        with suppress(OSError, msgspec.DecodeError):
            stored = (vault.folder / _FOLDERS_FILE).read_bytes()
            self._kept = msgspec.json.decode(stored, type=list[Folder])
        self._problems: dict[str, str] = {}
        self._skipped: dict[str, tuple[Skipped, ...]] = {}
        self._proposals: dict[str, Proposal] = {}
        self._bookmarks: dict[Folder, Bookmarks] = {}
        self.worker = Worker("watching", self._watch, self._on_blocked)
        vault.events.listen(self._on_event)

    @operation(Effect.READS)
    def folders(self) -> list[FolderStatus]:
        """The watched ones, and then the known ones that this computer has."""
        watched = self._watched()
        offered = [
            Folder(str(each.path.resolve()), each.only_proposes)
            for each in known_folders.known_folders()
            if each.path.is_dir()
        ]
        offered = [each for each in offered if each.path not in (w.path for w in watched)]
        with self._vault.read() as session:
            return [
                FolderStatus(
                    each,
                    known_folders.about(Path(each.path)).name,
                    each in watched,
                    sharing_store.is_shared_ahead(session, watched_account(Path(each.path))),
                    self._problems.get(each.path, "") * (each in watched),
                    self._skipped.get(each.path, ()),
                )
                for each in (*watched, *offered)
            ]

    @operation(Effect.DESTROYS)
    def keep(self, folder: Folder) -> Folder:
        """Watch it whenever the window or `amem watch` runs."""
        folder = self.checked(folder)
        self._save([each for each in self._kept if each.path != folder.path] + [folder])
        return folder

    @operation(Effect.DESTROYS)
    def forget(self, path: str) -> None:
        """What it gave stays in the vault."""
        if (path := os.path.realpath(path)) not in (each.path for each in self._kept):
            raise InvalidRequestError(f"{path} is not watched.")
        self._save([each for each in self._kept if each.path != path])

    @operation(Effect.DESTROYS)
    def lend(self, folders: list[Folder], task: Task) -> None:
        """Watch these too, until cancelled."""
        with self._lock:
            self._lent += folders
        try:
            self.worker.interrupt()
            while True:
                task.sleep(3600)
        finally:
            with self._lock:
                for each in folders:
                    self._lent.remove(each)
            self.worker.interrupt()

    @operation(Effect.READS)
    def checked(self, folder: Folder) -> Folder:
        """With its real path. The Downloads folder only ever proposes."""
        path = Path(os.path.realpath(folder.path))
        if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a path it may not read
            raise InvalidRequestError(f"{path} is not a folder.")
        if any(is_vault(each) or (each / MIRROR_FILE).exists() for each in (path, *path.parents)):
            raise InvalidRequestError(f"{path} belongs to a vault or its export, and has no logs.")
        if path == Path.home().resolve() or path == path.parent:
            raise InvalidRequestError(f"{path} holds far more than logs; choose a folder in it.")
        return Folder(str(path), folder.only_proposes or known_folders.about(path).only_proposes)

    @operation(Effect.DESTROYS)
    def share(self, path: str, shared: bool) -> None:
        """Let agents read what the folder has given and will give, or hide it."""
        with self._vault.write() as session:
            account = watched_account(Path(path))
            sharing_store.share_watched(session, self._vault.record_kinds, account, shared=shared)

    @operation(Effect.READS)
    def proposals(self) -> list[Proposal]:
        with self._lock:
            return [each for each in self._proposals.values() if Path(each.path).exists()]

    @operation(Effect.DESTROYS)
    def dismiss(self, path: str) -> None:
        with self._lock:
            self._proposals.pop(path, None)
            bookmarks = [each for folder, each in self._bookmarks.items() if folder.only_proposes]
        for each in bookmarks:
            each[Path(path)].awaits = False
            each.save()

    def _watched(self) -> list[Folder]:
        with self._lock:
            return [*{each.path: each for each in (*self._lent, *self._kept)}.values()]

    def _save(self, folders: list[Folder]) -> None:
        with self._lock:
            with replacing(self._vault.folder / _FOLDERS_FILE) as file:
                file.write(msgspec.json.encode(folders))
            self._kept = folders
            self._proposals.clear()  # those of a folder that is still watched are found again
        self.worker.interrupt()

    def _watch(self, task: Task) -> bool:
        if not (self._vault.events.subscriber_choice and (folders := self._watched())):
            return False
        readers = [(listing := Listing(each), self._reader(each, listing)) for each in folders]
        flat = {Path(each.path) for each in folders if each.only_proposes}
        for paths in changed_paths({Path(each.path) for each in folders}, flat, task):
            for listing, reader in readers:
                if listing.root in paths:
                    self._set_problem(str(listing.root), _MISSING * (not listing.root.is_dir()))
                for path in paths:
                    reader.notice(listing.under(path))
                reader.step(task)
        return False

    def _reader(self, folder: Folder, listing: Listing) -> Taking | Proposing:
        kind = "proposed" if folder.only_proposes else "read"
        name = f"{watched_account(listing.root).partition(':')[2]}-{kind}.json"
        with self._lock:
            bookmarks = self._bookmarks[folder] = Bookmarks(self._vault.cache / "watched" / name)
        if folder.only_proposes:
            return Proposing(listing, bookmarks, self._propose)
        return Taking(self._vault, self._imports, self._take_episodes, listing, bookmarks)

    def _propose(self, proposal: Proposal, is_new: bool) -> None:
        with self._lock:
            self._proposals[proposal.path] = proposal
        if is_new:
            self._vault.events.publish(proposal)

    def _set_problem(self, path: str, why: str) -> None:
        if why != self._problems.get(path, ""):
            self._problems[path] = why
            self._vault.events.publish(WatchProblem(path, why))

    def _on_blocked(self, why: str) -> None:
        for each in self._watched():
            self._set_problem(each.path, why)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, TookIn):
            known = (*self._skipped.get(event.path, ()), *event.skipped)
            self._skipped[event.path] = tuple(dict.fromkeys(known))[-_SKIPS_KEPT:]
