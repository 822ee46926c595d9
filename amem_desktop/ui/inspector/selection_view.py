"""Several notes in the inspector: what can be done with them, and which they are."""

from functools import partial

from PySide6.QtWidgets import QWidget

from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import ClickableRow, ElidedLabel, button, column, label, refill
from amem_desktop.ui.widgets.chips import Flow

_LISTED = 8
_BUTTONS = (
    ("summarise", tr("Summarise"), "text-align-left"),
    ("ask_selection", tr("Ask"), "chat-circle-text"),
    ("refine_selection", tr("Refine them"), "sparkle"),
    ("tag", tr("Tag"), "tag"),
    ("link", tr("Link"), "link-simple"),
    ("path", tr("Path"), "path"),
    ("merge", tr("Merge"), "git-merge"),
    ("export_selection", tr("Export"), "export"),
    ("archive", tr("Archive"), "archive"),
    ("restore", tr("Restore"), "arrow-counter-clockwise"),
)


class SelectionView(QWidget):
    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__()
        self._state, self._actions = state, actions
        self._title, self._buttons, self._notes = label(role="title"), Flow(), column(gap=0)
        self._rest = label(role="secondary")
        self.setLayout(column(self._title, self._buttons, self._notes, self._rest, gap=16))
        self._offered: list[tuple[str, str, str]] = []
        state.scene_changed.connect(lambda: self._offer() if self.isVisible() else None)
        state.briefs.arrived.connect(self._on_briefs)

    def refresh(self) -> None:
        count = len(self._state.selection)
        self._title.setText(tr("{} selected", counted(count, "note")))
        self._offer()
        self._rest.setText(tr("and {} more", f"{count - _LISTED:,}") if count > _LISTED else "")
        self._list_notes()

    def _offer(self) -> None:
        actions = self._actions
        offered = [each for each in _BUTTONS if actions.commands[each[0]].available()]
        if offered != self._offered:
            self._offered = offered
            self._buttons.set_items(
                button(text, actions.runner(name), icon=icon) for name, text, icon in offered
            )

    def _on_briefs(self) -> None:
        if self.isVisible():
            self._list_notes()

    def _list_notes(self) -> None:
        state = self._state
        rows = [
            ClickableRow(
                brief.title,
                column(
                    ElidedLabel(brief.title, "strong"),
                    ElidedLabel(brief.gist, "secondary"),
                    gap=2,
                    margins=(7, 6, 7, 6),
                ),
                partial(state.select, [brief.id]),
            )
            for brief in map(state.briefs.get, state.selection[:_LISTED])
            if brief
        ]
        refill(self._notes, *rows)
