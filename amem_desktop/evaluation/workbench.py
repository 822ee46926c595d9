"""Where an evaluation keeps its vaults, so that a later run goes on from them."""

import hashlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from amem_desktop.domain.task import Task
from amem_desktop.domain.transfer import ImportOptions
from amem_desktop.engine.core import Adapters
from amem_desktop.engine.engine import Engine
from amem_desktop.evaluation.datasets import Case


class Workbench:
    def __init__(self, folder: Path, adapters: Adapters, task: Task) -> None:
        self.task = task
        self._folder = folder
        self._adapters = replace(adapters, embedder=cache(adapters.embedder))

    def folder_of(self, case: Case) -> Path:
        return self._folder / hashlib.sha256(case.log.encode()).hexdigest()[:16]

    @contextmanager
    def opened(self, case: Case) -> Iterator[Engine]:
        """The case's own vault, imported and drafted."""
        folder = self.folder_of(case)
        with closing(Engine(folder / "vault", self._adapters)) as engine:
            (log := folder / "log.json").write_text(case.log, encoding="utf-8")
            engine.logs.import_files([str(log)], ImportOptions(), self.task)
            engine.drafts.finish(self.task)
            yield engine
