"""TextWorldExpress's games as environments."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from amem_desktop.episodes.games import GAMES, Game
from amem_desktop.episodes.records import Situation
from amem_desktop.errors import InvalidRequestError, MissingExtraError
from amem_desktop.system.extras import require_extra
from amem_desktop.text.strings import one_line

# No game needs them, and a small model does little else.
_IDLE_ACTIONS = ("look around", "inventory", "task", "close ")


@dataclass(frozen=True)
class TextGame:
    server: Any
    fold: str
    seed: int

    def reset(self) -> Situation:
        return _situation(self.server.reset(self.seed, self.fold)[1])

    def step(self, action: str) -> Situation:
        return _situation(self.server.step(action)[3])

    def walkthrough(self) -> list[str]:
        self.server.reset(self.seed, self.fold, generateGoldPath=True)
        return _useful(self.server.getGoldActionSequence())


@contextmanager
def text_games(game: Game) -> Iterator[list[TextGame]]:
    """Every game of the fold. They share one Java process, so they are played one at a time."""
    if game.name not in GAMES:
        raise InvalidRequestError(f"There is no game {game.name}; there are {', '.join(GAMES)}.")
    require_extra("games", "Playing games", "textworld_express")
    if shutil.which("java") is None:
        raise MissingExtraError("Playing games needs Java; install a Java runtime, 8 or later.")
    from textworld_express import TextWorldExpressEnv

    class Server(TextWorldExpressEnv):  # type: ignore[misc]
        def __del__(self) -> None:
            """Do nothing: the base class would close the server a second time, and fail."""

    try:
        server = Server(envStepLimit=10**6)
    except (OSError, ValueError) as error:  # macOS has a `java` that only offers to install one
        raise MissingExtraError(
            "Java did not start; install a Java runtime, 8 or later."
        ) from error
    try:
        try:
            server.load(game.name, game.size)
        except ValueError as error:
            raise InvalidRequestError(f"The game refused: {one_line(str(error), 300)}") from error
        seeds = getattr(server, f"getValidSeeds{game.fold.title()}")()
        yield [TextGame(server, game.fold.value, seed) for seed in seeds]
    finally:
        with suppress(OSError):
            server.close()


def _useful(actions: list[str]) -> list[str]:
    return [each for each in actions if not each.startswith(_IDLE_ACTIONS)]


def _situation(told: dict[str, Any]) -> Situation:
    actions = sorted(set(told["validActions"]))
    return Situation(
        told["observation"].strip(),
        told["taskDescription"],
        tuple(_useful(actions) or actions),
        1.0 if told["tasksuccess"] else min(max(float(told["score"]), 0.0), 1.0),
        bool(told["done"]),
    )
