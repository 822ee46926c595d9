"""Parses one JSON text of any size, holding one value at a time."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import ijson

from amem_desktop.sources.files.json_repair import JsonRepairer
from amem_desktop.sources.files.problems import BadFileError

MAX_RECORD_CHARACTERS = 128_000_000
RECORD_TOO_LARGE = f"it holds a JSON record of more than {MAX_RECORD_CHARACTERS // 10**6} MB"

_PREVIEW_EVENTS = 10_000
_PARSE_ERRORS = (ijson.JSONError, UnicodeDecodeError)


def stream_values(chunks: Iterable[str], *, in_list: bool) -> Iterator[object]:
    """Yield the items of a top-level list, or else each top-level value."""
    prefix = "item" if in_list else ""
    return _parse(chunks, lambda sink: ijson.items_coro(sink, prefix, multiple_values=not in_list))


def stream_events(chunks: Iterable[str]) -> Iterator[tuple[str, Any]]:
    return _parse(chunks, lambda sink: ijson.basic_parse_coro(sink, multiple_values=True))


def preview_values(chunks: Iterable[str], *, in_list: bool) -> list[object]:
    """The first values that `stream_values` would yield. The last may be incomplete."""
    builder = ijson.ObjectBuilder()
    if not in_list:
        builder.event("start_array", None)
    with suppress(BadFileError):
        for event, value in _first_events(chunks, in_list):
            builder.event(event, value)
    return getattr(builder, "value", None) or []


def check_start(chunks: Iterable[str], *, in_list: bool) -> None:
    """Raise the error, if any, that ends the preview early."""
    for _ in _first_events(chunks, in_list):
        pass


def _first_events(chunks: Iterable[str], in_list: bool) -> Iterator[tuple[str, object]]:
    events = _parse(chunks, lambda sink: ijson.basic_parse_coro(sink, multiple_values=not in_list))
    return islice(events, _PREVIEW_EVENTS)


def _parse(chunks: Iterable[str], make_parser: Callable[[Any], Any]) -> Iterator[Any]:
    results = ijson.sendable_list()
    parser = make_parser(results)
    repairer = JsonRepairer()
    since_last_result = 0
    why = "its JSON is damaged"
    try:
        for chunk in chunks:
            since_last_result += len(chunk)
            if since_last_result > MAX_RECORD_CHARACTERS:
                raise BadFileError(RECORD_TOO_LARGE)
            if data := repairer.feed(chunk):  # the parser takes empty data for the end
                parser.send(data)
            if results:
                since_last_result = 0
                yield from results
                results.clear()
        why = "its JSON is cut short"
        if data := repairer.finish():
            parser.send(data)
        parser.close()
    except _PARSE_ERRORS as error:
        yield from results
        raise BadFileError(why) from error
    finally:
        # A parser that is dropped halfway would complain from its destructor.
        with suppress(*_PARSE_ERRORS):
            parser.close()
    yield from results
