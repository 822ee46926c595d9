"""Loading a sentence-transformers model: from the disk if it is there, so that it works offline."""

from collections.abc import Callable
from typing import Any

from amem_desktop.domain.text import one_line


def load_pretrained(kind: Callable[..., Any], name: str, *, download: bool) -> Any:
    import torch

    try:
        model = kind(name, local_files_only=True)
    except (OSError, ValueError):
        if not download:
            raise
        model = kind(name)
    # Over twice as fast where the CPU has the instructions, and slower where it has not.
    has_bfloat16 = getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)()
    return model.to(torch.bfloat16) if model.device.type == "cpu" and has_bfloat16 else model


def why_not_loaded(purpose: str, name: str, error: Exception) -> str:
    return (
        f"The {purpose} model {name} could not be loaded; its first use needs a network "
        f"connection ({one_line(str(error), 160)})."
    )
