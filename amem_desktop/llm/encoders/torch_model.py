"""Any model of sentence-transformers, and the app's own on a GPU."""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from sentence_transformers import CrossEncoder, SentenceTransformer

from amem_desktop.arrays import Vectors


class TorchModel:
    def __init__(self, source: str, pair_tokens: int | None, **how: Any) -> None:
        """With `pair_tokens` it is a cross-encoder."""
        # Two threads on Apple's GPU abort the process, and the engine has many. Elsewhere the
        # library chooses.
        how["device"] = "cpu" if torch.backends.mps.is_available() else None
        if pair_tokens:
            self._model = CrossEncoder(source, max_length=pair_tokens, **how)
        else:
            self._model = SentenceTransformer(source, **how)
        self.most_tokens: int = pair_tokens or self._model.max_seq_length
        # Over twice as fast where the CPU has the instructions, and slower where it has not.
        has_bfloat16 = getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)()
        if self._model.device.type == "cpu" and has_bfloat16:
            self._model.to(torch.bfloat16)
        self._lock = threading.Lock()  # its tokenizer cannot be shared between threads

    def token_offsets(self, text: str) -> list[tuple[int, int]]:
        with self._lock:
            encoded = self._model.tokenizer(
                text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
            )
        return list(encoded["offset_mapping"])

    def outputs(self, texts: Sequence[str], query: str | None = None) -> Vectors:
        how = {"convert_to_tensor": True, "show_progress_bar": False}
        with self._lock:
            if query is None:
                raw = self._model.encode(list(texts), **how)
            else:
                pairs = [(query, text) for text in texts]
                raw = self._model.predict(pairs, activation_fn=torch.nn.Identity(), **how)
        return np.asarray(raw.float().cpu().numpy(), np.float32).reshape(len(texts), -1)
