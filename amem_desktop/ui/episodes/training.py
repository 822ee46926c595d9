"""STEP-MFT: which steps pass the filter, and fine-tuning on them."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from amem_desktop.episodes.games import Tuning
from amem_desktop.episodes.records import EpisodeBrief, Outcome
from amem_desktop.errors import AmemError, HoldsSecretsError
from amem_desktop.service.api import EngineApi
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.dialogs.files import ask_where_to_save
from amem_desktop.ui.dialogs.secrets import ask_about_secrets, exported_sentence
from amem_desktop.ui.episodes.dialogs import TuningDialog
from amem_desktop.ui.language import tr
from amem_desktop.ui.setup.controls import LEAVES_COMPUTER, Glyph
from amem_desktop.ui.setup.saving import save_settings
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    Item,
    add_choice,
    button,
    column,
    frame,
    label,
    menu_button,
    row,
    set_button_text,
)
from amem_desktop.ui.widgets.task_line import TaskLine
from amem_desktop.ui.wording import joined, menu_text
from amem_desktop.vault.events import Event, ModelsChanged
from amem_desktop.vault.export_records import Secrets
from amem_desktop.vault.settings import ModelChoice

_STAGES = (
    tr("had a strategy written"),
    tr("in an episode that succeeded"),
    tr("and it changed the action"),
)
_LEAD = tr(
    "A strategy is worth learning from when the episode succeeded and the agent acted "
    "differently because of it. Fine-tuning teaches a small model to write such "
    "strategies."
)
_SAME = tr("The vault's model")


class TrainingPane(QWidget):
    steps_wanted = Signal()

    def __init__(self, bridge: Bridge, task_line: TaskLine) -> None:
        super().__init__()
        self._bridge, self._task_line = bridge, task_line
        self._models: dict[str, bool] = {}  # whether each is remote
        self._strategist: str | None = None
        self._counts = [label("0", "display") for _ in _STAGES]
        funnel: list[Item] = []
        for count, text in zip(self._counts, _STAGES, strict=True):
            card = frame("card", column(count, label(text, "secondary"), gap=2, margins=16))
            funnel += [card, Glyph("caret-right")]
        self._verbs = (
            button(tr("Show these steps"), self.steps_wanted.emit),
            button(tr("Export…"), self._choose_file, icon="export"),
            button(tr("Fine-tune…"), self._choose_tuning, icon="sparkle"),
        )
        self._writer = menu_button(_SAME, self._fill_models, "")
        self.setLayout(
            column(
                label(_LEAD, "lead", wrap=True),
                label(tr("STEPS THAT"), "section"),
                row(*funnel[:-1]),
                row(*self._verbs, STRETCH),
                12,
                row(label(tr("Strategies are written by")), self._writer, STRETCH),
                STRETCH,
                gap=12,
                margins=(0, 0, 20, 20),
            )
        )
        bridge.event_received.connect(self._on_event)

    def show_briefs(self, briefs: list[EpisodeBrief]) -> None:
        won = [each for each in briefs if each.outcome is Outcome.SUCCESS]
        counts = (
            sum(b.advised for b in briefs),
            sum(b.advised for b in won),
            sum(b.changed for b in won),
        )
        for shown, count in zip(self._counts, counts, strict=True):
            shown.setText(f"{count:,}")
        for verb in self._verbs:
            verb.setEnabled(counts[-1] > 0)
        self._load_models()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, ModelsChanged) and self.isVisible():
            self._load_models()

    def _load_models(self) -> None:
        self._bridge.call(
            partial(_models, self._bridge.choice), self._show_models, key="strategist"
        )

    def _show_models(self, loaded: tuple[dict[str, bool], str | None]) -> None:
        self._models, self._strategist = loaded
        set_button_text(self._writer, self._title(self._strategist))

    def _title(self, name: str | None) -> str:
        return joined(name, LEAVES_COMPUTER * self._models.get(name, False)) if name else _SAME

    def _fill_models(self, menu: QMenu) -> None:
        for name in (None, *self._models):
            choose = partial(self._bridge.call, partial(save_settings, strategy_model=name))
            add_choice(menu, menu_text(self._title(name)), name == self._strategist, choose)

    def _choose_file(self) -> None:
        ask_where_to_save(self, tr("Export the steps"), tr("Strategy steps.jsonl"), self._export)

    def _export(self, path: str, wish: Secrets = Secrets.ASK) -> None:
        self._bridge.call(
            lambda e: exported_sentence(e.tuning.export(path, wish), "step", path, wish),
            self._task_line.show_end,
            partial(self._on_export_failed, path),
        )

    def _on_export_failed(self, path: str, error: AmemError) -> None:
        if isinstance(error, HoldsSecretsError):
            ask_about_secrets(self.window(), error, partial(self._export, path))
        else:
            self._task_line.show_end(error)

    def _choose_tuning(self) -> None:
        TuningDialog(self.window(), self._tune).open()

    def _tune(self, tuning: Tuning) -> None:
        choice = self._bridge.choice
        self._task_line.start(lambda e, task: e.tuning.tune(tuning, choice, task).sentence)


def _models(choice: ModelChoice, engine: EngineApi) -> tuple[dict[str, bool], str | None]:
    offered = {model.name: model.remote for model in engine.models.survey(choice).models}
    return offered, engine.vault.settings().strategy_model
