"""Erasing for good: what can be chosen, and what goes with it."""

from dataclasses import dataclass

from amem_desktop.text.strings import counted

ERASED = "(erased)"
SHORTEST_PHRASE = 3


@dataclass(frozen=True)
class Erasure:
    conversation_ids: tuple[int, ...] = ()
    speakers: tuple[str, ...] = ()
    note_ids: tuple[int, ...] = ()
    records: tuple[tuple[str, int], ...] = ()  # of other kinds, each by its noun and id
    phrases: tuple[str, ...] = ()  # in any letter case, wherever they are


@dataclass(frozen=True)
class Speaker:
    name: str
    turns: int
    notes: int


@dataclass(frozen=True)
class Reach:
    """How much one erasure removes or changes."""

    turns: int
    notes: int
    entries: int  # of the workspace
    rewritten: int  # other notes that lose what came from these
    questions: int
    searches: int
    strategies: int
    names: int  # titles, file names and the like that lose a word
    prompts: int
    backups: int
    mentions: int  # turns by others that name an erased speaker, and stay
    examples: tuple[str, ...]
    episodes: int = 0
    out_of_reach: tuple[str, ...] = ()  # Markdown folders that keep it until their next update

    @property
    def warning(self) -> str:
        names = ", ".join(self.out_of_reach)
        return names and f"{names} could not be reached. Export to it again to erase it there too."

    @property
    def lines(self) -> list[str]:
        lines = [
            (self.turns, counted(self.turns, "turn")),
            (self.notes, f"{counted(self.notes, 'note')}, with every version and link"),
            (self.entries, counted(self.entries, "workspace fact")),
            (self.episodes, counted(self.episodes, "episode")),
            (
                self.rewritten,
                f"{counted(self.rewritten, 'other note')} cleared of it, keeping what you added",
            ),
            (
                self.questions,
                f"{counted(self.questions, 'question')} that it helped to answer "
                "or that it is about",
            ),
            (self.searches, f"{counted(self.searches, 'stored search')} for it"),
            (self.strategies, f"{counted(self.strategies, 'version')} of the workspace's strategy"),
            (
                self.names,
                f"{counted(self.names, 'label')}, such as a title or a file's name, "
                "cleared of its words",
            ),
            (self.prompts, f"{counted(self.prompts, 'logged prompt')} that may quote it"),
            (self.backups, f"The same in {counted(self.backups, 'backup')}"),
        ]
        return [line for count, line in lines if count]

    @property
    def caveat(self) -> str:
        named = f" So does the name in {counted(self.mentions, 'turn')} by others."
        return (
            "Your own files and exports stay as they are."
            + named * bool(self.mentions)
            + " A later import leaves it out." * bool(self.turns or self.episodes)
        )
