"""A copy of a closed vault as it would be had some kinds of change never been made."""

from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from amem_desktop.system.folders import DATABASE_FILE
from amem_desktop.vault import history
from amem_desktop.vault.changes import ChangeKind
from amem_desktop.vault.storage.database import Database


def copy_without(vault: Path, folder: Path, kinds: Collection[ChangeKind]) -> None:
    """Correct only for kinds of change that came last for each note, as refining and evolving
    do."""
    with closing(Database(vault)) as database:
        database.copy_to(folder / DATABASE_FILE)
    with closing(Database(folder)) as database, database.write() as session:
        history.delete_versions_of(session, kinds)
