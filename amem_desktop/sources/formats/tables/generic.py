"""Any CSV or TSV table with one message a row."""

from collections.abc import Iterator
from dataclasses import replace

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import BadFileError, NotALogError
from amem_desktop.sources.formats.common.derived_ids import identified_chats
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.formats.tables.columns import choose_columns, column_question
from amem_desktop.sources.formats.tables.layout import any_layout, headed_layout
from amem_desktop.sources.formats.tables.row_order import RowOrder
from amem_desktop.sources.formats.tables.table_turns import TableReader
from amem_desktop.sources.records import DateQuestion

NAME = "csv"


def _read(document: Document, context: Context) -> Iterator[LogItem]:
    layout = any_layout(document)
    if not layout or not layout.sample:
        raise BadFileError("it holds no turns")
    columns = choose_columns(layout, context.options.columns)
    if columns.unsure and context.notes.surround(document.path):
        raise NotALogError("it is a table among notes, and its headings are not those of a chat")
    yield column_question(document.name, layout, columns)
    if columns.unsure:
        return
    table = TableReader(document, layout, columns)
    order = table.date_order(context.options.date_order)
    if isinstance(order, DateQuestion):
        yield order
        return
    rows = RowOrder()
    turns = rows.watching(table.turns(order))
    yield from identified_chats(
        NAME, document.path.stem, turns, is_newest_first=rows.is_newest_first
    )


HEADED = LogFormat(NAME, lambda document: bool(headed_layout(document)), _read, is_generic=True)
UNHEADED = replace(HEADED, recognises=lambda document: bool(any_layout(document)))
