"""The parts of an open vault that every subject of the API shares."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from amem_desktop.domain.ports import Embedder, LanguageModel
from amem_desktop.domain.settings import (
    ENGLISH_EMBEDDER,
    MULTILINGUAL_EMBEDDER,
    ModelChoice,
    Settings,
)
from amem_desktop.engine.event_hub import EventHub
from amem_desktop.engine.scheduler import Scheduler
from amem_desktop.engine.vector_space import VectorSpace
from amem_desktop.engine.writer import Writer
from amem_desktop.memory.language import needs_multilingual_embedder
from amem_desktop.models.embedder import SentenceEmbedder, import_libraries
from amem_desktop.store import settings as stored_settings
from amem_desktop.store import turns
from amem_desktop.store.database import Database
from amem_desktop.store.keyword_index import KeywordIndex


def _ollama_model(settings: Settings) -> LanguageModel:
    from amem_desktop.models.ollama_model import OllamaModel
    from amem_desktop.models.ollama_server import OllamaServer

    return OllamaModel(OllamaServer(settings.host, settings.reply_timeout), settings.model)


@dataclass(frozen=True)
class Adapters:
    embedder: Callable[[str], Embedder] = SentenceEmbedder
    language_model: Callable[[Settings], LanguageModel] = _ollama_model
    prepare_embedder: Callable[[], None] = import_libraries


class Core:
    def __init__(self, vault: Path, adapters: Adapters) -> None:
        self.database = Database(vault)
        self.cache = vault / "cache"
        self.hub = EventHub()
        self.writer = Writer(self.database, self.hub)
        self.keywords = KeywordIndex(self.cache / "keywords", self.database)
        self.scheduler = Scheduler()
        self.adapters = adapters
        self._settings_lock = threading.Lock()
        self._space_lock = threading.Lock()
        self._space: VectorSpace | None = None
        with self.database.read() as session:
            self.settings = stored_settings.load(session)

    def update_settings(self, **changes: Any) -> None:
        with self._settings_lock:
            updated = replace(self.settings, **changes)
            with self.database.write() as session:
                stored_settings.save(session, updated)
            self.settings = updated

    def reload(self) -> None:
        """Forget what was read from the vault, whose every row has been replaced."""
        with self._space_lock, self._settings_lock, self.database.read() as session:
            self.settings, self._space = stored_settings.load(session), None

    def space(self, first_text: str = "") -> VectorSpace:
        """The vault's vectors. The first call chooses the embedder by the text stored so far."""
        with self._space_lock:
            if self._space is None:
                name = self.settings.embedder or self._choose_embedder(first_text)
                self._space = VectorSpace(name, self.adapters.embedder(name), self.database)
            return self._space

    def language_model(self, choice: ModelChoice) -> LanguageModel:
        settings = self.settings
        return self.adapters.language_model(
            replace(
                settings, model=choice.model or settings.model, host=choice.host or settings.host
            )
        )

    def _choose_embedder(self, first_text: str) -> str:
        with self.database.read() as session:
            sample = [first_text, *turns.text_sample(session)]
        name = MULTILINGUAL_EMBEDDER if needs_multilingual_embedder(sample) else ENGLISH_EMBEDDER
        self.update_settings(embedder=name)
        return name
