"""The Notes screen: all that is on the canvas, for the keyboard and for screen readers."""

import numpy as np
from PySide6.QtCore import (
    QAbstractListModel,
    QPointF,
    QRectF,
    Qt,
)
from PySide6.QtGui import QColor, QPainter, QPen, QShowEvent
from PySide6.QtWidgets import (
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from amem_desktop.arrays import Ints
from amem_desktop.notes.records import NoteState
from amem_desktop.text.strings import one_line
from amem_desktop.ui import theme, wording
from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import STRETCH, button, column, label, row, set_button_text
from amem_desktop.ui.widgets.long_list import (
    Index,
    LongList,
    paint_dividing_line,
    paint_row_background,
    write_line,
)

_ROW_HEIGHT, _LINE_HEIGHT = 64, 40


class NoteRows(QAbstractListModel):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.ids: Ints = np.empty(0, np.int64)
        self.first_related = -1  # the row from which on they are no exact matches
        self._state = state

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.ids)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        brief = self._state.briefs.get(int(self.ids[index.row()]))
        return (
            wording.joined(brief.title, brief.gist, brief.conversation, brief.speaker, brief.state)
            if brief
            else ""
        )

    def replace(self, ids: Ints, first_related: int) -> None:
        self.beginResetModel()
        self.ids, self.first_related = ids, first_related
        self.endResetModel()


class _NotePainter(QStyledItemDelegate):
    def __init__(self, state: State, rows: NoteRows) -> None:
        super().__init__(rows)
        self._state, self._rows = state, rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, note_id = theme.colors(), int(self._rows.ids[index.row()])
        if index.row() == self._rows.first_related:
            line = QRectF(option.rect).adjusted(14, 8, -18, -_ROW_HEIGHT)
            paint_dividing_line(painter, line, tr("Related by meaning"))
            option.rect = option.rect.adjusted(0, _LINE_HEIGHT, 0, 0)
        box = paint_row_background(painter, option)
        brief, scene = self._state.briefs.get(note_id), self._state.scene
        if brief is None or scene is None:
            return
        hues = [colors.swatches[scene.hue[position]] for position in scene.positions([note_id])]
        hue = QColor(hues[0] if hues else colors.secondary)
        painter.setPen(QPen(hue, 1.5))
        painter.setBrush(hue if brief.state is NoteState.REFINED else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QPointF(box.left() + 18, box.top() + 20), 4, 4)
        top = QRectF(box.left() + 34, box.top() + 10, box.width() - 48, 20)
        about = wording.joined(
            one_line(brief.conversation or brief.speaker, 32), wording.day(brief.time)
        )
        used = write_line(
            painter, top.adjusted(top.width() / 2, 0, 0, 0), about, 12, colors.secondary, right=True
        )
        write_line(
            painter, top.adjusted(0, 0, -used - 16, 0), brief.title, 14, colors.text, bold=True
        )
        write_line(painter, top.translated(0, 21), brief.gist, 13, colors.secondary)


class NotesScreen(QWidget):
    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__()
        self._state, self._actions = state, actions
        self._syncing = False
        self.rows = NoteRows(state)
        self._count = label(role="secondary")
        self.table = table = LongList(
            tr("Notes"), self.rows, _NotePainter(state, self.rows), _ROW_HEIGHT
        )
        self._archive = button("", self._refresh, "quiet", "archive")
        self._archive.setCheckable(True)
        self._archive.hide()
        title = label(tr("Notes"), "title")
        title.setMinimumHeight(32)
        heading = row(title, STRETCH, self._count, self._archive, gap=12, margins=(12, 0, 20, 0))
        self.setLayout(column(heading, table, gap=12, margins=(16, 16, 4, 0)))
        self.setFocusProxy(table)

        table.selectionModel().selectionChanged.connect(self._on_rows_selected)
        state.scene_changed.connect(self._refresh)
        state.search_changed.connect(self._refresh)
        state.selection_changed.connect(self._show_selection)
        state.briefs.arrived.connect(table.viewport().update)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self._show_selection()

    def _refresh(self) -> None:
        scene, matches, archived = self._state.scene, self._state.matches, self._state.archived
        if scene is None or not self.isVisible():
            return
        self._archive.setVisible(bool(archived))
        self._archive.setChecked(self._archive.isChecked() and bool(archived))
        set_button_text(self._archive, tr("Archived ({})", f"{len(archived):,}"))
        related = [] if self._archive.isChecked() else self._state.related
        self.table.on_select_all = self._actions.runner("select_all") if related else None
        if self._archive.isChecked():
            ids, order = np.array(archived, np.int64), tr("last archived first")
        elif matches is None:
            ids, order = scene.ids[scene.newest_first], tr("newest first")
        else:
            ids, order = np.array(matches, np.int64), tr("best match first")
        self._count.setText(f"{counted(len(ids), 'note')}, {order}")
        first_related, ids = (
            len(ids) if related else -1,
            np.array(np.append(ids, related), np.int64),
        )
        if not np.array_equal(ids, self.rows.ids) or first_related != self.rows.first_related:
            scrolled_to = self.table.verticalScrollBar().value() if matches is None else 0
            self.table.setRowHeight(self.rows.first_related, _ROW_HEIGHT)
            self.rows.replace(ids, first_related)
            self.table.setRowHeight(first_related, _ROW_HEIGHT + _LINE_HEIGHT)
            self._show_selection()
            self.table.verticalScrollBar().setValue(scrolled_to)

    def _on_rows_selected(self) -> None:
        if self._syncing:
            return
        self._syncing = True
        self._state.select(
            i for rows in self.table.selected_rows() for i in self.rows.ids[rows].tolist()
        )
        self._syncing = False

    def _show_selection(self) -> None:
        if self._syncing or not self.isVisible():
            return
        self._syncing = True
        self.table.select_rows(np.isin(self.rows.ids, self._state.selection))
        self._syncing = False
