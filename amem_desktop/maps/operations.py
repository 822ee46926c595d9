"""Operations on the graph and the maps."""

from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.scheduler import Scheduler
from amem_desktop.jobs.task import Task
from amem_desktop.maps import graph_store, place_store
from amem_desktop.maps.comparison import Comparer
from amem_desktop.maps.records import Comparison, Graph, LayoutStatus, Level, View
from amem_desktop.maps.updaters import GraphUpdater, LayoutUpdater, MapUpdater
from amem_desktop.notes.events import DraftingProgress
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.operations import Effect, operation
from amem_desktop.vault.changes import OWNER, Caller
from amem_desktop.vault.events import Changed, Event
from amem_desktop.vault.vault import Vault


class Maps:
    def __init__(self, vault: Vault, embeddings: Embeddings) -> None:
        self._vault = vault
        self._comparer = Comparer(vault, embeddings)
        one_fit = Scheduler()
        self._maps = {
            view: MapUpdater(vault, embeddings, view, one_fit) for view in (View.UMAP, View.TSNE)
        }
        self._graph = GraphUpdater(vault, embeddings)
        self._updaters: dict[View, LayoutUpdater] = {View.GRAPH: self._graph, **self._maps}
        self.workers = [worker for updater in self._updaters.values() for worker in updater.workers]
        vault.events.listen(self._on_event)

    @operation(Effect.READS)
    def graph(self, view: View, at: int | None) -> Graph:
        """The notes that have a place in the view, and their links: now, or as they were after
        the change `at`. A map is made when first asked for, and `LayoutChanged` follows."""
        if view in self._maps:
            self._maps[view].ask()
        with self._vault.read() as session:
            return graph_store.load(session, view, at)

    @operation(Effect.READS)
    def status(self, view: View) -> LayoutStatus:
        return self._updaters[view].fit.status

    @operation(Effect.DESTROYS)
    def refit(self, view: View) -> None:
        """Lay the view out afresh in the background, turned to match the old layout."""
        self._updaters[view].refit()

    @operation(Effect.DESTROYS)
    def cancel_fit(self, view: View) -> None:
        """Stop the running fit. The view keeps its places until `refit` is called."""
        self._updaters[view].cancel_fit()

    @operation(Effect.DESTROYS)
    def rename(self, level: Level, cluster: int, name: str, caller: Caller = OWNER) -> None:
        """Give a topic a name that outlasts refits. An empty one brings back its own."""
        self._graph.topics.rename(level, cluster, name, caller)

    @operation(Effect.READS)
    def compare(self, view: View, task: Task) -> Comparison:
        if view not in self._maps:
            raise InvalidRequestError("Only a map can be compared: choose UMAP or t-SNE.")
        return self._comparer.compare(view, task)

    def rest(self) -> None:
        """Stop fitting maps until one is asked for again. Called when the last subscriber
        leaves."""
        for updater in self._maps.values():
            updater.rest()

    def reload(self) -> None:
        """Reload the layouts after the vault has been restored."""
        with self._vault.read() as session:
            for view, updater in self._updaters.items():
                updater.fit.set_quick(place_store.is_quick(session, view))

    def close(self) -> None:
        self.rest()
        self._comparer.close()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed | DraftingProgress):
            for updater in self._updaters.values():
                updater.maintenance.wake()
