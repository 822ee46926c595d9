"""The vault's settings, and the app's theme."""

import math
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from amem_desktop.errors import AmemError, InvalidRequestError
from amem_desktop.service.api import EngineApi
from amem_desktop.system.server_address import is_on_this_computer, server_url, speaks_openai
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.dialogs.dialog import Dialog, remark, typed_text
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.setup import appearance, preferences
from amem_desktop.ui.setup.controls import LEAVES_COMPUTER, Segments, Switch
from amem_desktop.ui.setup.preferences import Language, ThemeChoice
from amem_desktop.ui.setup.saving import (
    CONTINUOUS_HINT,
    CONTINUOUS_TITLE,
    override_notice,
    save_settings,
)
from amem_desktop.ui.vaults.vault_folders import display_path
from amem_desktop.ui.widgets.basics import STRETCH, ElidedLabel, Item, button, label, row
from amem_desktop.ui.wording import tooltip
from amem_desktop.vault.settings import EMBEDDERS, JudgeKind, Settings

_THEMES, _LANGUAGES = list(ThemeChoice), list(Language)
_EMBEDDERS, _JUDGES = list(EMBEDDERS.values()), list(JudgeKind)


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, bridge: Bridge, vault: Path) -> None:
        form, overrides, failure = QGridLayout(), remark("notice"), remark("error")
        save = button(tr("Save"), self._save, "primary")
        super().__init__(
            parent, tr("Settings"), overrides, form, failure, actions=(save,), width=620
        )
        self._bridge, self._form, self._failure, self._save_button = bridge, form, failure, save
        self.host = _field(tr("Server address"), Settings.host)
        self.model = _field(tr("Model"), tr("Automatic: a local model that suits a laptop"))
        self.timeout = _field(tr("Reply timeout"), "")
        self.timeout.setFixedWidth(72)
        self.parallel = _field(tr("Parallel requests"), "")
        self.parallel.setFixedWidth(72)
        self.host.setToolTip(tr("Ollama, or with /v1 at the end an OpenAI-compatible server."))
        self.continuous = Switch(CONTINUOUS_TITLE)
        self.describes = Switch(tr("Describe pictures"))
        self.send_key = Switch(tr("Send AMEM_API_KEY"))
        self._key_servers: list[str] = []
        self._remote = label(LEAVES_COMPUTER, "caution")
        self._remote.setFixedHeight(22)
        self._embedder, self._other_embedder = (
            Segments(map(local, EMBEDDERS), -1),
            ElidedLabel(role="secondary"),
        )
        self._judge = Segments((tr("Cross-encoder"), tr("Language model")), 0)
        self._judge.setToolTip(tr("What scores relevance. The language model is much slower."))
        self._stored_embedder: str | None = None
        chosen = _THEMES.index(preferences.load().theme)
        self._theme = Segments((local(each.title()) for each in _THEMES), chosen)
        spoken = _LANGUAGES.index(preferences.load().language)
        self._language = Segments((tr("System"), "English", "한국어"), spoken)
        self._language.setToolTip(tr("A model wrote the Korean translation."))
        self._lay_out(vault)
        self._remote.hide()
        self.say(overrides, override_notice(bridge.choice))
        self.host.textChanged.connect(self._mark_remote)
        self.host.textChanged.connect(self._show_key_switch)
        self._set_editable(False)
        self._show_key_switch()
        bridge.call(
            lambda engine: (engine.vault.settings(), engine.models.key_servers(bridge.choice)),
            self._show_settings,
            self._on_failed,
        )

    def _lay_out(self, vault: Path) -> None:
        folder = ElidedLabel(display_path(vault))
        folder.setToolTip(tooltip(display_path(vault)))
        show = button(
            tr("Show"), lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(vault)), "link"
        )
        self._form.setVerticalSpacing(8)
        self._form.setHorizontalSpacing(24)
        self._form.setColumnStretch(1, 1)
        self._section(tr("LANGUAGE MODEL"))
        self._line(tr("Server address"), self.host, self._remote)
        if self._bridge.choice.api_key:
            hint = label(tr("Send AMEM_API_KEY to this server"), "secondary")
            self._line(tr("API key"), self.send_key, hint, STRETCH)
        self._line(tr("Model"), self.model)
        self._line(
            tr("Reply timeout"), self.timeout, label(tr("seconds of silence"), "secondary"), STRETCH
        )
        self._line(
            tr("Parallel requests"),
            self.parallel,
            label(tr("if the server takes several"), "secondary"),
            STRETCH,
        )
        self._line(CONTINUOUS_TITLE, self.continuous, label(CONTINUOUS_HINT, "secondary"), STRETCH)
        sees = label(tr("if Ollama here has a model that sees"), "secondary")
        self._line(tr("Describe pictures"), self.describes, sees, STRETCH)
        self._section(tr("THIS VAULT"))
        self._line(tr("Embedder"), self._embedder, self._other_embedder, STRETCH)
        self._line(tr("Judge"), self._judge, STRETCH)
        self._line(tr("Folder"), folder, STRETCH, show)
        self._section(tr("EVERY VAULT"))
        self._line(tr("Theme"), self._theme, STRETCH)
        self._line(
            tr("Language"), self._language, label(tr("from the next start"), "secondary"), STRETCH
        )

    def _section(self, title: str) -> None:
        heading, index = label(title, "section"), self._form.rowCount()
        self._form.addWidget(heading, index, 0, 1, 2, Qt.AlignmentFlag.AlignBottom)
        self._form.setRowMinimumHeight(index, 28 if index > 1 else 16)

    def _line(self, title: str, *items: Item) -> None:
        index = self._form.rowCount()
        self._form.addWidget(label(title), index, 0)
        self._form.addLayout(row(*items), index, 1)
        self._form.setRowMinimumHeight(index, 32)

    def _set_editable(self, editable: bool) -> None:
        for widget in (
            self.host,
            self.model,
            self.timeout,
            self.parallel,
            self.continuous,
            self.describes,
            self._save_button,
        ):
            widget.setEnabled(editable)

    def _show_settings(self, found: tuple[Settings, list[str]]) -> None:
        settings, self._key_servers = found
        self.host.setText(settings.host)
        self.model.setText(settings.model or "")
        self.timeout.setText(f"{settings.reply_timeout:g}")
        self.parallel.setText(str(settings.parallel_requests))
        self.continuous.setChecked(settings.refine_continuously)
        self.describes.setChecked(settings.describes_pictures)
        self._stored_embedder = name = settings.embedder
        if name in _EMBEDDERS:
            self._embedder.group.button(_EMBEDDERS.index(name)).setChecked(True)
        self._name_embedder()
        self._judge.group.button(_JUDGES.index(settings.judge)).setChecked(True)
        self._set_editable(True)
        self.host.setFocus()

    def _name_embedder(self) -> None:
        name = self._stored_embedder or tr("Chosen by the first import")
        self._other_embedder.setText(name.rpartition("/")[2])

    def _mark_remote(self, host: str) -> None:
        try:
            self._remote.setVisible(not is_on_this_computer(server_url(host)))
        except InvalidRequestError:
            self._remote.hide()

    @property
    def _host_in_force(self) -> str:
        return self._bridge.choice.host or self.host.text()

    def _show_key_switch(self) -> None:
        """A new address turns the switch off, so that the key never goes to a new server
        unasked."""
        try:
            url = server_url(self._host_in_force)
        except InvalidRequestError:
            url = ""
        self.send_key.setEnabled(bool(self._bridge.choice.api_key) and speaks_openai(url))
        self.send_key.setChecked(url in self._key_servers)

    def _save(self) -> None:
        save = partial(
            save_settings,
            host=typed_text(self.host),
            model=typed_text(self.model),
            reply_timeout=_number(typed_text(self.timeout)),
            parallel_requests=int(min(_number(typed_text(self.parallel)), 10**6)),
            refine_continuously=self.continuous.isChecked(),
            describes_pictures=self.describes.isChecked(),
            judge=_JUDGES[self._judge.group.checkedId()],
        )
        checked = self._embedder.group.checkedId()
        embedder = _EMBEDDERS[checked] if checked >= 0 else None
        if is_new := embedder not in (None, self._stored_embedder):
            self._other_embedder.setText(tr("Loading it; its first use downloads it…"))
        host, can_have_key = self._host_in_force, self.send_key.isEnabled()
        gets_key = self.send_key.isChecked()

        def save_all(engine: EngineApi) -> None:
            save(engine)
            if can_have_key:
                engine.models.allow_key(self._bridge.choice, host, gets_key)
            if embedder and is_new:
                engine.search.use_embedder(embedder)

        self._bridge.call(save_all, self._on_saved, self._on_refused)

    def _on_saved(self, _: None) -> None:
        self.accept()
        preferences.update(language=_LANGUAGES[self._language.group.checkedId()])
        appearance.choose_theme(_THEMES[self._theme.group.checkedId()])

    def _on_refused(self, error: AmemError) -> None:
        self._name_embedder()
        self._on_failed(error)

    def _on_failed(self, error: AmemError) -> None:
        self.say(self._failure, local(error))


def _field(name: str, placeholder: str) -> QLineEdit:
    field = QLineEdit(placeholderText=placeholder)
    field.setAccessibleName(name)
    return field


def _number(text: str) -> float:
    """What is not a number becomes 0, which the engine refuses by naming the range."""
    try:
        number = float(text)
    except ValueError:
        return 0.0
    return number if math.isfinite(number) else 0.0
