"""Where a vault's engine can be reached, and who may reach it."""

import errno
import secrets
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from amem_desktop.system.files import replacing

LOCK_FILE = "engine.lock"
LOG_FILE = "engine.log"
_ENDPOINT_FILE = "engine.json"
_LONGEST_SOCKET_FOLDER = 70  # a socket's whole path must fit in about 100 bytes


@dataclass(frozen=True)
class Endpoint:
    """The file that holds this is readable by its owner alone, and clients must prove the key."""

    address: str
    key: str
    pid: int
    protocol: str
    # A copied vault has a copy of this file, which must not lead to the original's engine..
    vault: str

    def publish(self, vault: Path) -> None:
        with replacing(vault / _ENDPOINT_FILE) as file:
            file.write(msgspec.json.encode(self))


def folder_identity(vault: Path) -> str:
    status = vault.stat()
    return f"{status.st_dev}:{status.st_ino}"


def find(vault: Path) -> Endpoint | None:
    try:
        endpoint = msgspec.json.decode((vault / _ENDPOINT_FILE).read_bytes(), type=Endpoint)
        return endpoint if endpoint.vault == folder_identity(vault) else None
    except (OSError, msgspec.DecodeError):
        return None


def why_unusable(vault: Path, error: OSError) -> str:
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return f"{vault} is read-only; allow writing to it, or choose or copy it elsewhere."
    return f"{vault} cannot be used as a vault ({error.strerror})."


def withdraw(vault: Path) -> None:
    with suppress(OSError):  # Windows refuses while a client reads it, and a stale one is harmless
        (vault / _ENDPOINT_FILE).unlink()


def private_folder() -> tempfile.TemporaryDirectory[str]:
    """For the socket. It is outside the vault, whose path may be too long for one."""
    tempfile.tempdir = None  # look again, since the last one may have been deleted
    too_long = sys.platform != "win32" and len(tempfile.gettempdirb()) > _LONGEST_SOCKET_FOLDER
    return tempfile.TemporaryDirectory(prefix="amem-", dir="/tmp" if too_long else None)


def new_address(folder: str) -> str:
    if sys.platform == "win32":
        return rf"\\.\pipe\amem-{secrets.token_hex(12)}"
    return str(Path(folder, "engine"))
