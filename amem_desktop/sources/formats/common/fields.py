"""Reads JSON fields whose type cannot be trusted. A value of the wrong type counts as absent."""

import json
from typing import Any


def as_object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def parsed_object(text: object) -> dict[str, Any]:
    """The object in a string of JSON."""
    try:
        return as_object(json.loads(as_text(text), strict=False))
    except (ValueError, RecursionError):
        return {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def as_id(value: object) -> str | None:
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    return as_text(value) or None
