"""Work on other cores, beside the caller's own. It pays only if the work releases the GIL, as
DuckDB and ONNX Runtime do."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_pool = ThreadPoolExecutor(thread_name_prefix="beside")


def beside(work: Callable[[], T]) -> Callable[[], T]:
    """Start it, and return what waits for its result. If no thread has begun by then, the caller
    does the work itself, so a busy pool holds nobody up."""
    future = _pool.submit(work)
    return lambda: work() if future.cancel() else future.result()
