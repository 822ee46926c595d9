"""The window on a prepared vault: its launch, selecting, drawing, and notes arriving."""

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from amem_desktop.jobs.task import Task
from amem_desktop.sources.previews import ImportOptions
from amem_desktop.ui.application import collect_garbage_here, open_window, start_application
from amem_desktop.ui.benchmark import frames
from amem_desktop.ui.benchmark.waiting import run_until
from amem_desktop.ui.canvas.scene import Scene
from amem_desktop.ui.window import Window

_SELECTIONS = 40
_HEARTBEAT_MILLISECONDS = 2


@dataclass(frozen=True)
class Figures:
    notes: int
    links: int
    canvas: str
    platform: str
    frame_ms: float
    frame_p95_ms: float
    frame_ms_by_detail: dict[str, float]
    stock_frame_ms: float
    select_ms: float
    arrived: int
    longest_stall_ms: float


def first_picture(vault: Path) -> Window:
    """Open the window as the app does, and return once the graph has been drawn."""
    start_application()
    window = open_window(vault)
    window.show_screen("Graph")
    run_until(lambda: window.graph.canvas.frames_drawn, "the first picture", every_ms=5)
    return window


def measure(vault: Path, arrivals: list[Path], arriving: int, task: Task) -> Figures:
    """`arrivals` are logs to import one after another, which make `arriving` notes in all."""
    window = first_picture(vault)
    collector = collect_garbage_here()
    try:
        window.showNormal()
        window.resize(1440, 900)
        canvas, scene = window.graph.canvas, window.state.scene
        assert scene is not None

        def settle() -> None:
            for _ in range(2):
                run_until(lambda: window.state.bridge.idle, "the engine", every_ms=2)

        settle()
        task.report("Selecting notes")
        selections = _time_selections(window, scene, settle)
        task.report("Panning and zooming")
        shots = frames.flight(canvas, scene)
        by_detail = frames.time_canvas(canvas, shots, settle)
        canvas.fit()
        task.report("Adding notes")
        stall = _longest_stall(window, arrivals, len(scene) + arriving)
    finally:
        window.hide()  # closing it would save this size as the user's
        window.state.bridge.close()
        del collector
    task.report("Panning and zooming a stock graph")
    gc.collect()
    stock = frames.time_stock(scene, canvas.size(), shots)
    ours = [each for times in by_detail.values() for each in times]
    return Figures(
        notes=len(scene),
        links=len(scene.source),
        canvas=f"{canvas.width()}x{canvas.height()}@{canvas.devicePixelRatioF():g}",
        platform=QApplication.platformName(),
        frame_ms=round(median(ours), 1),
        frame_p95_ms=round(float(np.percentile(ours, 95)), 1),
        frame_ms_by_detail={name: round(median(times), 1) for name, times in by_detail.items()},
        stock_frame_ms=round(median(stock), 1),
        select_ms=round(median(selections), 1),
        arrived=arriving,
        longest_stall_ms=round(stall, 1),
    )


def _time_selections(window: Window, scene: Scene, settle: Callable[[], None]) -> list[float]:
    """From choosing a note until the canvas and the inspector have both painted it."""
    times = []
    for note_id in np.random.default_rng(0).permutation(scene.ids)[:_SELECTIONS].tolist():
        started = time.perf_counter()
        window.state.select([note_id])
        run_until(partial(_inspects, window, note_id), "a note")
        QApplication.processEvents()
        times.append((time.perf_counter() - started) * 1000)
        settle()
    window.state.select([])
    return times


def _longest_stall(window: Window, arrivals: list[Path], total: int) -> float:
    """The longest wait of a fast timer on the GUI thread, while the logs are imported, embedded,
    linked, placed and drawn."""
    state, beats, owner = window.state, [time.perf_counter()], QObject()
    heartbeat = QTimer(owner, interval=_HEARTBEAT_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
    heartbeat.timeout.connect(lambda: beats.append(time.perf_counter()))
    heartbeat.start()
    for log in arrivals:
        one_more = len(state.scene or ()) + 1
        window.importing.start([str(log)], ImportOptions())
        run_until(partial(_shows_at_least, window, one_more), "new notes", 50)
    run_until(partial(_shows_at_least, window, total), "the last notes", 50)
    heartbeat.stop()
    return float(np.diff(beats).max() * 1000)


def _inspects(window: Window, note_id: int) -> bool:
    return window.inspector.detail is not None and window.inspector.detail.note.id == note_id


def _shows_at_least(window: Window, notes: int) -> bool:
    return len(window.state.scene or ()) >= notes and window.state.bridge.idle
