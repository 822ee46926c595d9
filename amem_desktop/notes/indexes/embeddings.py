"""The vault's vectors, and the choice of the embedder that makes them."""

import threading
from collections.abc import Callable, Iterable, Sequence

from amem_desktop.errors import EmbedderUnavailableError
from amem_desktop.llm.records import Embedder
from amem_desktop.notes.indexes.vector_space import VectorSpace, space_name
from amem_desktop.text.language import needs_multilingual_embedder
from amem_desktop.vault import job_queue
from amem_desktop.vault.settings import ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault


class Embeddings:
    def __init__(
        self,
        vault: Vault,
        make_embedder: Callable[[str], Embedder],
        samplers: Sequence[Callable[[Session], list[str]]],
    ) -> None:
        """Each sampler gives some of a feature's text, by which the language is told."""
        self._vault, self._make_embedder, self._samplers = vault, make_embedder, samplers
        self._space_lock = threading.Lock()
        self._space: VectorSpace | None = None
        self._has_read_language = self._lacks_multilingual = False

    @property
    def space_name(self) -> str:
        return space_name(self._vault.settings.embedder or "")

    def reload(self) -> None:
        """Forget the settings and the vectors that were read from the vault."""
        with self._space_lock:
            self._vault.reload_settings()
            self._space = None

    def space(self, first_text: str = "") -> VectorSpace:
        """The vault's vectors. The first call chooses the embedder by the text stored so far."""
        with self._space_lock:
            if self._space is None:
                name = self._vault.settings.embedder or self._choose_embedder(first_text)
                self._space = VectorSpace(name, self._make_embedder(name), self._vault.database)
            return self._space

    def follow_language(self, new_texts: Iterable[str]) -> None:
        """Change to the multilingual embedder once the vault needs it. Until they are embedded
        again, older turns are found by their keywords. The first call looks at the whole vault
        whatever is new."""
        settings = self._vault.settings
        is_automatic = settings.embedder == ENGLISH_EMBEDDER and not settings.embedder_is_chosen
        if not is_automatic or self._lacks_multilingual:
            return
        if self._has_read_language and not needs_multilingual_embedder(new_texts):
            return
        self._has_read_language = True
        with self._vault.read() as session:
            sample = self._text_sample(session)
        try:
            if needs_multilingual_embedder(sample):
                self.use_embedder(MULTILINGUAL_EMBEDDER, is_chosen=False)
        except EmbedderUnavailableError:  # offline, the English one serves until the next start
            self._lacks_multilingual = True

    def use_embedder(self, name: str, *, is_chosen: bool) -> None:
        """Nothing changes unless it loads."""
        embedder = self._make_embedder(name)
        embedder.load()
        with self._space_lock:
            is_new = self._space is None or self._vault.settings.embedder != name
            space = VectorSpace(name, embedder, self._vault.database) if is_new else self._space
            with self._vault.changing_settings(
                embedder=name, embedder_is_chosen=is_chosen
            ) as session:
                job_queue.add_reembedding(session, space_name(name))
            self._space = space

    def _choose_embedder(self, first_text: str) -> str:
        with self._vault.read() as session:
            sample = [first_text, *self._text_sample(session)]
        name = MULTILINGUAL_EMBEDDER if needs_multilingual_embedder(sample) else ENGLISH_EMBEDDER
        self._vault.update_settings(embedder=name)
        return name

    def _text_sample(self, session: Session) -> list[str]:
        return [text for sample in self._samplers for text in sample(session)]
