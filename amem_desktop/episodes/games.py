"""The text games that an agent can play, and fine-tuning on what it did."""

from dataclasses import dataclass
from enum import StrEnum

GAMES = {
    "twc": "numLocations=1,numItemsToPutAway=1,includeDoors=0",
    "coin": "numLocations=3,includeDoors=0,numDistractorItems=0",
    "mapreader": "numLocations=3,maxDistanceApart=1,includeDoors=0",
    "cookingworld": "numLocations=1,numIngredients=1,numDistractorItems=0,includeDoors=0",
    "arithmetic": "",
    "sorting": "",
    "simonsays": "",
    "peckingorder": "",
}
"""TextWorldExpress's games, each at a size that a small model can finish."""


class Fold(StrEnum):
    TRAIN = "train"
    DEV = "dev"
    TEST = "test"


@dataclass(frozen=True)
class Game:
    name: str = "twc"
    parameters: str | None = None  # None for those of GAMES
    fold: Fold = Fold.TRAIN

    @property
    def size(self) -> str:
        return GAMES.get(self.name, "") if self.parameters is None else self.parameters

    @property
    def setting(self) -> str:
        return " ".join(filter(None, [self.name, self.fold, self.size]))


@dataclass(frozen=True)
class Tuning:
    name: str = "amem-strategist"  # in Ollama
    base: str = "HuggingFaceTB/SmolLM2-360M-Instruct"  # or a folder
    epochs: int = 1
    rank: int = 32
    learning_rate: float = 1e-4


@dataclass(frozen=True)
class Tuned:
    name: str
    trained_on: int
    held_out: int
    loss_before: float  # per token, on the held-out steps
    loss_after: float
    device: str

    @property
    def sentence(self) -> str:
        return (
            f"{self.name} is in Ollama. Steps trained on: {self.trained_on:,}. The loss on "
            f"{self.held_out:,} held out went from {self.loss_before:.2f} to {self.loss_after:.2f}."
        )
