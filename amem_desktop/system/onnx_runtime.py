"""Running ONNX graphs. Each run takes one thread, and a pool spreads them over the cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import psutil

T = TypeVar("T")
R = TypeVar("R")


def open_graph(path: Path) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # It would fuse each sum with its normalisation, into a kernel that is six times slower.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # both hold on to memory
    return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])


def on_every_core(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """A single item, such as a query, does not wait behind those of an import."""
    return list(_pool().map(work, items) if len(items) > 1 else map(work, items))


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(psutil.cpu_count(logical=False) or os.cpu_count(), "onnx")
