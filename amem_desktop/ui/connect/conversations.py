"""Sharing or hiding a source's conversations one by one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from amem_desktop.agents.records import ConversationShare
from amem_desktop.service.api import EngineApi
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.dialogs.saving import SavingDialog
from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import label
from amem_desktop.ui.widgets.tick import TickedRows

_ABOUT = tr(
    "Agents may read the ones that are ticked. One that you untick stays hidden when you "
    "share the whole source again."
)


class ConversationsDialog(SavingDialog):
    def __init__(self, parent: QWidget, state: State, source: str) -> None:
        finder, listing = QLineEdit(placeholderText=tr("Find a conversation")), QListWidget()
        finder.setAccessibleName(tr("Find a conversation"))
        listing.setAccessibleName(tr("Conversations. Space shares or hides one."))
        listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        listing.setItemDelegate(TickedRows(listing))
        listing.setUniformItemSizes(True)
        listing.setFixedHeight(280)
        body = label(_ABOUT, "secondary", wrap=True), finder, listing
        super().__init__(
            parent, state, tr("Share from {}", one_line(source, 44)), *body, verb=tr("Save")
        )
        self.listing = listing
        self._items: list[tuple[QListWidgetItem, int, bool]] = []
        finder.textChanged.connect(self._narrow)
        state.bridge.call(lambda engine: engine.sharing.conversations(source), self._show)

    def save(self) -> None:
        changed = [
            (number, not was_shared)
            for item, number, was_shared in self._items
            if was_shared != (item.checkState() is Qt.CheckState.Checked)
        ]

        def share(engine: EngineApi) -> None:
            for shared in (False, True):
                ids = [number for number, wish in changed if wish is shared]
                engine.sharing.share_conversations(ids, shared)

        self.store(share)

    def _show(self, conversations: list[ConversationShare]) -> None:
        for each in conversations:
            is_shared = each.hidden_turns < each.turns
            newer = (
                tr("{} newer hidden", f"{each.hidden_turns:,}")
                if is_shared and each.hidden_turns
                else ""
            )
            about = wording.joined(one_line(each.title, 50), counted(each.turns, "turn"), newer)
            item = QListWidgetItem(about, self.listing)
            item.setCheckState(Qt.CheckState.Checked if is_shared else Qt.CheckState.Unchecked)
            self._items.append((item, each.id, is_shared))

    def _narrow(self, typed: str) -> None:
        words = typed.casefold().split()
        for item, _, _ in self._items:
            item.setHidden(not all(word in item.text().casefold() for word in words))
