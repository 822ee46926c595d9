"""Programs that use a vault beside its owner: who they are, and what they may see and do."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Visit:
    group: int
    name: str
    changes: int
    first: float  # seconds since the epoch
    last: float
    reverted: bool


@dataclass(frozen=True)
class SourceShare:
    """An account, file or folder, and how much of it agents may read."""

    source: str  # no other source has this name
    conversations: int = 0
    shared: int = 0
    turns: int = 0
    hidden_turns: int = 0
    withheld_turns: int = 0  # those of them in conversations that were hidden one by one
    latest_title: str = ""  # to know it by
    episodes: int = 0
    hidden_episodes: int = 0

    @property
    def is_shared(self) -> bool:
        return self.shared > 0 or self.hidden_episodes < self.episodes


@dataclass(frozen=True)
class ConversationShare:
    id: int
    title: str
    turns: int
    hidden_turns: int


@dataclass(frozen=True)
class AgentStatus:
    memories: int
    hidden_conversations: int
    episodes: int = 0
    hidden_episodes: int = 0


@dataclass(frozen=True)
class Item:
    """A value under a key. It lives in a note, whose text is what a search finds it by."""

    namespace: tuple[str, ...]
    key: str
    value: str  # JSON
    texts: tuple[str, ...] = ()
    created_at: float = 0.0
    updated_at: float = 0.0
