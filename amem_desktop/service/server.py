"""The engine process: it owns one vault and serves every client of it.

Run as `python -m amem_desktop.service.server VAULT`. It prints one line, "ready", "taken" or
why it could not start, and logs everything else to the vault.
"""

import gc
import logging
import os
import secrets
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Connection, answer_challenge, deliver_challenge
from pathlib import Path
from typing import TYPE_CHECKING

import filelock

from amem_desktop.errors import AmemError
from amem_desktop.service import endpoint
from amem_desktop.service.launch import READY, TAKEN
from amem_desktop.service.listening import Listening

if TYPE_CHECKING:
    from amem_desktop.engine.engine import Engine
    from amem_desktop.service.peer import Peer

# Long enough for the next command to find the embedder still loaded.
_IDLE_SECONDS = 30.0
_PAUSE_SECONDS, _TIDY_SECONDS = 2.0, 3600.0
_log = logging.getLogger(__name__)


class Server:
    def __init__(self, engine: "Engine", key: str) -> None:
        self._engine = engine
        self._key = key.encode()
        self._changed = threading.Condition()
        self._peers: set[Peer] = set()
        self._stopping = False

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify_all()

    def wait_until_done(self) -> None:
        """Return once told to stop, or left without a client for a while."""
        with self._changed:
            while not self._stopping:
                if not self._changed.wait(None if self._peers else _IDLE_SECONDS):
                    self._stopping = not self._peers
            peers = list(self._peers)
        for peer in peers:
            peer.dismiss()

    def run_maintenance(self) -> None:
        """It makes backups too, since an agent may stay connected for weeks."""
        tidied = time.monotonic()
        while not self._engine.wait_until_broken(_PAUSE_SECONDS):
            with suppress(AmemError):  # whoever uses the vault next is told
                self._engine.rest()
            if time.monotonic() - tidied > _TIDY_SECONDS:
                self._tidy_up()
                tidied = time.monotonic()
        time.sleep(1)  # let the call that hit the failure report it
        self.stop()  # the clients start another, which opens the vault afresh

    def _tidy_up(self) -> None:
        try:
            self._engine.tidy_up()
        except AmemError as error:
            _log.warning("No backup was made. %s", error)

    def serve(self, connection: Connection) -> None:
        from amem_desktop.service.peer import Peer

        peer = Peer(connection, self._engine)
        with self._changed:  # admitted before the handshake, so no client meets a closing engine
            if self._stopping:
                connection.close()
                return
            self._peers.add(peer)
        try:
            deliver_challenge(connection, self._key)
            answer_challenge(connection, self._key)
            if peer.serve():
                self.stop()
            elif len(self._peers) == 1 and not self._stopping:
                self._tidy_up()
        except (AuthenticationError, EOFError, OSError):
            connection.close()
        finally:
            with self._changed:
                self._peers.remove(peer)
                self._changed.notify_all()


def _run(vault: Path) -> None:
    gc.disable()  # importing makes many objects and no garbage
    from amem_desktop.engine.engine import Engine

    gc.freeze()
    gc.enable()
    engine = Engine(vault)
    key = secrets.token_hex(32)
    server = Server(engine, key)
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=server.stop).start())
    listening = Listening(vault, key, server.serve)
    threading.Thread(target=server.run_maintenance, daemon=True).start()
    _report(READY)
    server.wait_until_done()
    listening.close()
    engine.close()


def _report(line: str) -> None:
    """Answer the client that started this process; later output goes to the log."""
    os.write(sys.stdout.fileno(), f"{line}\n".encode(errors="replace"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())


def main(vault: Path) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(name)s: %(message)s")
    for quiet in ("HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_PROGRESS_BARS"):
        os.environ.setdefault(quiet, "1")
    sys.setswitchinterval(0.0005)  # so that a short call does not queue behind background work
    # Each client sends its own, and a malformed one would make `import ollama` fail.
    os.environ.pop("OLLAMA_HOST", None)
    os.environ.pop("AMEM_API_KEY", None)  # child processes have no use for it
    try:
        with filelock.FileLock(vault / endpoint.LOCK_FILE, timeout=0):
            _run(vault)
            # Still with the lock, since a long backup may have kept the database from closing.
            os._exit(0)
    except filelock.Timeout:
        _report(TAKEN)
    except AmemError as error:
        _report(str(error))
    except OSError as error:
        _report(endpoint.why_unusable(vault, error))
    os._exit(0)  # a thread that is still importing a model library would hold up a normal exit


if __name__ == "__main__":
    main(Path(sys.argv[1]))
