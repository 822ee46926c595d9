from datetime import date

import pytest

from amem_desktop.text.dates import periods_in

A_WEDNESDAY = date(2025, 1, 15)


def spans(text):
    return [(str(each.first), str(each.last)) for each in periods_in(text, A_WEDNESDAY)]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("on 7 May, 2023?", "2023-05-07", "2023-05-07"),
        ("by Sept. 3rd 2024", "2024-09-03", "2024-09-03"),
        ("2024-02-29", "2024-02-29", "2024-02-29"),
        ("in February 2024", "2024-02-01", "2024-02-29"),
        ("the winter of 2022", "2022-12-01", "2023-02-28"),
        ("in 2021", "2021-01-01", "2021-12-31"),
        ("2024년 3월 5일에", "2024-03-05", "2024-03-05"),
        ("2023년에", "2023-01-01", "2023-12-31"),
        ("Yesterday", "2025-01-14", "2025-01-14"),
        ("last Saturday", "2025-01-11", "2025-01-11"),
        ("last Wednesday", "2025-01-08", "2025-01-08"),
        ("next Fri", "2025-01-17", "2025-01-17"),
        ("last weekend", "2025-01-11", "2025-01-12"),
        ("the day after tomorrow", "2025-01-17", "2025-01-17"),
        ("a party two days ago", "2025-01-13", "2025-01-13"),
        ("last week", "2025-01-06", "2025-01-12"),
        ("last month", "2024-12-01", "2024-12-31"),
        ("two years ago", "2023-01-01", "2023-12-31"),
        ("지난달에 간 곳", "2024-12-01", "2024-12-31"),
        ("재작년", "2023-01-01", "2023-12-31"),
        ("3일 전에", "2025-01-12", "2025-01-12"),
    ],
)
def test_a_period(text, first, last):
    assert spans(text) == [(first, last)]


def test_a_month_alone_is_of_any_year():
    [period] = periods_in("camping in June", A_WEDNESDAY)

    assert (period.first.month, period.any_year) == (6, True)


@pytest.mark.parametrize("text", ["You may march on", "a 2048 bit key", "version 3.12", "13월"])
def test_what_is_no_date(text):
    assert spans(text) == []


@pytest.mark.parametrize("words", ["THİS WEEK", "last nıght", "sprıng 2023"])
def test_a_turkish_i_does_not_stop_the_reading(words):
    assert spans(f"{words} or yesterday")[-1] == ("2025-01-14", "2025-01-14")


@pytest.mark.parametrize(
    "count", ["1.5", "1,000", "2-3", "twenty-one", "sixty two", "half a", "two and a half"]
)
def test_the_end_of_a_longer_number_is_no_count(count):
    assert spans(f"{count} years ago") == spans("1.5년 전에") == []


def test_february_is_in_every_year():
    [period] = periods_in("in February", A_WEDNESDAY)

    assert period.in_year(2023) == (date(2023, 2, 1), date(2023, 2, 28))
    assert period.in_year(2024)[1] == date(2024, 2, 29)
