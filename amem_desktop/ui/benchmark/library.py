"""Listing, reading, searching and asking in the real window, beside stock ways to do the same."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication, QTextBrowser

from amem_desktop.ask.records import SUMMARISE
from amem_desktop.bench.speed.invented_chats import LONG_CONVERSATION, invented_words
from amem_desktop.jobs.task import Task
from amem_desktop.ui.application import collect_garbage_here
from amem_desktop.ui.benchmark.session import first_picture
from amem_desktop.ui.benchmark.waiting import run_until
from amem_desktop.ui.library.conversations import ConversationsScreen
from amem_desktop.ui.window import Window

_OPENINGS, _FRAMES, _QUERIES = 7, 300, 8
_PIXELS_A_FRAME, _FRAME_MILLISECONDS = 60, 16
_STOCK_TURNS = 2000  # the stock browser would take minutes over all of them


@dataclass(frozen=True)
class Timing:
    """In milliseconds."""

    first: float
    median: float
    p95: float
    stock: float | None = None

    @classmethod
    def of(cls, times: list[float], stock: float | None = None) -> "Timing":
        median, p95 = np.percentile(times, [50, 95]).round(1).tolist()
        return cls(round(times[0], 1), median, p95, stock and round(stock, 1))


def measure(vault: Path, texts: list[str], task: Task) -> dict[str, Timing]:
    window, collector = first_picture(vault), collect_garbage_here()
    try:
        window.showNormal()
        window.resize(1440, 900)
        task.report("Loading the index and the embedder")
        window.top_bar.search.setText("warming up")
        run_until(partial(_is_final, window), "a search", 50)
        window.top_bar.search.clear()
        task.report("Opening the list and a conversation")
        lists = [_open_list(window) for _ in range(_OPENINGS)]
        openings = [_open_long_conversation(window) for _ in range(_OPENINGS)]
        frames, size = _scroll(window.conversations), window.conversations.reader.view.size()
        task.report("Typing")
        queries = [invented_words(1 + n % 3, np.random.default_rng(n)) for n in range(_QUERIES)]
        typed = [_type(window, query) for query in queries]
        keystrokes = [each for times, _ in typed for each in times]
        task.report("Asking")
        facts = [_ask(window, f"What did I say about {query}?") for query in queries]
        summaries = [
            _ask(window, question)
            for question in [SUMMARISE, *(f"{SUMMARISE} {q}" for q in queries)]
        ]
    finally:
        window.hide()  # closing it would save this size as the user's
        window.state.bridge.close()
        del collector
    task.report("The same with stock parts")
    stock, markdown = QTextBrowser(), "\n\n".join(texts[:_STOCK_TURNS])
    stock.resize(size)
    stock.show()
    stock_opening = _milliseconds(partial(stock.setMarkdown, markdown), stock.document().size)
    bar = stock.verticalScrollBar()
    stock_frames = [_milliseconds(partial(bar.setValue, n * _PIXELS_A_FRAME)) for n in range(1, 60)]
    scans = [_milliseconds(partial(_scan, texts, query)) for query in queries]
    return {
        "list": Timing.of(lists),
        "conversation": Timing.of(openings, stock_opening),
        "frame": Timing.of(frames, float(np.median(stock_frames))),
        "keystroke": Timing.of(keystrokes, float(np.median(scans))),
        "related": Timing.of([related for _, related in typed]),
        "evidence": Timing.of(facts),
        "summary": Timing.of(summaries),
    }


def _milliseconds(act: Callable[[], object], is_done: Callable[[], object] = lambda: True) -> float:
    """Until it is done and has been painted."""
    started = time.perf_counter()
    act()
    if not is_done():
        run_until(is_done, "the window")
    QApplication.processEvents()
    return (time.perf_counter() - started) * 1000


def _settle(window: Window) -> None:
    for _ in range(2):
        run_until(lambda: window.state.bridge.idle, "the engine", every_ms=5)


def _open_list(window: Window) -> float:
    table = window.conversations.list.table
    window.show_screen("Activity")
    table.replace([])
    _settle(window)
    return _milliseconds(partial(window.show_screen, "Conversations"), lambda: table.items)


def _open_long_conversation(window: Window) -> float:
    reader = window.conversations.reader
    window.state.conversation_wanted.emit(LONG_CONVERSATION + 1)
    _settle(window)

    def is_shown() -> bool:
        is_it = reader.transcript and reader.transcript.conversation_id == LONG_CONVERSATION
        return bool(is_it and reader.view.is_complete)

    return _milliseconds(
        partial(window.state.conversation_wanted.emit, LONG_CONVERSATION), is_shown
    )


def _scroll(screen: ConversationsScreen) -> list[float]:
    """From the middle, at the pace of a screen. A frame counts until all of its text is there."""
    view, times = screen.reader.view, []
    bar = view.verticalScrollBar()
    _milliseconds(partial(bar.setValue, bar.maximum() // 2), lambda: view.is_complete)
    for _ in range(_FRAMES):
        due = time.perf_counter() + _FRAME_MILLISECONDS / 1000
        step = partial(bar.setValue, bar.value() + _PIXELS_A_FRAME)
        times.append(_milliseconds(step, lambda: view.is_complete))
        run_until(partial(_has_passed, due), "the next frame")
    return times


def _type(window: Window, query: str) -> tuple[list[float], float]:
    """Each keystroke until its matches show, and the last one until the related ones do."""
    window.state.search_wanted.emit("?")
    times = []
    for length in range(1, len(query) + 1):
        _settle(window)
        typing = partial(window.top_bar.search.setText, query[:length])
        times.append(_milliseconds(typing, partial(_differs, window, window.state.results)))
    return times, times[-1] + _milliseconds(lambda: None, partial(_is_final, window))


def _ask(window: Window, question: str) -> float:
    """Until the first evidence shows. No model is waited for."""
    _settle(window)
    asking = partial(window.state.question_asked.emit, question)
    time = _milliseconds(asking, lambda: window.ask.views[0].shown)
    window.ask.start_afresh()
    return time


def _is_final(window: Window) -> bool:
    return window.state.results is not None and not window.state.results.provisional


def _has_passed(moment: float) -> bool:
    return time.perf_counter() >= moment


def _differs(window: Window, earlier: object) -> bool:
    return window.state.results is not earlier


def _scan(texts: list[str], query: str) -> int:
    return sum(query in text.casefold() for text in texts)
