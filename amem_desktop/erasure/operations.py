"""What can be erased, and what would go with it."""

from amem_desktop.erasure import choosing, reach
from amem_desktop.erasure.planning import plan_from
from amem_desktop.erasure.records import Erasure, Reach, Speaker
from amem_desktop.operations import Effect, operation
from amem_desktop.vault.backups.listing import list_backups
from amem_desktop.vault.vault import Vault


class Erasures:
    """Erasing itself takes a closed vault: see `service.maintenance`."""

    def __init__(self, vault: Vault) -> None:
        self._database, self._kinds = vault.database, vault.record_kinds

    @operation(Effect.READS)
    def speakers(self) -> list[Speaker]:
        with self._database.read() as session:
            return choosing.speakers(session)

    @operation(Effect.READS)
    def find(self, noun: str, names: list[str]) -> list[tuple[str, int]]:
        """The records that the user means by these names, for `Erasure.records`."""
        with self._database.read() as session:
            return [(noun, i) for i in choosing.kind_called(self._kinds, noun).find(session, names)]

    @operation(Effect.READS)
    def preview(self, erasure: Erasure) -> Reach:
        with self._database.read() as session:
            plan = plan_from(session, choosing.seeds(session, self._kinds, erasure))
            return reach.of(session, plan, len(list_backups(self._database.vault)))
