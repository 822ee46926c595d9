"""Answer F1, and how often a question with no answer is declined."""

import random
import re
import string
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import product
from statistics import fmean, stdev

from amem_desktop.ask.records import AnswerOutcome
from amem_desktop.bench.quality import plain_answers
from amem_desktop.bench.quality.datasets import UNANSWERABLE, Case, Question
from amem_desktop.bench.quality.recall import means
from amem_desktop.bench.quality.workbench import Workbench
from amem_desktop.engine.engine import Engine
from amem_desktop.errors import BadReplyError, InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.search.records import SearchOptions
from amem_desktop.text.words import stem_of

ASK, BASELINE = "Ask", "plain prompt"
_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")


@dataclass
class Answered:
    case: str
    category: str
    question: str
    expected: str
    answer: str  # empty if declined
    tokens: int = 0


@dataclass(frozen=True)
class AnswerScore:
    setting: str
    questions: int
    f1: float
    standard_error: float
    unstemmed_f1: float  # over sets of words, as in the A-MEM paper
    wrongly_declined: float
    tokens: int  # per question
    unanswerable: int
    declined: float | None  # the share of those
    by_category: dict[str, float]
    by_case: dict[str, float]
    answers: list[Answered]


def measure_answers(
    workbench: Workbench, cases: list[Case], count: int, unanswerable: int, *, baseline: bool
) -> list[AnswerScore]:
    every = [(case.name, question) for case in cases for question in case.questions]
    shuffled = random.Random(0).sample(every, len(every))
    with_answer = [each for each in shuffled if each[1].category != UNANSWERABLE][:count]
    without = [each for each in shuffled if each[1].category == UNANSWERABLE][:unanswerable]
    if len(with_answer) < 2:
        raise InvalidRequestError("Scoring answers takes at least two questions that have one.")
    runs = {ASK: (answer_by_asking, with_answer + without)}
    if baseline:  # which has no way to decline
        runs[BASELINE] = _plain, with_answer
    found: dict[str, list[Answered]] = {setting: [] for setting in runs}
    for (setting, (answer, sample)), case in product(runs.items(), cases):
        with workbench.opened(case) as engine:
            for q in (question for name, question in sample if name == case.name):
                workbench.task.report(f"Answering: {setting}", len(found[setting]), len(sample))
                found[setting].append(answer(workbench, engine, case, q))
    return [scored(setting, answers) for setting, answers in found.items()]


def token_f1(answer: str, expected: str) -> float:
    """After lower-casing, removing articles and punctuation, and stemming."""
    given, wanted = (
        Counter(stem_of(word) for word in _words(text) if word not in ("a", "an", "the"))
        for text in (answer, expected)
    )
    return 2 * (given & wanted).total() / max(given.total() + wanted.total(), 1)


def _set_f1(answer: str, expected: str) -> float:
    given, wanted = set(_words(answer)), set(_words(expected))
    return 2 * len(given & wanted) / max(len(given) + len(wanted), 1)


def _words(text: str) -> list[str]:
    return _PUNCTUATION.sub("", text.lower()).split()


def answer_by_asking(
    workbench: Workbench, engine: Engine, case: Case, question: Question
) -> Answered:
    with _answering(workbench, case, question) as result:
        exchange = engine.ask.gather(question.text, None, workbench.choice, Task())
        if exchange.warning:
            raise InvalidRequestError(exchange.warning)
        if exchange.awaits_model:
            exchange = engine.ask.answer(exchange.id, workbench.choice, Task())
        result.answer = "" if exchange.outcome is AnswerOutcome.NOT_FOUND else exchange.answer
    return result


def _plain(workbench: Workbench, engine: Engine, case: Case, question: Question) -> Answered:
    hits = engine.search.search(question.text, plain_answers.TURNS, SearchOptions()).hits
    model = workbench.adapters.language_model(workbench.choice.over(engine.vault.settings()))
    prompt = plain_answers.prompt(question.text, [hit.turn for hit in hits if hit.turn])
    with _answering(workbench, case, question) as result:
        result.answer = plain_answers.read(model.complete(prompt, Task()).text)
    return result


@contextmanager
def _answering(workbench: Workbench, case: Case, question: Question) -> Iterator[Answered]:
    """A reply that cannot be read counts as a wrong answer, and not as declining."""
    result = Answered(case.name, question.category, question.text, question.answer, "(unreadable)")
    before = workbench.replies.tokens
    with suppress(BadReplyError):
        yield result
    result.tokens = workbench.replies.tokens - before


def scored(setting: str, answers: list[Answered]) -> AnswerScore:
    answerable = [each for each in answers if each.category != UNANSWERABLE]
    others = [each for each in answers if each.category == UNANSWERABLE]
    scores = [(each, 100 * token_f1(each.answer, each.expected)) for each in answerable]
    values = [score for _, score in scores]
    return AnswerScore(
        setting,
        len(answerable),
        round(fmean(values), 1),
        round(stdev(values) / len(values) ** 0.5, 1),
        round(fmean(100 * _set_f1(each.answer, each.expected) for each in answerable), 1),
        round(fmean(not each.answer for each in answerable), 3),
        round(fmean(each.tokens for each in answerable)),
        len(others),
        round(fmean(not each.answer for each in others), 3) if others else None,
        means(sorted((each.category, score) for each, score in scores)),
        means((each.case, score) for each, score in scores),
        answers,
    )
