"""The models that a server has, of which one is chosen."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QRadioButton

from amem_desktop.engine.model_records import OfferedModel
from amem_desktop.text.strings import readable_size
from amem_desktop.ui.language import tr
from amem_desktop.ui.setup.controls import LEAVES_COMPUTER
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    column,
    label,
    refill,
    row,
    scrolled,
)

_LEAST_WEIGHTS_BYTES = 1_000_000  # a cloud model's entry is only a pointer


class ModelList(QFrame):
    chosen_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("inset")
        self.setMinimumHeight(88)
        self.models: Sequence[OfferedModel] = ()
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(self.chosen_changed)
        self._rows = column(gap=2, margins=4)
        self.setLayout(column(scrolled(self._rows)))

    @property
    def chosen(self) -> OfferedModel | None:
        index = self._group.checkedId()
        return self.models[index] if index >= 0 else None

    def show_models(self, models: Sequence[OfferedModel], chosen: str | None) -> None:
        for old in self._group.buttons():
            self._group.removeButton(old)
        self.models = models
        rows = [_ModelRow(model) for model in models]
        for index, each in enumerate(rows):
            self._group.addButton(each, index)
            each.setChecked(models[index].name == chosen)
        if rows:
            refill(self._rows, *rows, STRETCH)
        else:
            empty = label(tr("Ollama has no model that writes text yet."), "secondary", wrap=True)
            empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
            refill(self._rows, empty)
        self.chosen_changed.emit()


class _ModelRow(QRadioButton):
    def __init__(self, model: OfferedModel) -> None:
        super().__init__()
        self.setObjectName("modelRow")
        self.setAccessibleName(model.name)
        self.setAccessibleDescription(LEAVES_COMPUTER if model.remote else "")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = row(ElidedLabel(model.name), STRETCH, margins=(36, 0, 12, 0))
        if model.remote:
            layout.addWidget(label(LEAVES_COMPUTER, "caution"), 0, Qt.AlignmentFlag.AlignVCenter)
        if model.size >= _LEAST_WEIGHTS_BYTES:
            layout.addWidget(label(readable_size(model.size), "secondary"))
        self.setLayout(layout)

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)
