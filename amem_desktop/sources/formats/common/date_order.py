"""Decides once for a file whether 03/04/25 is in March or April, or else asks."""

from collections.abc import Iterable
from itertools import groupby, pairwise

from amem_desktop.sources.formats.common.written_times import WrittenDate, WrittenTime
from amem_desktop.sources.records import DateOrder, DateQuestion

_USUAL_ORDERS = [DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST]


def settle_date_order(
    where: str,
    times: Iterable[tuple[str, WrittenTime]],
    answer: DateOrder | None,
    *,
    is_korean: bool,
    may_run_backwards: bool = False,
) -> DateOrder | DateQuestion:
    """Judge by impossible dates, then by time order within each named conversation."""
    examples: dict[WrittenDate, WrittenTime] = {}
    steps: set[tuple[WrittenDate, WrittenDate]] = set()
    for _, run in groupby((each for each in times if not each[1].date.order), lambda e: e[0]):
        days = [examples.setdefault(day, next(same)[1]).date for day, same in groupby(run, _day)]
        steps.update(pairwise(days))

    orders = list(_USUAL_ORDERS)
    impossible = {order: sum(not day.iso(order) for day in examples) for order in DateOrder}
    if (
        answer is DateOrder.YEAR_FIRST
        or all(impossible[order] > impossible[DateOrder.YEAR_FIRST] for order in orders)
        or _year_may_lead(list(examples), is_korean)
    ):
        orders.append(DateOrder.YEAR_FIRST)
    fewest = min(impossible[order] for order in orders)
    orders = [order for order in orders if impossible[order] == fewest]
    orders = [order for order in orders if _is_sorted(steps, order, may_run_backwards)] or orders

    if answer in orders:
        return answer
    for example in examples.values():
        readings = {order: time for order in orders if (time := example.iso(order))}
        if len(set(readings.values())) > 1:
            return DateQuestion(where, example.text, readings)
    return orders[0]


def _day(named_time: tuple[str, WrittenTime]) -> WrittenDate:
    return named_time[1].date


def _year_may_lead(days: list[WrittenDate], is_korean: bool) -> bool:
    """Most dates with a short year could be read year first, so that needs a reason."""
    firsts, lasts = ({day.numbers[position] for day in days} for position in (0, 2))
    return len(lasts) > len(firsts) or (is_korean and all(int(first) > 12 for first in firsts))


def _is_sorted(
    steps: set[tuple[WrittenDate, WrittenDate]], order: DateOrder, may_run_backwards: bool
) -> bool:
    read = ((before.iso(order), after.iso(order)) for before, after in steps)
    directions = {before < after for before, after in read if before and after and before != after}
    return len(directions) < 2 if may_run_backwards else False not in directions
