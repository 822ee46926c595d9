"""What the models said in earlier runs, so that an evaluation can stop and go on."""

import hashlib
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from amem_desktop.jobs.task import Task
from amem_desktop.llm.records import Judge, LanguageModel, ModelIdentity, OnText, Prompt, Reply


class Journal:
    """Values by the hash of what was asked, in a file that only grows."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._values: dict[str, Any] = {}
        path.parent.mkdir(parents=True, exist_ok=True)
        for line in path.read_text(encoding="ascii").splitlines() if path.exists() else ():
            with suppress(ValueError):  # cut short when a run was stopped
                self._values.update(json.loads(line))

    def recall(self, asked: Sequence[object], find: Callable[[list[int]], list[Any]]) -> list[Any]:
        """The value of each. `find` is given the positions of those that are not known."""
        keys = [hashlib.sha256(json.dumps(each).encode()).hexdigest()[:16] for each in asked]
        if missing := [index for index, key in enumerate(keys) if key not in self._values]:
            found = dict(zip((keys[index] for index in missing), find(missing), strict=True))
            self._values.update(found)
            with self._path.open("a", encoding="ascii") as file:
                file.write(f"\n{json.dumps(found)}")
        return [self._values[key] for key in keys]


class CachedJudge:
    def __init__(self, judge: Judge, journal: Journal) -> None:
        self.name, self.most_pairs = judge.name, judge.most_pairs
        self._judge, self._journal = judge, journal

    def scores(self, query: str, texts: Sequence[str], task: Task) -> list[float]:
        return self._journal.recall(
            [(self.name, query, text) for text in texts],
            lambda missing: self._judge.scores(query, [texts[index] for index in missing], task),
        )


class ReplyJournal(Journal):
    tokens = 0  # of all replies given out, recalled or not


class CachedModel:
    def __init__(self, model: LanguageModel, journal: ReplyJournal) -> None:
        self._model, self._journal = model, journal
        self._identity: ModelIdentity | None = None

    def identify(self, task: Task) -> ModelIdentity:
        self._identity = self._identity or self._model.identify(task)
        return self._identity

    def complete(self, prompt: Prompt, task: Task, on_text: OnText | None = None) -> Reply:
        fields = self._recall(
            prompt, task, lambda: vars(self._model.complete(prompt, task, on_text))
        )
        reply = Reply(**fields)
        self._journal.tokens += reply.prompt_tokens + reply.output_tokens
        return reply

    def chance_of_yes(self, prompt: Prompt, task: Task) -> float:
        return self._recall(prompt, task, lambda: self._model.chance_of_yes(prompt, task))

    def _recall(self, prompt: Prompt, task: Task, find: Callable[[], object]) -> Any:
        asked = vars(replace(self.identify(task), host="")), vars(prompt)
        return self._journal.recall([asked], lambda _: [find()])[0]
