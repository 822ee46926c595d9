"""The environment variables that clients share with the engine.

MCP clients start a program with almost none, and the engine may have inherited theirs.
"""

import os
import time
from collections.abc import Mapping

_PROXIES = "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"
_SHARED = (
    *("AMEM_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "SENTENCE_TRANSFORMERS_HOME"),
    *("HF_HOME", "HF_HUB_CACHE", "HF_ENDPOINT", "HF_HUB_OFFLINE", "HF_TOKEN"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "TZ", *_PROXIES, *map(str.lower, _PROXIES)),
)


def shared_variables() -> dict[str, str]:
    return {
        name: value for name, value in os.environ.items() if name in _SHARED and value.isprintable()
    }


def variables_without_secrets() -> dict[str, str]:
    """A proxy's address may hold a password."""
    shared = shared_variables().items()
    return {
        name: value
        for name, value in shared
        if name != "HF_TOKEN" and not (name.upper() in _PROXIES and "@" in value)
    }


def adopt(variables: Mapping[str, str]) -> None:
    """Take over a client's variables. Those that it lacks keep their values."""
    os.environ.update({k: v for k, v in variables.items() if k in _SHARED and os.getenv(k) != v})
    if hasattr(time, "tzset"):
        time.tzset()
