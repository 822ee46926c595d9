"""The engine: one open vault and its API. `service` puts it in a process of its own."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from amem_desktop.agents.access import AgentAccess
from amem_desktop.agents.ask_tools import AskTools
from amem_desktop.agents.items import Items
from amem_desktop.agents.page_tools import PageTools
from amem_desktop.agents.sharing import Sharing
from amem_desktop.agents.tools import MemoryTools
from amem_desktop.ask import exchange_store
from amem_desktop.ask.asking import Asking
from amem_desktop.ask.chat_memory import ChatMemory
from amem_desktop.ask.keeping import Keeping
from amem_desktop.ask.operations import Ask
from amem_desktop.ask.teaching import Teaching
from amem_desktop.engine.adapters import Adapters
from amem_desktop.engine.maintenance import Maintenance
from amem_desktop.engine.model_setup import Models
from amem_desktop.engine.restoring import Restorer
from amem_desktop.episodes import episode_store
from amem_desktop.episodes.operations import Episodes
from amem_desktop.episodes.playing import Games
from amem_desktop.episodes.record_kind import EPISODES
from amem_desktop.episodes.tools import EpisodeTools
from amem_desktop.episodes.tuning.operations import Tuner
from amem_desktop.erasure.operations import Erasures
from amem_desktop.errors import VaultError
from amem_desktop.exports.markdown.operations import MarkdownFolders
from amem_desktop.exports.markdown.returning import Returning
from amem_desktop.exports.operations import Exports
from amem_desktop.library import conversation_store
from amem_desktop.library.finding import Finder
from amem_desktop.library.operations import Conversations
from amem_desktop.library.tools import ConversationTools
from amem_desktop.llm.language_models import LanguageModels
from amem_desktop.maps import topic_store
from amem_desktop.maps.operations import Maps
from amem_desktop.notes.drafting.operations import Drafts
from amem_desktop.notes.drafting.regrouping import Regrouping
from amem_desktop.notes.edits import Edits
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.indexes.keyword_index import KeywordIndex
from amem_desktop.notes.operations import Notes
from amem_desktop.notes.refining.operations import Refinement
from amem_desktop.notes.undo.operations import History
from amem_desktop.pages.directory import Directories
from amem_desktop.pages.operations import Pages
from amem_desktop.search.operations import Search
from amem_desktop.search.reranking.judges import Judges
from amem_desktop.search.reranking.operations import Relevance
from amem_desktop.search.reranking.reranker import Reranker
from amem_desktop.search.retriever import Retriever
from amem_desktop.sources import turn_store
from amem_desktop.sources.attachments.operations import Attachments
from amem_desktop.sources.operations import Imports
from amem_desktop.system.memory import give_memory_back
from amem_desktop.text import language
from amem_desktop.vault.events import Event
from amem_desktop.vault.record_kinds import RecordKind
from amem_desktop.vault.secrets.masking import VaultSecrets
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.vault import Vault
from amem_desktop.watching.operations import Watching
from amem_desktop.workspace.operations import Workspace

RECORD_KINDS: tuple[RecordKind, ...] = (EPISODES,)


class Engine:
    """Each of these subjects has operations, which is all that clients can call."""

    imports: Imports
    attachments: Attachments
    watching: Watching
    notes: Notes
    edits: Edits
    drafts: Drafts
    regrouping: Regrouping
    refinement: Refinement
    history: History
    search: Search
    relevance: Relevance
    maps: Maps
    pages: Pages
    episodes: Episodes
    games: Games
    episode_tools: EpisodeTools
    tuning: Tuner
    workspace: Workspace
    ask: Ask
    keeping: Keeping
    teaching: Teaching
    agents: AgentAccess
    memory_tools: MemoryTools
    page_tools: PageTools
    ask_tools: AskTools
    sharing: Sharing
    items: Items
    conversations: Conversations
    finder: Finder
    conversation_tools: ConversationTools
    exports: Exports
    markdown_folders: MarkdownFolders
    erasure: Erasures
    models: Models
    vault: Maintenance

    def __init__(self, folder: Path, adapters: Adapters | None = None) -> None:
        adapters = adapters or Adapters()
        self._vault = vault = Vault(folder, RECORD_KINDS)
        secrets = VaultSecrets(vault)
        models = LanguageModels(vault, secrets, adapters.language_model)
        samplers = turn_store.text_sample, episode_store.text_sample
        embeddings = Embeddings(vault, adapters.embedder, samplers)
        keywords = KeywordIndex(vault.cache / "keywords", vault.database)
        self._embeddings, self._keywords = embeddings, keywords

        restorer = Restorer(vault, embeddings, self._reload)
        self.imports = Imports(vault, restorer, keywords.catch_up)
        self.attachments = Attachments(vault, models, self.imports.one_import, keywords.catch_up)

        self.notes = Notes(vault, keywords)
        self.edits = Edits(vault, keywords)
        self.drafts = Drafts(vault, embeddings, keywords)
        self.regrouping = Regrouping(vault, embeddings, keywords, self.drafts)
        self.refinement = Refinement(vault, embeddings, models, self.drafts)
        self.history = History(
            vault,
            embeddings,
            (
                episode_store.reverse_episodes,
                topic_store.reverse_rename,
                conversation_store.reverse_change,
            ),
        )

        retriever = Retriever(vault, keywords)
        reranker = Reranker(vault, retriever, Judges(vault, models, adapters.cross_encoder))
        self.search = Search(vault, embeddings, retriever, reranker)
        self.relevance = Relevance(vault, embeddings, reranker, exchange_store.in_thread_of)

        self.maps = Maps(vault, embeddings)
        self._directories = Directories(vault)
        self.pages = Pages(vault, self._directories)

        self.episodes = Episodes(vault, embeddings, models, secrets)
        self.games = Games(vault, models, self.episodes)
        self.episode_tools = EpisodeTools(vault, secrets, self.episodes)
        self.tuning = Tuner(vault, secrets)

        self.watching = Watching(vault, self.imports, self.episodes.take_in)

        self.workspace = Workspace(vault, keywords, models, retriever, self.refinement)

        chat_memory = ChatMemory(vault, self.imports, self.workspace)
        asking = Asking(vault, models, self.search, self._directories)
        self.ask = Ask(vault, asking, chat_memory)
        self.keeping = Keeping(vault, asking, reranker)
        self.teaching = Teaching(vault, models)

        self.agents = AgentAccess(vault, keywords, secrets, self.search, self.drafts)
        self.memory_tools = MemoryTools(self.agents, self.edits)
        self.page_tools = PageTools(self._directories, secrets)
        self.ask_tools = AskTools(self.agents, asking)
        self.sharing = Sharing(vault)
        self.items = Items(vault, embeddings, keywords)

        self.conversations = Conversations(vault)
        self.finder = Finder(vault, self.search)
        self.conversation_tools = ConversationTools(vault, secrets)

        returning = Returning(vault, self.notes, self.edits, self.pages)
        self.markdown_folders = MarkdownFolders(vault, secrets, self._directories, returning)
        self.exports = Exports(vault, secrets, self.markdown_folders)
        self.erasure = Erasures(vault)
        self.models = Models(vault, models)
        self.vault = Maintenance(vault, embeddings, keywords, self.refinement.worker.wake)
        self._workers = (
            self.refinement.worker,
            self.drafts.worker,
            self.attachments.worker,
            chat_memory.worker,
            self.keeping.worker,
            self.watching.worker,
            self.markdown_folders.worker,
            *self.maps.workers,
        )

    def subscribe(
        self, choice: ModelChoice, listener: Callable[[Event], None]
    ) -> Callable[[], None]:
        """Receive events, and keep background work going, until the result is called.

        Queues run only while there is a subscriber, so a command never sets off work that it did
        not ask for, and closing the window lets the computer rest.
        """
        hub = self._vault.events
        hub.subscribe(choice, listener)
        for worker in self._workers:
            worker.wake()

        def leave() -> None:
            hub.leave(choice, listener)
            if hub.subscriber_choice is None:
                self.maps.rest()
                for worker in self._workers:
                    worker.interrupt()

        return leave

    def tidy_up(self) -> None:
        """Checkpoint, and back up if due. Called periodically and when the last client leaves."""
        self._vault.database.checkpoint()
        self.vault.back_up_if_due()

    def rest(self) -> None:
        """Called every few seconds. After a pause in the work, it gives memory back."""
        if self._vault.database.rest():
            language.unload_identifier()
            give_memory_back()

    def wait_until_broken(self, seconds: float) -> bool:
        return self._vault.database.broken.wait(seconds)

    def close(self) -> None:
        self.maps.close()
        for worker in self._workers:
            worker.stop()
        with suppress(VaultError):  # the next engine reports it
            self.vault.rescue_if_missing()
        self._vault.database.close()

    def _reload(self) -> None:
        with self.search.reranker.changing():
            self.maps.reload()
        self._directories.forget()
