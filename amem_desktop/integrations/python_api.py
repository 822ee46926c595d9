"""`Memory`: a vault from Python."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import EnumType, StrEnum
from typing import Any, Literal, Self
from uuid import uuid4

from amem_desktop.ask.records import Scope
from amem_desktop.episodes.front_ends.python_api import MemoryEpisodes
from amem_desktop.integrations.arguments import PathLike, absolute, one_of
from amem_desktop.integrations.records import (
    Answer,
    Citation,
    Claim,
    Conversation,
    Hit,
    Imported,
    Note,
    Turn,
    Version,
    imported,
)
from amem_desktop.jobs.task import Task
from amem_desktop.notes import records as notes
from amem_desktop.search.records import Rerank
from amem_desktop.service.reconnecting import reconnecting_engine
from amem_desktop.sources.previews import ImportOptions
from amem_desktop.system.folders import chosen_vault
from amem_desktop.vault.changes import AGENT_PREFIX, Caller
from amem_desktop.vault.settings import ModelChoice


class Memory:
    """A vault, shared with the window and the command line. It sees all that its owner does.

    What it adds bears `name`, and can be reverted as a group. Any thread may use it. Every
    expected failure is an `AmemError`.
    """

    def __init__(
        self,
        vault: PathLike | None = None,
        *,
        name: str = "Python",
        model: str | None = None,
        host: str | None = None,
    ) -> None:
        found = ModelChoice.from_environment()
        self._choice = replace(found, model=model or found.model, host=host or found.host)
        self._engine = reconnecting_engine(chosen_vault(vault))
        self._caller = Caller(name, uuid4().hex)
        self.episodes = MemoryEpisodes(self._engine, self._caller, self._choice)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getattr__(self, name: str) -> Callable[..., Any]:
        """Any other operation that is declared for Python."""
        from amem_desktop.engine.catalog import operations  # slow, so only when one is used

        offered = {each.name: each for each in operations().values() if each.declaration.for_python}
        if (operation := offered.get(name)) is None:
            raise AttributeError(f"Memory has no method {name}.")

        def call(*args: Any, **kwargs: Any) -> Any:
            arguments = operation.offered_signature.bind(*args, **kwargs).arguments
            for key, value in arguments.items():
                kind = operation.parameter_types[key]
                if isinstance(kind, EnumType) and issubclass(kind, StrEnum):
                    arguments[key] = one_of(kind, value)
            return operation.call(self._engine, self._caller, self._choice, Task(), arguments)

        call.__doc__ = operation.function.__doc__
        return call

    def close(self) -> None:
        self._engine.close()

    def add(self, content: str, *, tags: Iterable[str] = ()) -> Note:
        """Once it returns, the note is on disk and searchable."""
        listed = [tags] if isinstance(tags, str) else list(tags)
        return _note(self._engine.agents.add(self._caller, content, listed, uuid4().hex))

    def get(self, note_id: int) -> Note:
        return _note(self._engine.notes.in_full(note_id))

    def import_files(self, *paths: PathLike, embed: bool = True) -> Imported:
        """As `amem import`."""
        receipt = self._engine.imports.import_files(absolute(paths), ImportOptions(), Task())
        if embed:
            self._engine.attachments.read_all(Task())
            self._engine.drafts.finish(Task())
        return imported(receipt.added, receipt.duplicates, receipt.skipped)

    def search(
        self, query: str, k: int = 10, *, rerank: Literal["off", "earm", "full"] = "off"
    ) -> list[Hit]:
        self._engine.drafts.finish_notes(Task())
        found = self._engine.search.rerank(query, k, one_of(Rerank, rerank), self._choice, Task())
        return [
            Hit(
                h.note.id if h.note else None,
                h.turn.source_id if h.turn else None,
                h.score,
                h.text,
                h.turn.conversation if h.turn else None,
                h.is_exact,
            )
            for h in found.hits
        ]

    def conversations(self) -> list[Conversation]:
        """Those imported last first."""
        return [
            Conversation(
                c.id,
                c.title,
                c.source,
                c.turns,
                c.people,
                c.first_time,
                c.last_time,
                c.topics,
                c.pinned,
            )
            for c in self._engine.conversations.listed()
        ]

    def read(self, number: int, start: int = 0, count: int | None = None) -> list[Turn]:
        """A conversation's turns in the order said."""
        turns = self._engine.conversations.read(number, start, count)
        return [Turn(turn.source_id, turn.speaker, turn.time, turn.text) for turn in turns]

    def ask(
        self,
        question: str,
        *,
        conversation: int | None = None,
        page: str = "",
        period: str = "",
        note_ids: Iterable[int] | None = None,
        use_model: bool = True,
    ) -> Answer:
        """Ask the vault or a part of it; "Summarise" asks for a summary of that part. Most answers
        need the language model. Without `use_model` they are only cited lines."""
        self._engine.drafts.finish_notes(Task())
        scope = Scope(conversation, page, period, None if note_ids is None else tuple(note_ids))
        exchange = self._engine.ask.gather(question, None, self._choice, Task(), scope)
        if use_model and exchange.awaits_model:
            exchange = self._engine.ask.answer(exchange.id, self._choice, Task())
        sources = {
            e.number: Citation(
                e.memory.note_id,
                e.memory.source_id,
                e.quote or e.memory.text,
                e.memory.conversation or None,
            )
            for e in exchange.sources
        }
        cited = tuple(sources[each.number] for each in exchange.citations)
        claims = (
            Claim(c.text, tuple(sources[n] for n in c.sources), c.is_outdated)
            for c in exchange.claims
        )
        return Answer(exchange.answer, exchange.outcome.value, cited, tuple(claims))

    def history(self, note_id: int) -> list[Version]:
        """Newest first."""
        return [
            Version(
                _note(v.note),
                v.change.cause.actor.removeprefix(AGENT_PREFIX),
                v.change.cause.summary,
                v.change.at,
            )
            for v in self._engine.notes.detail(note_id).versions
        ]


def _note(note: notes.Note) -> Note:
    return Note(
        note.id, note.content, note.speaker, note.time, note.keywords, note.tags, note.context
    )
