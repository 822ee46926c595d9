"""Where an evaluation keeps its vaults and what the models said, so that a later run goes on."""

import hashlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from amem_desktop.bench.quality.caches import CachedJudge, CachedModel, Journal, ReplyJournal
from amem_desktop.bench.quality.datasets import Case
from amem_desktop.engine.adapters import Adapters
from amem_desktop.engine.engine import Engine
from amem_desktop.jobs.task import Task
from amem_desktop.sources.previews import ImportOptions
from amem_desktop.vault.settings import JudgeKind, ModelChoice


class Workbench:
    def __init__(
        self,
        folder: Path,
        adapters: Adapters,
        task: Task,
        choice: ModelChoice | None = None,
        judge: JudgeKind = JudgeKind.CROSS_ENCODER,
    ) -> None:
        self.task, self.choice = task, choice or ModelChoice()
        self._folder, self._judge = folder, judge
        scores = Journal(folder / "judged.jsonl")
        self.replies = replies = ReplyJournal(folder / "replies.jsonl")
        self.adapters = replace(
            adapters,
            embedder=cache(adapters.embedder),
            cross_encoder=cache(lambda name: CachedJudge(adapters.cross_encoder(name), scores)),
            language_model=lambda server: CachedModel(adapters.language_model(server), replies),
        )

    def own_vault(self, name: str) -> Path:
        return self._folder / hashlib.sha256(name.encode()).hexdigest()[:16] / "vault"

    def vault_of(self, case: Case, name: str = "vault") -> Path:
        return self.own_vault(case.log).with_name(name)

    @contextmanager
    def opened(self, case: Case, name: str = "vault") -> Iterator[Engine]:
        """One of the case's own vaults: imported and drafted, and never yet asked anything."""
        vault = self.vault_of(case, name)
        with closing(Engine(vault, self.adapters)) as engine:
            (log := vault.with_name("log.json")).write_text(case.log, encoding="utf-8")
            engine.imports.import_files([str(log)], ImportOptions(), self.task)
            engine.drafts.finish(self.task)
            engine.relevance.forget(None)
            engine.vault.set_settings(replace(engine.vault.settings(), judge=self._judge))
            yield engine
