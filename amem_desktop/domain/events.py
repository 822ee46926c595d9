"""What the engine tells its clients as it happens."""

from dataclasses import dataclass
from typing import TypeAlias

from amem_desktop.domain.episodes import Episode
from amem_desktop.domain.graph import LayoutStatus, View
from amem_desktop.domain.history import Actor, Change
from amem_desktop.domain.work import QueueStatus


@dataclass(frozen=True)
class Changed:
    change: Change


@dataclass(frozen=True)
class Considering:
    """The model is choosing among these candidates; none means that it has finished."""

    note_id: int
    candidate_ids: tuple[int, ...]


@dataclass(frozen=True)
class DraftingProgress:
    status: QueueStatus


@dataclass(frozen=True)
class RefiningProgress:
    status: QueueStatus


@dataclass(frozen=True)
class RefinementFailed:
    note_id: int
    reason: str


@dataclass(frozen=True)
class LayoutChanged:
    view: View


@dataclass(frozen=True)
class LayoutProgress:
    status: LayoutStatus


@dataclass(frozen=True)
class ModelsChanged:
    """The settings or the server's models have changed, so another model may do the work."""


@dataclass(frozen=True)
class EmbedderChanged:
    """The user chose another embedder, so there is text to embed again."""


@dataclass(frozen=True)
class RelevanceChanged:
    """A question was asked, answered or forgotten, or a cell was judged or corrected."""


@dataclass(frozen=True)
class WorkspaceChanged:
    """Its loop took a step, or its strategy has a new version."""


@dataclass(frozen=True)
class Playing:
    """An agent's episode so far, or None when its run has ended."""

    episode: Episode | None


@dataclass(frozen=True)
class BackupFailed:
    """An automatic one."""


Event: TypeAlias = (
    BackupFailed
    | Changed
    | Considering
    | DraftingProgress
    | RefiningProgress
    | RefinementFailed
    | LayoutChanged
    | LayoutProgress
    | ModelsChanged
    | EmbedderChanged
    | RelevanceChanged
    | WorkspaceChanged
    | Playing
)


def is_by_user(event: Event) -> bool:
    return isinstance(event, Changed) and event.change.cause.actor == Actor.USER
