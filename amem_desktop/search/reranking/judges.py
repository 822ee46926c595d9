"""Which judge scores a vault's candidates."""

from collections.abc import Callable, Sequence

from amem_desktop.errors import BadReplyError, JudgeUnavailableError, ModelUnavailableError
from amem_desktop.jobs.scheduler import Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.llm.language_models import LanguageModels
from amem_desktop.llm.records import Judge
from amem_desktop.search.earm import judging
from amem_desktop.vault.settings import (
    ENGLISH_EMBEDDER,
    ENGLISH_JUDGE,
    MULTILINGUAL_JUDGE,
    JudgeKind,
    ModelChoice,
)
from amem_desktop.vault.vault import Vault


class Judges:
    def __init__(
        self, vault: Vault, models: LanguageModels, make_cross_encoder: Callable[[str], Judge]
    ) -> None:
        self._make_cross_encoder = make_cross_encoder
        self._vault, self._models = vault, models
        self._cross_encoder: Judge | None = None

    def current(self, choice: ModelChoice, task: Task) -> Judge:
        settings = self._vault.settings
        if settings.judge is JudgeKind.LANGUAGE_MODEL:
            return ModelJudge(self._models, choice, task)
        name = (
            ENGLISH_JUDGE if settings.embedder in (None, ENGLISH_EMBEDDER) else MULTILINGUAL_JUDGE
        )
        if self._cross_encoder is None or self._cross_encoder.name != name:
            self._cross_encoder = self._make_cross_encoder(name)
        return self._cross_encoder


class ModelJudge:
    """The language model's chance of saying yes."""

    most_pairs = 12  # it takes a second or more a pair

    def __init__(self, models: LanguageModels, choice: ModelChoice, task: Task) -> None:
        self._scheduler = models.scheduler
        try:
            self._model = models.chosen(choice)
            identity = self._model.identify(task)
        except ModelUnavailableError as error:
            raise JudgeUnavailableError(str(error)) from error
        self.name = f"{identity.name}@{identity.digest[:12]}"

    def scores(self, query: str, texts: Sequence[str], task: Task) -> list[float]:
        scores: list[float] = []
        try:
            with self._scheduler.turn(Urgency.INTERACTIVE, task):
                for text in texts:
                    task.report("Judging", len(scores), len(texts))
                    scores.append(self._model.chance_of_yes(judging.prompt(query, text), task))
        except (ModelUnavailableError, BadReplyError) as error:
            raise JudgeUnavailableError(str(error)) from error
        return scores
