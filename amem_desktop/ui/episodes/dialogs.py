"""Setting up a run of games, and a fine-tuning."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from amem_desktop.episodes.games import GAMES, Fold, Game, Tuning
from amem_desktop.episodes.records import Agent, Mode, Outcome
from amem_desktop.jobs.task import Task
from amem_desktop.service.api import EngineApi
from amem_desktop.ui.dialogs.dialog import Dialog, typed_text
from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.setup.controls import Segments
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    Item,
    add_choice,
    button,
    label,
    menu_button,
    row,
    set_button_text,
)
from amem_desktop.vault.settings import ModelChoice

_TITLES = {
    "twc": tr("Tidy a room"),
    "coin": tr("Find the coin"),
    "mapreader": tr("Follow a map"),
    "cookingworld": tr("Cook a meal"),
    "arithmetic": tr("Do a sum"),
    "sorting": tr("Sort by quantity"),
    "simonsays": tr("Simon says"),
    "peckingorder": tr("Follow instructions"),
}
_MODES = tr("No memory"), tr("Static"), "LOW", "HIGH", tr("All four")
_COUNTS = 1, 5, 20
_WALKTHROUGHS = 100
_BASES = {size: f"HuggingFaceTB/SmolLM2-{size}-Instruct" for size in ("135M", "360M", "1.7B")}
_EPOCHS = 1, 3, 10


@dataclass(frozen=True)
class Run:
    game: Game
    modes: list[Mode]
    count: int

    def perform(self, choice: ModelChoice, engine: EngineApi, task: Task) -> str:
        """An agent with no experience of the game first reads walkthroughs of other rounds."""
        training = Game(self.game.name)
        if all(b.mode or b.setting != training.setting for b in engine.episodes.briefs()):
            engine.games.study(training, _WALKTHROUGHS, task)
        played = [
            episode
            for mode in self.modes
            for episode in engine.games.run(Agent(mode), self.game, self.count, choice, task)
        ]
        won = sum(episode.outcome is Outcome.SUCCESS for episode in played)
        return tr("Won {} of {}.", won, counted(len(played), "game"))


class RunDialog(Dialog):
    def __init__(self, parent: QWidget, start: Callable[[Run], object]) -> None:
        self._start, self._game = start, Game.name
        self._games = menu_button(_TITLES[self._game], self._fill_games, "")
        self._modes = Segments(_MODES, list(Mode).index(Agent.mode))
        self._counts = Segments(map(str, _COUNTS), 0)
        hint = tr(
            "LOW keeps one strategy until it needs a new one; HIGH asks at any step and "
            "then discards it. Games that are won join the memory. They come from "
            "TextWorldExpress, which needs Java."
        )
        super().__init__(
            parent,
            tr("Run the agent"),
            _field(tr("Game"), self._games),
            _field(tr("Memory"), self._modes),
            _field(tr("Games"), self._counts),
            label(hint, "secondary", wrap=True),
            actions=(button(tr("Play"), self._confirm, "primary"),),
            width=580,
        )

    def _fill_games(self, menu: QMenu) -> None:
        for name in GAMES:
            add_choice(menu, _TITLES[name], name == self._game, partial(self._choose, name))

    def _choose(self, name: str) -> None:
        self._game = name
        set_button_text(self._games, _TITLES[name])

    def _confirm(self) -> None:
        modes = list(Mode)[self._modes.group.checkedId() :][:1] or list(Mode)
        count = _COUNTS[self._counts.group.checkedId()]
        self._start(Run(Game(self._game, fold=Fold.TEST), modes, count))
        self.accept()


class TuningDialog(Dialog):
    def __init__(self, parent: QWidget, start: Callable[[Tuning], object]) -> None:
        self._start = start
        self._name = QLineEdit(Tuning.name)
        self._name.setAccessibleName(tr("Name in Ollama"))
        self._bases = Segments(_BASES, list(_BASES.values()).index(Tuning.base))
        self._epochs = Segments(map(str, _EPOCHS), 0)
        hint = tr(
            "The base model is downloaded once. A fifth of the episodes is held out to "
            "measure the result. Training runs on this computer, on its GPU if it has "
            "one."
        )
        super().__init__(
            parent,
            tr("Fine-tune a strategy writer"),
            _field(tr("Name"), self._name),
            _field("SmolLM2", self._bases),
            _field(tr("Epochs"), self._epochs),
            label(hint, "secondary", wrap=True),
            actions=(button(tr("Train"), self._confirm, "primary"),),
        )

    def _confirm(self) -> None:
        base = list(_BASES.values())[self._bases.group.checkedId()]
        self._start(Tuning(typed_text(self._name), base, _EPOCHS[self._epochs.group.checkedId()]))
        self.accept()


def _field(name: str, control: QWidget) -> Item:
    title = label(name, "secondary")
    title.setFixedWidth(72)
    return row(title, control, STRETCH)
