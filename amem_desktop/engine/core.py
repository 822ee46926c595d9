"""The parts of an open vault that every subject of the API shares."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from amem_desktop.domain.backups import Reason
from amem_desktop.domain.errors import EmbedderUnavailableError
from amem_desktop.domain.folders import vault_cache
from amem_desktop.domain.ports import Embedder, Judge, LanguageModel
from amem_desktop.domain.settings import (
    ENGLISH_EMBEDDER,
    MULTILINGUAL_EMBEDDER,
    ModelChoice,
    ModelServer,
)
from amem_desktop.engine.event_hub import EventHub
from amem_desktop.engine.scheduler import Scheduler
from amem_desktop.engine.vault_secrets import VaultSecrets
from amem_desktop.engine.vector_space import VectorSpace, space_name
from amem_desktop.engine.writer import Writer
from amem_desktop.memory.language import needs_multilingual_embedder
from amem_desktop.models import servers
from amem_desktop.models.cross_encoder import CrossEncoderJudge
from amem_desktop.models.embedder import SentenceEmbedder, import_libraries
from amem_desktop.store import backups, episodes, jobs, turns
from amem_desktop.store import settings as stored_settings
from amem_desktop.store.database import Database
from amem_desktop.store.keyword_index import KeywordIndex
from amem_desktop.store.session import Session


@dataclass(frozen=True)
class Adapters:
    embedder: Callable[[str], Embedder] = SentenceEmbedder
    language_model: Callable[[ModelServer], LanguageModel] = servers.language_model
    prepare_embedder: Callable[[], None] = import_libraries
    cross_encoder: Callable[[str], Judge] = CrossEncoderJudge


class Core:
    def __init__(self, vault: Path, adapters: Adapters) -> None:
        backups.clear_scratch(vault)
        back_up = partial(backups.back_up, reason=Reason.MIGRATION)
        self.database = Database(vault, before_migrating=back_up)
        self.cache = vault_cache(vault)
        self.hub = EventHub()
        self.writer = Writer(self.database, self.hub)
        self.keywords = KeywordIndex(self.cache / "keywords", self.database)
        self.secrets = VaultSecrets(self.database)
        self.scheduler = Scheduler(lambda: self.settings.parallel_requests)
        self.adapters = adapters
        self._settings_lock = threading.Lock()
        self._space_lock = threading.Lock()
        self._space: VectorSpace | None = None
        self._has_read_language = self._lacks_multilingual = False
        with self.database.read() as session:
            self.settings = stored_settings.load(session)

    @property
    def space_name(self) -> str:
        return space_name(self.settings.embedder or "")

    def update_settings(self, **changes: Any) -> None:
        with self._changing_settings(**changes):
            pass

    def reload(self) -> None:
        """Forget the settings and the vectors that were read from the vault."""
        with self._space_lock, self._settings_lock, self.database.read() as session:
            self.settings, self._space = stored_settings.load(session), None

    def space(self, first_text: str = "") -> VectorSpace:
        """The vault's vectors. The first call chooses the embedder by the text stored so far."""
        with self._space_lock:
            if self._space is None:
                name = self.settings.embedder or self._choose_embedder(first_text)
                self._space = VectorSpace(name, self.adapters.embedder(name), self.database)
            return self._space

    def follow_language(self, new_texts: Iterable[str]) -> None:
        """Change to the multilingual embedder once the vault needs it. Until they are embedded
        again, older turns are found by their keywords. The first call looks at the whole vault
        whatever is new."""
        settings = self.settings
        is_automatic = settings.embedder == ENGLISH_EMBEDDER and not settings.embedder_is_chosen
        if not is_automatic or self._lacks_multilingual:
            return
        if self._has_read_language and not needs_multilingual_embedder(new_texts):
            return
        self._has_read_language = True
        with self.database.read() as session:
            sample = _text_sample(session)
        try:
            if needs_multilingual_embedder(sample):
                self.use_embedder(MULTILINGUAL_EMBEDDER, is_chosen=False)
        except EmbedderUnavailableError:  # offline, the English one serves until the next start
            self._lacks_multilingual = True

    def use_embedder(self, name: str, *, is_chosen: bool) -> None:
        """Nothing changes unless it loads."""
        embedder = self.adapters.embedder(name)
        embedder.load()
        with self._space_lock:
            is_new = self._space is None or self.settings.embedder != name
            space = VectorSpace(name, embedder, self.database) if is_new else self._space
            with self._changing_settings(embedder=name, embedder_is_chosen=is_chosen) as session:
                jobs.add_reembedding(session, space_name(name))
            self._space = space

    def language_model(self, choice: ModelChoice) -> LanguageModel:
        chosen = replace(choice.over(self.settings), masker=self.secrets.masker)
        return self.adapters.language_model(chosen)

    @contextmanager
    def _changing_settings(self, **changes: Any) -> Iterator[Session]:
        with self._settings_lock:
            updated = replace(self.settings, **changes)
            with self.database.write() as session:
                stored_settings.save(session, updated)
                yield session
            self.settings = updated

    def _choose_embedder(self, first_text: str) -> str:
        with self.database.read() as session:
            sample = [first_text, *_text_sample(session)]
        name = MULTILINGUAL_EMBEDDER if needs_multilingual_embedder(sample) else ENGLISH_EMBEDDER
        self.update_settings(embedder=name)
        return name


def _text_sample(session: Session) -> list[str]:
    return turns.text_sample(session) + episodes.text_sample(session)
