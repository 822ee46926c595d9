"""Loading a sentence-transformers model: from the disk if it is there, so that it works offline."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from amem_desktop.domain.folders import cache_folder
from amem_desktop.domain.text import one_line


def load_pretrained(kind: Callable[..., Any], name: str, *, download: bool) -> Any:
    import torch

    model = None
    # Half a download can load without complaint, with a made-up tokenizer or the wrong pooling.
    unfinished = cache_folder() / "unfinished-downloads" / hashlib.sha256(name.encode()).hexdigest()
    if not unfinished.exists():
        with suppress(OSError, ValueError):
            model = kind(name, local_files_only=True)
    if model is None:
        if not download:
            raise FileNotFoundError("it has not been downloaded")
        if not Path(name).exists():
            _require_hub(name)
            unfinished.parent.mkdir(parents=True, exist_ok=True)
            unfinished.touch()
        model = kind(name)
        unfinished.unlink(missing_ok=True)
    # Over twice as fast where the CPU has the instructions, and slower where it has not.
    has_bfloat16 = getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)()
    return model.to(torch.bfloat16) if model.device.type == "cpu" and has_bfloat16 else model


def why_not_loaded(purpose: str, name: str, error: Exception) -> str:
    return (
        f"The {purpose} model {name} could not be loaded; it needs a network connection until "
        f"it has been downloaded whole ({one_line(str(error), 160)})."
    )


def _require_hub(name: str) -> None:
    """Without a connection the loader would make do with whichever files it has."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    repository = name if "/" in name else f"sentence-transformers/{name}"
    get_hf_file_metadata(hf_hub_url(repository, "config.json"))
