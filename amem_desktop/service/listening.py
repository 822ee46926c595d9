"""The engine's socket and the file with its address. Both are recreated if they are deleted."""

import logging
import os
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, Listener
from pathlib import Path

from amem_desktop.errors import AmemError
from amem_desktop.service import endpoint, wire

_CHECK_SECONDS = 1.0
_log = logging.getLogger(__name__)


class Listening:
    def __init__(self, vault: Path, key: str, serve: Callable[[Connection], None]) -> None:
        self._vault, self._key, self._serve = vault, key, serve
        self._identity = endpoint.folder_identity(vault)
        self._socket = ExitStack()
        self._closed = threading.Event()
        self._endpoint = self._listen()
        self._endpoint.publish(vault)
        self._watcher = threading.Thread(target=self._watch, name="socket watcher", daemon=True)
        self._watcher.start()

    def close(self) -> None:
        self._closed.set()
        self._watcher.join()
        if endpoint.find(self._vault) == self._endpoint:
            endpoint.withdraw(self._vault)
        self._close_socket()

    def _listen(self) -> endpoint.Endpoint:
        address = endpoint.new_address(self._socket.enter_context(endpoint.private_folder()))
        listener = self._socket.enter_context(Listener(address))
        threading.Thread(target=self._accept_all, args=(listener,), daemon=True).start()
        return endpoint.Endpoint(address, self._key, os.getpid(), wire.PROTOCOL, self._identity)

    def _accept_all(self, listener: Listener) -> None:
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=(listener.accept(),), daemon=True).start()

    def _close_socket(self) -> None:
        with suppress(OSError):  # its file may be gone already
            self._socket.close()

    def _watch(self) -> None:
        """A cleaner of temporary files would otherwise leave the vault locked and unreachable."""
        while not self._closed.wait(_CHECK_SECONDS):
            try:
                self._restore()
            except (OSError, AmemError) as error:
                _log.debug("The engine cannot be reached for now. %s", error)

    def _restore(self) -> None:
        if endpoint.folder_identity(self._vault) != self._identity:
            return  # another vault has taken this one's path
        if sys.platform != "win32" and not Path(self._endpoint.address).exists():
            self._close_socket()
            self._endpoint = self._listen()
        if endpoint.find(self._vault) != self._endpoint:
            self._endpoint.publish(self._vault)
