"""Information from the other files of an import, which some readers need."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from amem_desktop.sources.formats.coding_agents.codex_threads import CodexThreads
from amem_desktop.sources.formats.messengers.slack_workspace import SlackWorkspace
from amem_desktop.sources.formats.notes.note_index import MarkdownIndex
from amem_desktop.sources.records import ReadOptions


@dataclass(frozen=True)
class Context:
    options: ReadOptions
    export_folders: set[PurePosixPath] = field(default_factory=set)
    workspaces: dict[PurePosixPath, SlackWorkspace] = field(default_factory=dict)  # by folder
    notes: MarkdownIndex = field(default_factory=MarkdownIndex)
    codex_threads: CodexThreads = field(default_factory=CodexThreads)
    accounts: dict[PurePosixPath, str] = field(default_factory=dict)  # by folder

    def account_around(self, path: PurePosixPath) -> str:
        return next(filter(None, map(self.accounts.get, path.parents)), "")

    def export_around(self, path: PurePosixPath) -> PurePosixPath | None:
        return next((folder for folder in path.parents if folder in self.export_folders), None)
