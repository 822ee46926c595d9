"""What clients are told while notes are drafted and refined."""

from dataclasses import dataclass

from amem_desktop.jobs.progress import QueueStatus
from amem_desktop.vault.events import Event


@dataclass(frozen=True)
class Considering(Event):
    """The model is choosing among these candidates; none means that it has finished."""

    note_id: int
    candidate_ids: tuple[int, ...]


@dataclass(frozen=True)
class DraftingProgress(Event):
    status: QueueStatus


@dataclass(frozen=True)
class RefiningProgress(Event):
    status: QueueStatus


@dataclass(frozen=True)
class RefinementFailed(Event):
    note_id: int
    reason: str


@dataclass(frozen=True)
class EmbedderChanged(Event):
    """The user chose another embedder, so there is text to embed again."""
