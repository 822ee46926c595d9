"""The list of pages."""

from PySide6.QtCore import QAbstractListModel, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from amem_desktop.pages.records import PageKind, Subject
from amem_desktop.text.strings import one_line
from amem_desktop.ui import theme, wording
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.widgets.long_list import Index, paint_row_background, write_line

ROW_HEIGHT = 36
_ICONS = {
    PageKind.PERSON: "user",
    PageKind.NAME: "file-text",
    PageKind.TOPIC: "circles-three",
    PageKind.SUBTOPIC: "circle",
}


def about(subject: Subject) -> str:
    facts = counted(subject.facts, "fact") if subject.facts else ""
    notes = counted(subject.notes, "note")
    if subject.kind is PageKind.NAME:
        return wording.joined(tr("Named in {}", notes), facts)
    return wording.joined(local(subject.kind.capitalize()), notes, facts)


class SubjectRows(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.subjects: list[Subject] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.subjects)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        subject = self.subjects[index.row()]
        return wording.joined(subject.name, about(subject))

    def replace(self, subjects: list[Subject]) -> None:
        self.beginResetModel()
        self.subjects = subjects
        self.endResetModel()


class SubjectPainter(QStyledItemDelegate):
    def __init__(self, rows: SubjectRows) -> None:
        super().__init__(rows)
        self._rows = rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, subject = theme.colors(), self._rows.subjects[index.row()]
        box = paint_row_background(painter, option)
        icon_box = QRectF(box.left() + 10, box.center().y() - 8, 16, 16)
        theme.icon(_ICONS[subject.kind]).paint(painter, icon_box.toRect())
        line = box.adjusted(34, 0, -10, 0)
        used = write_line(painter, line, f"{subject.notes:,}", 12, colors.secondary, right=True)
        name = one_line(subject.name, 80)
        write_line(painter, line.adjusted(0, 0, -used - 8, 0), name, 13, colors.text)
