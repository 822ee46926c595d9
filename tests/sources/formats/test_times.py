from decimal import Decimal

import pytest

from amem_desktop.sources.formats.common.times import iso_time


@pytest.mark.parametrize(
    "text",
    ["2025-03-04", "2025-03-04T10:00", "2025-03-04T10:00:00Z", "2025-03-04T10:00:00.1234567+09:00"],
)
def test_iso_text_is_kept(text):
    assert iso_time(text) == text


@pytest.mark.parametrize(
    ("value", "time"),
    [
        (1757812800, "2025-09-14T01:20:00Z"),
        (1757812800000, "2025-09-14T01:20:00Z"),
        ("1757812800", "2025-09-14T01:20:00Z"),
        (Decimal("1757812800.25"), "2025-09-14T01:20:00.250000Z"),
        ("2025-09-14 01:20:00", "2025-09-14T01:20:00"),
        ("2025/09/14 01:20:00", "2025-09-14T01:20:00"),
        ("2025-09-14 01:20:00 UTC", "2025-09-14T01:20:00Z"),
    ],
)
def test_other_spellings_become_iso(value, time):
    assert iso_time(value) == time


@pytest.mark.parametrize(
    "value", [None, True, 0, -5, float("nan"), 10**400, "", "03/04/2025", "2025-13-01", [1]]
)
def test_anything_else_is_no_time(value):
    assert iso_time(value) is None
