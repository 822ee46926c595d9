"""Atomic file writes."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from amem_desktop.errors import InvalidRequestError

_WAITS_FOR_READERS = 0.01, 0.03, 0.1, 0.3, 1.0


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write beside `path`, readable by its owner alone, and swap the result in."""
    partial = None
    try:
        if path.exists() and not path.is_file():
            raise InvalidRequestError(f"{path} cannot be written, because it is not a plain file.")
        with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".partial", delete=False) as file:
            partial = Path(file.name)
            yield file
        _swap_in(partial, path)
    except OSError as error:
        raise InvalidRequestError(f"{path} could not be written ({error.strerror}).") from error
    finally:
        if partial:
            partial.unlink(missing_ok=True)


def _swap_in(partial: Path, path: Path) -> None:
    """Windows refuses for as long as another process has `path` open, if only to read it."""
    for seconds in _WAITS_FOR_READERS:
        with suppress(PermissionError):
            partial.replace(path)
            return
        time.sleep(seconds)
    partial.replace(path)


def unused_path(wanted: Path) -> Path:
    """`wanted`, or if that is taken, the same with a number."""
    candidate, number = wanted, 1
    while candidate.exists():
        number += 1
        candidate = wanted.with_stem(f"{wanted.stem} {number}")
    return candidate
