"""The history for Back and Forward."""

from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, QTimer, Signal

from amem_desktop.ui.reader.reader import Target
from amem_desktop.ui.state import Focus

_MOST_REMEMBERED = 100


@dataclass(frozen=True)
class Place:
    screen: str
    selection: tuple[int, ...]
    focus: Focus | None
    reading: Target | None = None
    query: str = ""  # whose results are shown
    page: str = ""  # the key of the one that is being read
    came_from: tuple[str, ...] = field(default=(), compare=False)  # where Esc leads


class Navigation(QObject):
    changed = Signal()

    def __init__(self, here: Callable[[], Place], go_to: Callable[[Place], None]) -> None:
        super().__init__()
        self._here, self._go_to = here, go_to
        self._trail: list[Place] = []
        self._index = -1
        # One action may change the screen, the selection and the focus. That is one step.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._record)

    def note_move(self) -> None:
        self._timer.start()

    def note_correction(self) -> None:
        """The current place no longer exists. Its replacement must not be a new step, or Back would
        keep returning to it."""
        if self._trail:
            self._trail[self._index] = self._here()

    def can_step(self, step: int) -> bool:
        return 0 <= self._index + step < len(self._trail)

    def step(self, step: int) -> None:
        self._record()
        if self.can_step(step):
            self._index += step
            self._go_to(self._trail[self._index])
            self.changed.emit()

    def _record(self) -> None:
        here = self._here()
        if not self._trail or here != self._trail[self._index]:
            self._trail = [*self._trail[: self._index + 1], here][-_MOST_REMEMBERED:]
            self._index = len(self._trail) - 1
            self.changed.emit()
