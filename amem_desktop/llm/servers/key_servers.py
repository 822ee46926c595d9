"""Which servers an API key may be sent to.

The list is kept for the user and outside every vault, so that no vault's settings can change it.
It is filed under a slow hash of the key, and the key itself is never stored.
"""

import hashlib
import os
from functools import lru_cache
from pathlib import Path

from amem_desktop.errors import ModelUnavailableError
from amem_desktop.system.files import replacing
from amem_desktop.system.folders import config_folder
from amem_desktop.system.server_address import server_url
from amem_desktop.vault.settings import ModelServer


def servers_for(chosen: ModelServer) -> list[str]:
    """A new key belongs to the server that was in force when it was given."""
    if not (key := chosen.api_key):
        return []
    if chosen.speaks_openai and chosen.predates_key and not os.path.lexists(_file(key)):
        set_allowed(key, server_url(chosen.host), True)
    return _allowed(key)


def set_allowed(key: str, url: str, is_allowed: bool) -> None:
    others = [each for each in _allowed(key) if each != url]
    path = _file(key)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ModelUnavailableError(
            f"The server of AMEM_API_KEY cannot be noted in {path.parent} ({error.strerror})."
        ) from error
    with replacing(path) as file:
        file.write("\n".join(others + [url] * is_allowed).encode())


def _allowed(key: str) -> list[str]:
    try:
        return _file(key).read_text("utf-8").splitlines()
    except (OSError, ValueError):
        return []


def _file(key: str) -> Path:
    return config_folder() / "key-servers" / _digest(key)


@lru_cache(maxsize=8)
def _digest(key: str) -> str:
    return hashlib.pbkdf2_hmac("sha256", key.encode(), b"amem-desktop key", 200_000).hex()
