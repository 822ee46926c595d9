"""What can be erased, and what would go with it."""

from amem_desktop.domain.backups import list_backups
from amem_desktop.domain.erasure import Erasure, Reach, Speaker, StoredConversation
from amem_desktop.engine.core import Core
from amem_desktop.store.erasure import choosing, reach
from amem_desktop.store.erasure.planning import plan_from


class Erasures:
    def __init__(self, core: Core) -> None:
        self._database = core.database

    def conversations(self) -> list[StoredConversation]:
        with self._database.read() as session:
            return choosing.conversations(session)

    def speakers(self) -> list[Speaker]:
        with self._database.read() as session:
            return choosing.speakers(session)

    def preview(self, erasure: Erasure) -> Reach:
        with self._database.read() as session:
            plan = plan_from(session, choosing.seeds(session, erasure))
            return reach.of(session, plan, len(list_backups(self._database.vault)))
