"""Folders that are watched, and what happens in them."""

from dataclasses import dataclass

from amem_desktop.sources.records import Skipped
from amem_desktop.vault.events import Event


@dataclass(frozen=True)
class Folder:
    path: str  # absolute
    only_proposes: bool = False  # an export that appears in it is offered, and not imported


@dataclass(frozen=True)
class FolderStatus:
    folder: Folder
    name: str  # of the program whose folder it is, or its own
    is_watched: bool  # or else it is only on offer
    is_shared: bool = False
    problem: str = ""
    skipped: tuple[Skipped, ...] = ()  # the latest, since the engine started


@dataclass(frozen=True)
class Proposal(Event):
    """An export that was found, and that only the user imports."""

    path: str
    format: str


@dataclass(frozen=True)
class TookIn(Event):
    path: str  # of the folder
    turns: int
    skipped: tuple[Skipped, ...]


@dataclass(frozen=True)
class WatchProblem(Event):
    path: str
    why: str  # empty once it is over
