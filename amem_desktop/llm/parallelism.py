"""Finds how many requests at a time a server rewards."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from amem_desktop.errors import BadReplyError, ModelUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.llm.prompting import object_schema
from amem_desktop.llm.records import LanguageModel, Prompt

_MOST = 16
_LEAST_GAIN = 1.5  # from twice as many
# Refining mostly reads. A CPU writes two replies as fast as one, but does not read faster.
_WORDS_READ = 150


def rewarded_parallelism(model: LanguageModel, task: Task) -> int:
    """It sends numbers, and none of the user's text."""
    best = 1
    with suppress(BadReplyError):
        model.complete(_prompt(0), task)  # which loads it
        rate = _requests_a_second(model, 1, task)
        with suppress(ModelUnavailableError):  # it refuses so many
            while best < _MOST:
                if (doubled := _requests_a_second(model, 2 * best, task)) < _LEAST_GAIN * rate:
                    break
                best, rate = 2 * best, doubled
    return best


def _requests_a_second(model: LanguageModel, count: int, task: Task) -> float:
    started = time.perf_counter()
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(lambda at: model.complete(_prompt(at), task), range(count, 2 * count)))
    return count / (time.perf_counter() - started)


def _prompt(number: int) -> Prompt:
    """Each begins differently, so that no cache answers it."""
    digits = "".join(str((number + 1) * 7919 * place % 10) for place in range(_WORDS_READ))
    schema = object_schema(ready={"type": "boolean"})
    return Prompt("probe", "Reply in JSON.", f"{number}: {digits}\nAre you ready?", schema, 16)
