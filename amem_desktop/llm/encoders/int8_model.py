"""The app's own models on a CPU: ONNX Runtime, with 8-bit weights and no PyTorch."""

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Encoding, Tokenizer

from amem_desktop.arrays import Vectors
from amem_desktop.system.files import replacing
from amem_desktop.system.folders import cache_folder
from amem_desktop.system.onnx_runtime import on_every_core, open_graph

_GRAPH_VERSION = 1  # raise it with any change to int8_graph.py
_WEIGHTS = "model.safetensors"
_TABLES = "word", "position", "token_type"


class Int8Model:
    """Each text runs alone. Activations are rounded on one scale for all that runs together, so in
    a batch a text's result would depend on the others."""

    def __init__(self, folder: Path, most_tokens: int) -> None:
        self.most_tokens = most_tokens
        config = json.loads((folder / "config.json").read_bytes())
        self._first_position = (
            config["pad_token_id"] + 1 if "roberta" in config["model_type"] else 0
        )
        self._has_types = config["type_vocab_size"] > 1
        self._weights = folder / _WEIGHTS
        self._tables = _find_tables(self._weights)
        self._session = open_graph(_graph_file(self._weights, config))
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()

    def token_offsets(self, text: str) -> list[tuple[int, int]]:
        return self._tokens(text).offsets

    def outputs(self, texts: Sequence[str], query: str | None = None) -> Vectors:
        # Mapped for this call alone, or the rows that were read would add up in memory.
        words, positions, types = (
            np.memmap(self._weights, np.float32, "r", *table) for table in self._tables
        )

        def run(text: str) -> Vectors:
            given = self._input(text, query)
            tokens = words[given.ids] + positions[self._first_position :][: len(given)]
            tokens += types[given.type_ids if self._has_types else 0]
            return self._session.run(None, {"tokens": tokens[None]})[0].ravel()

        return np.stack(on_every_core(run, texts))

    def _input(self, text: str, query: str | None) -> Encoding:
        room = self.most_tokens - self._tokenizer.num_special_tokens_to_add(query is not None)
        parts = [self._tokens(part) for part in (query, text) if part is not None]
        for part in sorted(parts, key=len)[:-1]:
            part.truncate(room // 2)
            room -= len(part)
        sorted(parts, key=len)[-1].truncate(room)
        return self._tokenizer.post_process(parts[0], parts[1] if query is not None else None)

    def _tokens(self, text: str) -> Encoding:
        return self._tokenizer.encode(text, add_special_tokens=False)


def _graph_file(weights: Path, config: dict[str, object]) -> Path:
    """The folder of a downloaded model is named after its revision."""
    key = hashlib.sha256(f"{_GRAPH_VERSION} {weights.parent.name}".encode()).hexdigest()[:24]
    if not (path := cache_folder() / "int8" / f"{key}.onnx").exists():
        from safetensors import safe_open

        from amem_desktop.llm.encoders.int8_graph import int8_graph

        with safe_open(weights, "numpy") as stored:
            names = (name for name in stored.offset_keys() if "_embeddings" not in name)
            tensors = {_plain(name): stored.get_tensor(name) for name in names}
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(int8_graph(tensors, config))
            file.flush()
            os.fsync(file.fileno())
    return path


def _find_tables(weights: Path) -> list[tuple[int, tuple[int, ...]]]:
    """Each one's offset and shape. The library of the format would read a table whole."""
    with weights.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        start, entries = file.tell(), {_plain(name): entry for name, entry in header.items()}
    tables = (entries[f"embeddings.{name}_embeddings.weight"] for name in _TABLES)
    return [(start + table["data_offsets"][0], tuple(table["shape"])) for table in tables]


def _plain(name: str) -> str:
    return name.removeprefix("bert.").removeprefix("roberta.")
