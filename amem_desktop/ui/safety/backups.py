"""The list of backups: making one, and going back to one."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from amem_desktop.errors import AmemError
from amem_desktop.service import maintenance
from amem_desktop.text.strings import readable_size
from amem_desktop.ui import wording
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.dialogs.dialog import Dialog, remark
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.safety.maintenance_job import MaintenanceJob
from amem_desktop.ui.setup.background_calls import BackgroundCalls
from amem_desktop.ui.widgets.basics import STRETCH, button, column, label, refill, row, scrolled
from amem_desktop.ui.widgets.cards import line_card
from amem_desktop.vault.backups.listing import Backup, last_failure, list_backups

_ABOUT = tr(
    "One is made each day on which you change something, and before an update. They are "
    "in the vault's folder, so they are no help if its disk is lost: for that, export an "
    "archive."
)
_ON_RESTORING = tr(
    "All that came later leaves the vault. It is backed up first, so you can return to "
    "it. Imported sources are hidden from agents until you share them again."
)


class BackupsDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        bridge: Bridge,
        vault: Path,
        start: Callable[[MaintenanceJob], object],
    ) -> None:
        cards, problem = column(gap=6), remark("error")
        listing = scrolled(column(cards, STRETCH))
        make = button(tr("Back up now"), self._back_up)
        about = label(_ABOUT, "secondary", wrap=True)
        super().__init__(
            parent, tr("Backups"), about, listing, row(make, STRETCH), problem, width=560
        )
        self._bridge, self._vault, self._start = bridge, vault, start
        self._cards, self._problem, self._make = cards, problem, make
        self._listing, self._background = listing, BackgroundCalls(self)
        self._fit([])
        self._load()

    def _load(self, *_: object) -> None:
        self._background.run(partial(list_backups, self._vault), self._show, self._on_failed)
        self._background.run(partial(last_failure, self._vault), self._tell, self._on_failed)

    def _tell(self, problem: str) -> None:
        self.say(self._problem, problem)

    def _show(self, backups: list[Backup]) -> None:
        self._make.setEnabled(True)
        cards = [self._card(each) for each in backups]
        refill(self._cards, *(cards or [label(tr("There is no backup yet."), "lead")]))
        self._fit(cards)

    def _fit(self, cards: list[QWidget]) -> None:
        needed = sum(card.sizeHint().height() + self._cards.spacing() for card in cards)
        self._listing.setFixedHeight(min(max(needed, 40), 280))
        self.fit_height()

    def _card(self, backup: Backup) -> QWidget:
        when = wording.day_and_time(datetime.fromtimestamp(backup.at).isoformat())
        about = wording.joined(local(backup.reason.label), readable_size(backup.size))
        return line_card(
            when, about, button(tr("Restore…"), partial(self._ask, backup, when), "link")
        )

    def _back_up(self) -> None:
        self._make.setEnabled(False)
        self.say(self._problem, "")
        self._bridge.call(lambda engine: engine.vault.back_up(), self._load, self._on_failed)

    def _on_failed(self, error: AmemError) -> None:
        self._make.setEnabled(True)
        self.say(self._problem, local(error))

    def _ask(self, backup: Backup, when: str) -> None:
        job = MaintenanceJob(
            tr("Restoring the backup"),
            partial(maintenance.restore, self._vault, backup.name),
            tr("The vault is as it was on {}.", when),
            tr("Nothing was restored."),
        )
        restore, window = button(tr("Restore"), None, "primary"), self.parentWidget() or self
        text = label(_ON_RESTORING, wrap=True)
        dialog = Dialog(window, tr("Go back to {}?", when), text, actions=(restore,))
        restore.clicked.connect(dialog.accept)
        dialog.accepted.connect(partial(self._start, job))
        self.accept()
        dialog.open()
