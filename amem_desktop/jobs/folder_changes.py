"""The paths that change under some folders, from the system's notices."""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from amem_desktop.jobs.task import Task

_log = logging.getLogger(__name__)
_TICK_SECONDS = 0.5
# Notices get lost, and a network drive sends none. So each folder is also listed now and then.
_SECONDS_BETWEEN_LISTINGS, _WITHOUT_NOTICES = 300, 15


@dataclass(frozen=True)
class _Stopped:
    task: Task

    def is_set(self) -> bool:
        return self.task.cancelled


def changed_paths(roots: set[Path], flat: set[Path], task: Task) -> Iterator[set[Path]]:
    """About twice a second, until cancelled. It names a root itself whenever all of it is to be
    listed: at first, when it comes or goes, and if it is `flat`, when it gains a file."""
    while True:
        present, next_listing = _identities(roots), 0.0
        tops = _modified(flat)
        for paths in _notices(sorted(present.keys() - flat), task):
            task.raise_if_cancelled()
            if _identities(roots) != present or (paths and paths & roots):
                break  # a folder that was deleted and made again needs a new watch
            before, tops = tops, _modified(flat)
            changed = (paths or set()) | {root for root in tops if tops[root] != before.get(root)}
            if time.monotonic() >= next_listing:
                pause = _WITHOUT_NOTICES if paths is None else _SECONDS_BETWEEN_LISTINGS
                changed, next_listing = changed | roots, time.monotonic() + pause
            yield changed
        task.raise_if_cancelled()


def _notices(roots: list[Path], task: Task) -> Iterator[set[Path] | None]:
    """None where the system gives no notices, as when it has too many watches."""
    import watchfiles

    try:
        if roots:
            for changes in watchfiles.watch(
                *roots,
                watch_filter=None,
                debounce=400,
                step=100,
                stop_event=_Stopped(task),
                rust_timeout=int(1000 * _TICK_SECONDS),
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                yield {Path(path) for _, path in changes}
    except (OSError, RuntimeError):
        _log.warning("Folders are listed every few seconds instead of watched", exc_info=True)
    while True:
        yield None
        task.sleep(_TICK_SECONDS)


def _identities(roots: set[Path]) -> dict[Path, tuple[int, int]]:
    found = {}
    for root in roots:
        with suppress(OSError):
            found[root] = (status := root.stat()).st_dev, status.st_ino
    return found


def _modified(roots: set[Path]) -> dict[Path, int]:
    """A folder's own time shows a new download, without watching all that was unpacked there."""
    found = {}
    for root in roots:
        with suppress(OSError):
            found[root] = root.stat().st_mtime_ns
    return found
