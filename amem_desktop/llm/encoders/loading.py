"""Chooses how a model runs."""

import shutil
from collections.abc import Sequence
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol

from amem_desktop.arrays import Vectors
from amem_desktop.llm.pretrained import load_pretrained
from amem_desktop.system.extras import require_extra
from amem_desktop.vault import settings

_PAIR_TOKENS = 320
# With the tokens that each reads at most.
_OWN_MODELS = {
    settings.ENGLISH_EMBEDDER: 256,
    settings.MULTILINGUAL_EMBEDDER: 128,
    settings.ENGLISH_JUDGE: _PAIR_TOKENS,
    settings.MULTILINGUAL_JUDGE: _PAIR_TOKENS,
}
_FILES = "*.json", "vocab.txt", "*.model", "model.safetensors"  # they serve both ways


class Encoder(Protocol):
    """Threads may share it."""

    most_tokens: int

    def token_offsets(self, text: str) -> list[tuple[int, int]]: ...

    def outputs(self, texts: Sequence[str], query: str | None = None) -> Vectors:
        """A row for each text: its vector, or with a query the pair's logit."""


def load_encoder(name: str, *, of_pairs: bool, download: bool) -> Encoder:
    if name in _OWN_MODELS and not _has_gpu():
        return load_pretrained(partial(_int8_model, _OWN_MODELS[name]), name, download=download)
    require_extra("torch", f"The model {name}", "sentence_transformers")
    from amem_desktop.llm.encoders.torch_model import TorchModel

    load = partial(TorchModel, pair_tokens=_PAIR_TOKENS if of_pairs else None)
    return load_pretrained(load, name, download=download)


def _int8_model(most_tokens: int, source: str, **how: Any) -> Encoder:
    from amem_desktop.llm.encoders.int8_model import Int8Model

    if cache_folder := how.get("cache_folder"):
        from huggingface_hub import snapshot_download

        source = snapshot_download(source, cache_dir=cache_folder, allow_patterns=list(_FILES))
    return Int8Model(Path(source), most_tokens)


@cache
def _has_gpu() -> bool:
    """Without NVIDIA's or AMD's driver, PyTorch is not even imported."""
    has_driver = any(map(shutil.which, ("nvidia-smi", "rocm-smi")))
    if not (has_driver and find_spec("sentence_transformers")):
        return False
    import torch

    return torch.cuda.is_available()
