"""What a reader may know beyond its own file."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from amem_desktop.domain.logs import ReadOptions
from amem_desktop.formats.assistants.codex_threads import CodexThreads
from amem_desktop.formats.messengers.slack_workspace import Workspace
from amem_desktop.formats.notes.note_index import NoteIndex


@dataclass(frozen=True)
class Context:
    options: ReadOptions
    export_folders: set[PurePosixPath] = field(default_factory=set)
    workspaces: dict[PurePosixPath, Workspace] = field(default_factory=dict)  # by folder
    notes: NoteIndex = field(default_factory=NoteIndex)
    codex_threads: CodexThreads = field(default_factory=CodexThreads)
    accounts: dict[PurePosixPath, str] = field(default_factory=dict)  # by folder

    def account_around(self, path: PurePosixPath) -> str:
        return next(filter(None, map(self.accounts.get, path.parents)), "")

    def export_around(self, path: PurePosixPath) -> PurePosixPath | None:
        return next((folder for folder in path.parents if folder in self.export_folders), None)
