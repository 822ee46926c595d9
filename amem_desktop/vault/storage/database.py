"""Opening a vault's DuckDB file: one writer, any number of readers."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import duckdb

from amem_desktop.errors import UnreadableVaultError, VaultError
from amem_desktop.system.folders import DATABASE_FILE, has_lost_its_file
from amem_desktop.vault.storage import memory_limit
from amem_desktop.vault.storage.failures import explained, explaining, missing_file
from amem_desktop.vault.storage.migrations import MIGRATIONS, Migration, migrate, stored_version
from amem_desktop.vault.storage.session import Session

_CLOSING_SECONDS = 10
_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "storage_compatibility_version": "v2.0.0",
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "memory_limit": f"{memory_limit.LEAST_BYTES}B",
}


class Database:
    def __init__(
        self,
        vault: Path,
        migrations: Sequence[Migration] = MIGRATIONS,
        before_migrating: Callable[["Database"], object] | None = None,
    ) -> None:
        self.vault = vault
        self.broken = threading.Event()  # DuckDB has given up, and must be opened again
        self._write_lock = threading.Lock()
        self._copy_lock = threading.Lock()
        self._use = threading.Condition()
        self._cursors = self._uses = self._uses_seen = self._uses_shed = 0
        self._is_closed = False
        self._tables: list[str] = []
        path = vault / DATABASE_FILE
        try:
            vault.mkdir(mode=0o700, parents=True, exist_ok=True)
            if has_lost_its_file(vault):
                raise missing_file(vault)
            if not path.exists():
                _create(path)
            version = _supported_version(path, len(migrations))
            self._connection = duckdb.connect(path, config=_CONFIG)
        except (duckdb.Error, OSError) as error:
            raise explained(error, "opened") from error
        try:
            with self._cursor() as cursor:
                session = Session(cursor)
                if 0 < version < len(migrations):
                    memory_limit.lift(session)
                    if before_migrating:
                        before_migrating(self)
                migrate(session, migrations, version)
                # Once: listing them joins a backup's transaction, which then cannot finish.
                self._tables = session.column("SELECT table_name FROM duckdb_tables() ORDER BY 1")
                if "episodes" in self._tables:
                    memory_limit.apply(session)
        except BaseException:
            self._connection.close()
            raise

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A session whose queries all see the vault at one moment."""
        with (
            self._cursor() as cursor,
            closing(Session(cursor, self._tables)) as session,
            session.transaction(),
        ):
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """The only write transaction. Never catch a database error inside it: DuckDB would let
        the commit succeed and save nothing."""
        with self._write_lock, self.read() as session:
            yield session

    def checkpoint(self) -> None:
        """Fold the write-ahead log into the file, unless a reader is in the way."""
        with self._write_lock, self._cursor() as cursor:
            try:
                cursor.execute("CHECKPOINT")
            except duckdb.TransactionException:
                return

    def rest(self) -> bool:
        """Give memory back, if the vault was used but has not been since the last call."""
        with self._use:
            seen, self._uses_seen = self._uses_seen, self._uses
            if self._cursors or self._is_closed or self._uses != seen or seen == self._uses_shed:
                return False
            with self._cursor() as cursor:  # no other can begin, since the lock is held
                memory_limit.shed(Session(cursor))
            self._uses_seen = self._uses_shed = self._uses
            return True

    def copy_to(self, path: Path) -> None:
        """Write a compact copy of the vault as it is at one moment, while others go on writing.
        The file alone would lack what is still in the write-ahead log."""
        with self._copy_lock, self._cursor() as cursor:
            quoted = str(path).replace("'", "''")
            version = _CONFIG["storage_compatibility_version"]
            cursor.execute(f"ATTACH '{quoted}' AS duplicate (STORAGE_VERSION '{version}')")
            try:
                cursor.execute(f"COPY FROM DATABASE {Path(DATABASE_FILE).stem} TO duplicate")
                cursor.execute("CHECKPOINT duplicate")  # detaching would hide a failure
            finally:
                with suppress(duckdb.Error):
                    cursor.execute("DETACH duplicate")

    def close(self) -> None:
        """Let what is under way finish, and refuse anything further."""
        with self._write_lock, self._use:
            self._is_closed = True
            self._use.wait_for(lambda: not self._cursors, _CLOSING_SECONDS)
            self._connection.close()

    @contextmanager
    def _cursor(self) -> Iterator[duckdb.DuckDBPyConnection]:
        # The connection refuses a second thread instead of making it wait.
        with self._use, explaining():
            if self._is_closed:
                raise VaultError("The vault has been closed.")
            cursor = self._connection.cursor()
            self._cursors += 1
            self._uses += 1
        try:
            with explaining(), cursor:
                yield cursor
        except VaultError:
            self._notice_if_broken()
            raise
        finally:
            with self._use:
                self._cursors -= 1
                self._use.notify_all()

    def _notice_if_broken(self) -> None:
        with self._use:
            try:
                self._connection.execute("SELECT 1")
            except duckdb.FatalException:
                self.broken.set()
            except duckdb.ConnectionException:  # closed meanwhile
                return


def _create(path: Path) -> None:
    """Under another name, or a kill or a full disk would leave half a header."""
    partial = path.with_name("engine.new")
    partial.unlink(missing_ok=True)
    duckdb.connect(partial, config=_CONFIG).close()
    partial.replace(path)


def _supported_version(path: Path, supported: int) -> int:
    """Look read-only first, since opening for writing would rewrite the file."""
    with duckdb.connect(path, read_only=True, config=_CONFIG) as connection:
        session = Session(connection)
        try:
            version = stored_version(session)
        except duckdb.CatalogException:
            if session.value("SELECT count(*) FROM duckdb_tables()"):
                raise
            version = 0
    if version > supported:
        raise UnreadableVaultError(
            f"The vault {path.parent} has format {version}, but this release reads up to "
            f"{supported}; update A-MEM Desktop to open it."
        )
    return version
