"""The engine: one open vault and its API. `service` puts it in a process of its own."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from amem_desktop.domain.errors import VaultError
from amem_desktop.domain.events import Event
from amem_desktop.domain.settings import ModelChoice
from amem_desktop.engine.ask import Ask
from amem_desktop.engine.atlas import Atlas
from amem_desktop.engine.chat_memory import ChatMemory
from amem_desktop.engine.core import Adapters, Core
from amem_desktop.engine.drafts import Drafts
from amem_desktop.engine.edits import Edits
from amem_desktop.engine.episodes.memory import Episodes
from amem_desktop.engine.episodes.playing import Player
from amem_desktop.engine.episodes.tuning import Tuner
from amem_desktop.engine.erasure import Erasures
from amem_desktop.engine.exports import Exports
from amem_desktop.engine.guests.access import Guests
from amem_desktop.engine.guests.hosting import Hosting
from amem_desktop.engine.guests.items import Items
from amem_desktop.engine.history import History
from amem_desktop.engine.logs import Logs
from amem_desktop.engine.models import Models
from amem_desktop.engine.notes import Notes
from amem_desktop.engine.refinement import Refinement
from amem_desktop.engine.relevance import Relevance
from amem_desktop.engine.restoring import Restorer
from amem_desktop.engine.search import Search
from amem_desktop.engine.teaching import Teaching
from amem_desktop.engine.vault import Vault
from amem_desktop.engine.workspace import Workspace


class Engine:
    def __init__(self, vault: Path, adapters: Adapters | None = None) -> None:
        self._core = core = Core(vault, adapters or Adapters())
        self.drafts = Drafts(core)
        self.notes = Notes(core)
        self.edits = Edits(core)
        self.models = Models(core)
        self.search = Search(core)
        self.workspace = Workspace(core, self.search.retriever)
        self.relevance = Relevance(core, self.search.reranker)
        self.refinement = Refinement(core, self.drafts)
        self.atlas = Atlas(core)
        self.logs = Logs(core, Restorer(core, self._reload))
        chat_memory = ChatMemory(core, self.logs, self.workspace)
        self.ask = Ask(core, self.search, chat_memory)
        self.teaching = Teaching(core)
        self.episodes = Episodes(core)
        self.agent = Player(core, self.episodes)
        self.tuning = Tuner(core)
        self.guests = Guests(core, self.search, self.drafts, self.episodes)
        self.hosting = Hosting(core)
        self.items = Items(core)
        self.exports = Exports(core)
        self.history = History(core)
        self.erasure = Erasures(core)
        self.vault = Vault(core, self.refinement.worker.wake)
        self._workers = (
            self.refinement.worker,
            self.drafts.worker,
            chat_memory.worker,
            *self.atlas.workers,
        )

    def attend(self, choice: ModelChoice, listener: Callable[[Event], None]) -> Callable[[], None]:
        hub = self._core.hub
        hub.attend(choice, listener)
        for worker in self._workers:
            worker.wake()

        def leave() -> None:
            hub.leave(choice, listener)
            if hub.attending_choice is None:
                self.atlas.rest()
                for worker in self._workers:
                    worker.interrupt()

        return leave

    def tidy_up(self) -> None:
        """For a quiet moment."""
        self._core.database.checkpoint()
        self.vault.back_up_if_due()

    def wait_until_broken(self, seconds: float) -> bool:
        return self._core.database.broken.wait(seconds)

    def close(self) -> None:
        self.atlas.close()
        for worker in self._workers:
            worker.stop()
        with suppress(VaultError):  # the next to open it is told
            self.vault.rescue_if_missing()
        self._core.database.close()

    def _reload(self) -> None:
        with self.search.reranker.changing():
            self.atlas.reload()
