"""The dialog of watched folders, and the offer to import an export that was downloaded."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from amem_desktop.errors import AmemError
from amem_desktop.service.api import EngineApi
from amem_desktop.text.strings import one_line
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.dialogs.dialog import Dialog, remark
from amem_desktop.ui.dialogs.files import ask_for_folder
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.setup.controls import Switch
from amem_desktop.ui.transfer.receipt import format_names, show_skipped
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    Item,
    button,
    column,
    label,
    refill,
    row,
    scrolled,
)
from amem_desktop.ui.widgets.cards import two_line_card
from amem_desktop.ui.widgets.notices import Toast
from amem_desktop.vault.events import Event
from amem_desktop.watching.records import Folder, FolderStatus, Proposal, TookIn, WatchProblem

_LEAD = tr(
    "New and growing logs are taken in within seconds, and what changed while the app "
    "was closed is caught up. Nothing in a folder is read until you turn it on."
)


class WatchedFolders(QObject):
    def __init__(
        self, window: QWidget, bridge: Bridge, toast: Toast, preview: Callable[[list[str]], object]
    ) -> None:
        super().__init__(window)
        self._window, self._bridge, self._toast, self._preview = window, bridge, toast, preview
        bridge.event_received.connect(self._on_event)

    def open(self) -> None:
        WatchingDialog(self._window, self._bridge, self._take_up).open()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Proposal):
            name = one_line(Path(event.path).name, 40)
            found = tr(
                "{} in your downloads is an export from {}.", name, format_names(event.format)
            )
            self._toast.show_message(found, tr("Import…"), partial(self._take_up, event))

    def _take_up(self, proposal: Proposal) -> None:
        self._bridge.call(lambda e: e.watching.dismiss(proposal.path))
        self._preview([proposal.path])


class WatchingDialog(Dialog):
    def __init__(
        self, parent: QWidget, bridge: Bridge, take_up: Callable[[Proposal], object]
    ) -> None:
        self._bridge, self._take_up = bridge, take_up
        self._cards, self._refusal = column(gap=6), remark("error")
        self._shown: object = None
        cards = scrolled(column(self._cards, STRETCH))
        cards.setMinimumHeight(320)
        add = row(button(tr("Watch another folder…"), self._choose, icon="plus"), STRETCH)
        body = label(_LEAD, "secondary", wrap=True), cards, self._refusal, add
        super().__init__(parent, tr("Watched folders"), *body, width=680)
        bridge.event_received.connect(self._on_event)
        self._load()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Proposal | TookIn | WatchProblem):
            self._load()

    def _load(self, *_: object) -> None:
        self._bridge.call(
            lambda e: (e.watching.folders(), e.watching.proposals()), self._show, key="watched"
        )

    def _show(self, loaded: tuple[list[FolderStatus], list[Proposal]]) -> None:
        if loaded != self._shown:
            self._shown, (folders, proposals) = loaded, loaded
            in_place = sorted(folders, key=lambda each: (each.folder.only_proposes, each.name))
            cards = [*map(self._folder_card, in_place), *map(self._proposal_card, proposals)]
            refill(
                self._cards,
                *(cards or [label(tr("No coding agent's logs were found."), "secondary")]),
            )

    def _folder_card(self, status: FolderStatus) -> QWidget:
        folder, controls = status.folder, list[Item]()
        if status.skipped:
            why = tr("These files, or parts of them, were not taken in.")
            show = partial(show_skipped, self, tr("Skipped"), why, status.skipped)
            controls.append(button(tr("Skipped…"), show, "link"))
        if folder.only_proposes:
            controls.append(label(tr("Only offers an import"), "secondary"))
        elif status.is_watched:
            share = Switch(tr("Share {} with agents", status.name))
            share.setChecked(status.is_shared)
            share.clicked.connect(
                lambda: self._change(lambda e: e.watching.share(folder.path, not status.is_shared))
            )
            controls += label(tr("Agents may read it"), "secondary"), share, 8
        switch = Switch(tr("Watch {}", status.name))
        switch.setChecked(status.is_watched)
        switch.clicked.connect(lambda: self._set_watched(folder, not status.is_watched))
        controls += label(tr("Watch")), switch
        return two_line_card(status.name, folder.path, *controls, problem=local(status.problem))

    def _proposal_card(self, proposal: Proposal) -> QWidget:
        def take_up() -> None:
            self.accept()
            self._take_up(proposal)

        dismiss = partial(self._change, lambda e: e.watching.dismiss(proposal.path))
        about = tr("An export from {}", format_names(proposal.format))
        buttons = button(tr("Dismiss"), dismiss, "link"), button(tr("Import…"), take_up)
        return two_line_card(Path(proposal.path).name, about, *buttons)

    def _choose(self) -> None:
        ask_for_folder(
            self, tr("Watch a folder"), lambda path: self._set_watched(Folder(str(path)), True)
        )

    def _set_watched(self, folder: Folder, is_on: bool) -> None:
        self._change(lambda e: e.watching.keep(folder) if is_on else e.watching.forget(folder.path))

    def _change(self, work: Callable[[EngineApi], object]) -> None:
        self._shown = None  # so that the switches show what was stored, whatever happens
        self.say(self._refusal, "")
        self._bridge.call(work, self._load, self._on_failed)

    def _on_failed(self, error: AmemError) -> None:
        self.say(self._refusal, local(error))
        self._load()
