"""The strip above a window that shows the sample."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton

from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.language import tr
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.vaults import sample
from amem_desktop.ui.widgets.basics import STRETCH, ElidedLabel, button, label, row
from amem_desktop.vault.events import Changed, Event


class SampleBanner(QFrame):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__()
        self.setObjectName("sampleBanner")
        self.setFixedHeight(32)
        self.additions: list[str] = []
        self._bridge = bridge
        self._sentence = ElidedLabel(tr("Hana is invented, and a model wrote these conversations."))
        self.setLayout(
            row(
                label(tr("Sample"), "strong"),
                self._sentence,
                STRETCH,
                button(tr("Reset"), actions.runner("reset_sample"), "link"),
                button(
                    tr("Back to my vault"), actions.runner("leave_sample"), "link", "arrow-left"
                ),
                gap=12,
                margins=(20, 0, 12, 0),
            )
        )
        for each in self.findChildren(QPushButton):  # the keyboard has them in the vault menu
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bridge.connected.connect(self._look_for_additions)
        bridge.event_received.connect(self._on_event)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and event.change.cause.kind in sample.BRINGS_TEXT:
            self._look_for_additions()

    def _look_for_additions(self) -> None:
        self._bridge.call(sample.own_additions, self._show_additions, key="sample additions")

    def _show_additions(self, additions: list[str]) -> None:
        self.additions = additions
        if additions:
            self._sentence.setText(
                tr("What you added is among Hana's invented conversations, not in your own vault.")
            )
