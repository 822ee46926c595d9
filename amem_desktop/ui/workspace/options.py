"""What the workspace remembers, and when."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from amem_desktop.ui.dialogs.dialog import typed_text
from amem_desktop.ui.dialogs.saving import SavingDialog
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.setup.controls import Segments, Switch
from amem_desktop.ui.setup.saving import save_settings
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import STRETCH, label, row
from amem_desktop.vault.settings import WHAT_TO_REMEMBER, Remembering, Settings

_MODES = list(Remembering)
_USES = tr("Ask uses all entries, not only those that I edited")


def choose_options(parent: QWidget, state: State) -> None:
    window = parent.window()
    state.bridge.call(
        lambda e: e.vault.settings(), lambda s: OptionsDialog(window, state, s).open()
    )


class OptionsDialog(SavingDialog):
    def __init__(self, parent: QWidget, state: State, settings: Settings) -> None:
        wanted = QLineEdit(settings.what_to_remember, placeholderText=WHAT_TO_REMEMBER)
        wanted.setAccessibleName(tr("What to remember"))
        mode = Segments(
            (local(each.capitalize()) for each in _MODES), _MODES.index(settings.remembering)
        )
        uses = Switch(_USES)
        uses.setChecked(settings.ask_uses_workspace)
        hint = tr(
            "Only what you state is kept, as a turn that Undo takes back. Questions and "
            "answers never become facts. Remembering before answering makes the answer "
            "wait."
        )
        super().__init__(
            parent,
            state,
            tr("What to remember"),
            wanted,
            4,
            label(tr("Remember what I say in Ask"), "strong"),
            row(mode, STRETCH),
            label(hint, "secondary", wrap=True),
            4,
            row(uses, label(_USES), STRETCH),
            verb=tr("Save"),
        )
        self.setFixedWidth(580)
        self._wanted, self._mode, self._uses = wanted, mode, uses
        wanted.setFocus()

    def save(self) -> None:
        self.store(
            partial(
                save_settings,
                what_to_remember=typed_text(self._wanted),
                remembering=_MODES[self._mode.group.checkedId()],
                ask_uses_workspace=self._uses.isChecked(),
            )
        )
