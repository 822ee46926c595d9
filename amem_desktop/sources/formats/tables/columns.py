"""Decides which column of a table holds what."""

from dataclasses import dataclass

from amem_desktop.sources.files.problems import BadFileError
from amem_desktop.sources.formats.common.written_times import clock_time
from amem_desktop.sources.formats.tables.cell_times import cell_time
from amem_desktop.sources.formats.tables.headings import meaning_of, spelling_of
from amem_desktop.sources.formats.tables.layout import TableLayout
from amem_desktop.sources.records import ColumnQuestion, ColumnRole
from amem_desktop.text.strings import clean_text, one_line

_SHOWN_ROWS = 5
_SHOWN_CHARACTERS = 80
_MAX_NAME_CHARACTERS = 40


@dataclass(frozen=True)
class Columns:
    by_role: dict[ColumnRole, int]
    clock: int | None  # the time of day, where it is apart from the date
    chat_role: int | None  # "user" or "assistant"
    unsure: bool


def choose_columns(layout: TableLayout, answers: dict[ColumnRole, str]) -> Columns:
    chosen = {role: _find(layout, answer) for role, answer in answers.items() if answer.strip()}
    if ColumnRole.TEXT in answers and ColumnRole.TEXT not in chosen:
        raise BadFileError("a column must be chosen for the text")

    def free_columns() -> list[int]:
        unused = (column for column in range(layout.width) if column not in chosen.values())
        return [column for column in unused if _values(layout, column) or not layout.sample]

    def is_open(role: ColumnRole) -> bool:
        return role not in answers and role not in chosen

    unsure = False
    for role in filter(is_open, ColumnRole):
        headed = _headed(layout, role, free_columns())
        if role is ColumnRole.TIME:
            dated = [each for each in headed + free_columns() if _holds_dates(layout, each, headed)]
            headed = dated or [each for each in headed if not _holds_clocks(layout, each)]
        if headed:
            chosen[role] = headed[0]
        unsure |= role is ColumnRole.TEXT and len(headed) > 1

    clock = next((each for each in free_columns() if _holds_clocks(layout, each)), None)
    wordy = [each for each in free_columns() if each != clock and _holds_words(layout, each)]
    wordy.sort(key=lambda column: sum(map(len, _values(layout, column))))
    if is_open(ColumnRole.TEXT):
        unsure = True
        if wordy:
            chosen[ColumnRole.TEXT] = wordy.pop()
    if is_open(ColumnRole.SPEAKER) and not answers:
        names = [column for column in wordy if _holds_names(layout, column)]
        if names:
            chosen[ColumnRole.SPEAKER], unsure = names[0], True
    roles = (
        n for n, heading in enumerate(layout.header) if spelling_of(heading) in ("role", "역할")
    )
    return Columns(chosen, clock, next(roles, None), unsure)


def column_question(where: str, layout: TableLayout, columns: Columns) -> ColumnQuestion:
    labels = _labels(layout)
    rows = tuple(
        tuple(one_line(cell, _SHOWN_CHARACTERS) for cell in cells)
        for cells in layout.sample[:_SHOWN_ROWS]
    )
    chosen = {role: labels[column] for role, column in columns.by_role.items()}
    return ColumnQuestion(where, labels, rows, chosen, columns.unsure)


def _labels(layout: TableLayout) -> tuple[str, ...]:
    """Each column's heading, or its number if no heading tells it from the others."""
    header = layout.header or ("",) * layout.width
    return tuple(
        heading if heading and header.count(heading) == 1 else str(number)
        for number, heading in enumerate(header, 1)
    )


def _find(layout: TableLayout, answer: str) -> int:
    wanted = clean_text(answer).strip()
    labels = _labels(layout)
    folded = [label.casefold() for label in labels]
    numbers = [str(number) for number in range(1, layout.width + 1)]
    for names, name in ((labels, wanted), (folded, wanted.casefold()), (numbers, wanted)):
        if name in names:
            return names.index(name)
    raise BadFileError(f"it has no column “{wanted}”, only {one_line(', '.join(labels), 200)}")


def _headed(layout: TableLayout, role: ColumnRole, free: list[int]) -> list[int]:
    meanings = ((meaning_of(layout.header[column]), column) for column in free if layout.header)
    ranked = sorted((each[1], column) for each, column in meanings if each and each[0] is role)
    return [column for _, column in ranked]


def _values(layout: TableLayout, column: int) -> list[str]:
    return [cells[column] for cells in layout.sample if cells[column]]


def _is_mostly(verdicts: list[bool]) -> bool:
    return 2 * sum(verdicts) > len(verdicts)


def _holds_dates(layout: TableLayout, column: int, headed: list[int]) -> bool:
    """Under another heading, a number is more likely an id than a time."""
    values = _values(layout, column)
    may_count = column in headed
    return _is_mostly([bool(cell_time(v)) and (may_count or not _is_number(v)) for v in values])


def _holds_clocks(layout: TableLayout, column: int) -> bool:
    meaning = meaning_of(layout.header[column]) if layout.header else (ColumnRole.TIME, 0)
    if not meaning or meaning[0] is not ColumnRole.TIME:
        return False
    return _is_mostly([bool(clock_time(value)) for value in _values(layout, column)])


def _holds_words(layout: TableLayout, column: int) -> bool:
    return _is_mostly([any(map(str.isalpha, value)) for value in _values(layout, column)])


def _holds_names(layout: TableLayout, column: int) -> bool:
    return all(len(value) <= _MAX_NAME_CHARACTERS for value in _values(layout, column))


def _is_number(value: str) -> bool:
    return value.replace(".", "", 1).isdecimal()
