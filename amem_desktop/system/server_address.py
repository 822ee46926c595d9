"""Reading a model server's address, and telling whether it is on this computer."""

import ipaddress
import re
from urllib.parse import urlsplit

from amem_desktop.errors import InvalidRequestError

_HOST_NAME = re.compile(r"[\w.:%-]*")


def server_url(host: str) -> str:
    """Read an address as Ollama reads OLLAMA_HOST."""
    host = host.strip()
    if "@" in host or "?" in host:  # before any message repeats it
        raise InvalidRequestError("An address cannot hold a key; put it in AMEM_API_KEY.")
    try:
        parts = urlsplit(host if "://" in host else f"http://{host}")
        port = parts.port or (None if "://" in host else 11434)
    except ValueError as error:
        raise _not_an_address(host) from error
    if parts.scheme not in ("http", "https"):
        raise InvalidRequestError(f"“{host}” is not an http or https address.")
    name = parts.hostname or ""
    if not _HOST_NAME.fullmatch(name) or not host.isprintable():
        raise _not_an_address(host)
    if name in ("", "0.0.0.0", "::"):  # what a server binds to, not where it is reached
        name = "127.0.0.1"
    authority = (f"[{name}]" if ":" in name else name) + (f":{port}" if port else "")
    return f"{parts.scheme}://{authority}{parts.path.rstrip('/')}"


def is_on_this_computer(url: str) -> bool:
    name = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def speaks_openai(host: str) -> bool:
    return host.strip().rstrip("/").endswith("/v1")


def _not_an_address(host: str) -> InvalidRequestError:
    return InvalidRequestError(f"“{host}” is not a server address, such as 127.0.0.1:11434.")
