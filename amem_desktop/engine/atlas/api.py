"""What clients can ask of the graph and the maps."""

from amem_desktop.domain.errors import InvalidRequestError
from amem_desktop.domain.events import Changed, DraftingProgress, Event
from amem_desktop.domain.graph import Comparison, Graph, LayoutStatus, Level, View
from amem_desktop.domain.task import Task
from amem_desktop.engine.atlas.comparison import Comparer
from amem_desktop.engine.atlas.keepers import GraphKeeper, Keeper, MapKeeper
from amem_desktop.engine.core import Core
from amem_desktop.engine.scheduler import Scheduler
from amem_desktop.store import graph, places


class Atlas:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._comparer = Comparer(core)
        one_fit = Scheduler()
        self._maps = {view: MapKeeper(core, view, one_fit) for view in (View.UMAP, View.TSNE)}
        self._keepers: dict[View, Keeper] = {View.GRAPH: GraphKeeper(core), **self._maps}
        self.workers = [worker for keeper in self._keepers.values() for worker in keeper.workers]
        core.hub.listen(self._on_event)

    def graph(self, view: View, at: int | None) -> Graph:
        if view in self._maps:
            self._maps[view].ask()
        with self._core.database.read() as session:
            return graph.load(session, view, at)

    def status(self, view: View) -> LayoutStatus:
        return self._keepers[view].fit.status

    def refit(self, view: View) -> None:
        self._keepers[view].refit()

    def cancel_fit(self, view: View) -> None:
        self._keepers[view].cancel_fit()

    def rename(self, view: View, level: Level, cluster: int, name: str) -> None:
        self._keepers[view].layout.rename(level, cluster, name)

    def compare(self, view: View, task: Task) -> Comparison:
        if view not in self._maps:
            raise InvalidRequestError("Only a map can be compared: choose UMAP or t-SNE.")
        return self._comparer.compare(view, task)

    def rest(self) -> None:
        """Nobody is looking any more, so a map is not fitted until it is asked for again."""
        for keeper in self._maps.values():
            keeper.rest()

    def reload(self) -> None:
        """Take up the layouts of a vault that has been restored."""
        with self._core.database.read() as session:
            for view, keeper in self._keepers.items():
                keeper.fit.set_quick(places.is_quick(session, view))

    def close(self) -> None:
        self.rest()
        self._comparer.close()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed | DraftingProgress):
            for keeper in self._keepers.values():
                keeper.upkeep.wake()
