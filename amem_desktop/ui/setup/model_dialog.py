"""Model set-up: find Ollama, choose or download a model, and try it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from amem_desktop.engine.model_records import Survey
from amem_desktop.errors import AmemError
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.dialogs.dialog import Dialog, remark
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.setup.controls import LEAVES_COMPUTER, Glyph, Switch
from amem_desktop.ui.setup.download_box import DownloadBox
from amem_desktop.ui.setup.model_list import ModelList
from amem_desktop.ui.setup.ollama_help import ollama_help
from amem_desktop.ui.setup.saving import (
    CONTINUOUS_HINT,
    CONTINUOUS_TITLE,
    override_notice,
    save_settings,
)
from amem_desktop.ui.setup.trial_box import TrialBox
from amem_desktop.ui.widgets.basics import STRETCH, button, column, frame, label, row
from amem_desktop.vault.settings import SUGGESTED_MODEL, Settings

_MILLISECONDS_BETWEEN_LOOKS = 2000
_PAGE_HEIGHT = 372


class ModelDialog(Dialog):
    def __init__(
        self, parent: QWidget, bridge: Bridge, open_settings: Callable[[], object]
    ) -> None:
        glyph, server = (
            Glyph("circle-dashed"),
            label(tr("Looking for Ollama…"), "secondary", wrap=True),
        )
        overrides, failure = remark("notice"), remark("error")
        pages = QStackedWidget()
        use = button(tr("Use this model"), self._save, "primary")
        body = row(glyph, server), overrides, 4, pages, failure
        super().__init__(parent, tr("Set up a model"), *body, actions=(use,), width=880)
        self._bridge, self._open_settings = bridge, open_settings
        self._glyph, self._server, self._failure = glyph, server, failure
        self._pages, self._use = pages, use
        self._survey: Survey | None = None
        self._just_downloaded: str | None = None
        self._is_open = True
        self.models = ModelList()
        self.download = DownloadBox(bridge)
        self.trial = TrialBox(bridge)
        self.continuous = Switch(CONTINUOUS_TITLE)
        self._help, self._choosing = ollama_help(self._go_to_settings), self._choosing_page()
        pages.setObjectName("pages")
        pages.setFixedHeight(_PAGE_HEIGHT)
        for page in (QWidget(), self._help, self._choosing):
            pages.addWidget(page)
        self.say(overrides, override_notice(bridge.choice))
        self._next_look = QTimer(self, singleShot=True, interval=_MILLISECONDS_BETWEEN_LOOKS)
        self._next_look.timeout.connect(self._look)
        self.models.chosen_changed.connect(self._on_choice)
        self.download.busy_changed.connect(self._on_choice)
        self.download.downloaded.connect(self._on_downloaded)
        self._on_choice()
        self.setFocus()
        bridge.call(lambda engine: engine.vault.settings(), self._show_settings, self._on_failed)

    def done(self, result: int) -> None:
        self._is_open = False
        self.download.stop()
        self.trial.stop()
        super().done(result)

    def _choosing_page(self) -> QWidget:
        left = column(label(tr("MODELS"), "section"), self.models, 8, self.download)
        left.setStretchFactor(self.models, 1)
        halves = row(left, column(label(tr("TRIAL"), "section"), self.trial), gap=24)
        halves.setStretch(0, 4)
        halves.setStretch(1, 5)
        continuous = row(
            self.continuous,
            label(CONTINUOUS_TITLE, "strong"),
            label(CONTINUOUS_HINT, "secondary"),
            STRETCH,
        )
        return frame("choosing", column(halves, continuous, gap=16))

    def _show_settings(self, settings: Settings) -> None:
        self.continuous.setChecked(settings.refine_continuously)
        self._look()

    def _look(self) -> None:
        if self._is_open:
            choice = self._bridge.choice
            self._bridge.call(
                lambda e: e.models.survey(choice), self._show_survey, self._look_later, key="survey"
            )

    def _look_later(self, error: AmemError) -> None:
        self._on_failed(error)
        self._next_look.start()

    def _show_survey(self, survey: Survey) -> None:
        self._next_look.start()
        names = [model.name for model in survey.models]
        if survey == self._survey and self._just_downloaded not in names:
            return
        if self._survey is None and SUGGESTED_MODEL in names:
            self.download.name.clear()
        self._survey = survey
        self._show_server(survey)
        self._pages.setCurrentWidget(self._help if survey.problem else self._choosing)
        chosen = self.models.chosen
        wanted = (self._just_downloaded, chosen.name if chosen else None, survey.current)
        self.models.show_models(survey.models, next((n for n in wanted if n in names), None))
        if self._just_downloaded in names:
            self._just_downloaded = None

    def _show_server(self, survey: Survey) -> None:
        if survey.problem:
            look, text = ("warning-circle", "model"), local(survey.problem)
        elif survey.remote:
            look, text = (
                ("cloud", "model"),
                tr("Ollama runs at {}. {}.", survey.host, LEAVES_COMPUTER),
            )
        else:
            look = "check-circle", "selection"
            text = tr("Ollama is running on this computer, at {}.", survey.host)
        self._glyph.change(*look)
        self._server.setText(text)

    def _on_downloaded(self, name: str) -> None:
        self._just_downloaded = name
        self._look()

    def _on_choice(self) -> None:
        self.trial.set_model(self.models.chosen)
        self._use.setEnabled(self.models.chosen is not None and not self.download.busy)

    def _save(self) -> None:
        assert self.models.chosen
        save = partial(
            save_settings,
            model=self.models.chosen.name,
            refine_continuously=self.continuous.isChecked(),
        )
        self._bridge.call(save, self._on_saved, self._on_failed)

    def _on_saved(self, _: None) -> None:
        self.accept()

    def _on_failed(self, error: AmemError) -> None:
        self.say(self._failure, local(error))

    def _go_to_settings(self) -> None:
        self.reject()
        self._open_settings()
