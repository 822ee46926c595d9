"""Erasing for good: what can be chosen, and what goes with it."""

from dataclasses import dataclass
from typing import Protocol

from amem_desktop.domain.text import counted

ERASED = "(erased)"


@dataclass(frozen=True)
class Erasure:
    conversation_ids: tuple[int, ...] = ()
    speakers: tuple[str, ...] = ()
    note_ids: tuple[int, ...] = ()


@dataclass(frozen=True)
class StoredConversation:
    id: int
    title: str
    source: str
    turns: int
    undone: bool  # its import was taken back, but Undo could still return it


@dataclass(frozen=True)
class Speaker:
    name: str
    turns: int
    notes: int


@dataclass(frozen=True)
class Reach:
    """All that one erasure takes."""

    turns: int
    notes: int
    entries: int  # of the workspace
    rewritten: int  # other notes that lose what came from these
    questions: int
    prompts: int
    backups: int
    mentions: int  # turns by others that name an erased speaker, and stay
    examples: tuple[str, ...]

    @property
    def lines(self) -> list[str]:
        told = [
            (self.turns, "turn", ""),
            (self.notes, "note", ", with every version and link"),
            (self.entries, "workspace fact", ""),
            (self.rewritten, "other note", " put back to before it had a part in them"),
            (self.questions, "question", " that it helped to answer"),
            (self.prompts, "logged prompt", " that may quote it"),
        ]
        lines = [counted(count, noun) + rest for count, noun, rest in told if count]
        if self.backups:
            lines.append(f"The same in {counted(self.backups, 'backup')}")
        return lines

    @property
    def caveat(self) -> str:
        named = f" So does the name in {counted(self.mentions, 'turn')} by others."
        return "Your own files and exports stay as they are." + named * bool(self.mentions)


class ErasureApi(Protocol):
    """Erasing itself takes a closed vault: see `service.upkeep`."""

    def conversations(self) -> list[StoredConversation]:
        """Those imported last first."""

    def speakers(self) -> list[Speaker]: ...

    def preview(self, erasure: Erasure) -> Reach: ...
