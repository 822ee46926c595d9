"""Loading a published model: from the disk if it is there, so that it works offline."""

import hashlib
import importlib
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from amem_desktop.errors import MissingExtraError
from amem_desktop.system.folders import cache_folder
from amem_desktop.text.strings import one_line

_one_download = threading.Lock()


def load_pretrained(load: Callable[..., Any], name: str, *, download: bool) -> Any:
    model = load(name, local_files_only=True) if Path(name).is_dir() else load_cached(load, name)
    if model is None and not download:
        raise FileNotFoundError("it has not been downloaded")
    return model or _downloaded(load, name)


def why_not_loaded(purpose: str, name: str, error: Exception) -> str:
    if isinstance(error, MissingExtraError):
        return str(error)
    return (
        f"The {purpose} model {name} could not be loaded; it needs a network connection until "
        f"it has been downloaded whole ({one_line(str(error), 160)})."
    )


def is_on_disk(name: str) -> bool:
    return Path(name).is_dir() or _cached_folder(name) is not None


def load_cached(load: Callable[..., Any], name: str) -> Any:
    """None if it is not on the disk. It is loaded by its folder, because loading by name asks
    the hub for optional files even when told not to."""
    with suppress(OSError, ValueError):
        if folder := _cached_folder(name):
            return load(str(folder), local_files_only=True)
    return None


def _cached_folder(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    if _unfinished_mark(name).exists():
        return None
    with suppress(OSError, ValueError):
        for file in ("modules.json", "config.json"):
            found = try_to_load_from_cache(_repository(name), file, cache_dir=_models_folder())
            if isinstance(found, str):
                return Path(found).parent
    return None


def _downloaded(load: Callable[..., Any], name: str) -> Any:
    from huggingface_hub import close_session

    with _one_download:
        close_session()  # a client may have brought a proxy since the last attempt
        _require_hub(name)
        unfinished = _unfinished_mark(name)
        unfinished.parent.mkdir(parents=True, exist_ok=True)
        unfinished.touch()
        model = load(name, cache_folder=_models_folder())
        unfinished.unlink(missing_ok=True)
    return model


def _unfinished_mark(name: str) -> Path:
    """The file that marks a download as incomplete. A partial model can load without an error, but
    with a default tokenizer or the wrong pooling."""
    return cache_folder() / "unfinished-downloads" / hashlib.sha256(name.encode()).hexdigest()


def _models_folder() -> str:
    from huggingface_hub import constants

    # It reads HF_HOME and the like once, and a later client of the engine may have brought them.
    importlib.reload(constants)
    return os.environ.get("SENTENCE_TRANSFORMERS_HOME") or constants.HF_HUB_CACHE


def _repository(name: str) -> str:
    return name if "/" in name else f"sentence-transformers/{name}"


def _require_hub(name: str) -> None:
    """Without a connection the loader would make do with whichever files it has."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    get_hf_file_metadata(hf_hub_url(_repository(name), "config.json"))
