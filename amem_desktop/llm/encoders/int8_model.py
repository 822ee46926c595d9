"""The app's own models on a CPU: ONNX Runtime, with 8-bit weights and no PyTorch."""

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from amem_desktop.arrays import Vectors
from amem_desktop.llm.encoders.vocabularies import vocabulary_in
from amem_desktop.system.files import replacing
from amem_desktop.system.folders import cache_folder
from amem_desktop.system.onnx_runtime import on_every_core, open_graph

_GRAPH_VERSION = 1  # raise it with any change to int8_graph.py
_WEIGHTS = "model.safetensors"
_USUAL_CHARACTERS_A_TOKEN = 6  # at most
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
        self._weights = folder / _WEIGHTS
        self._tables = _find_tables(self._weights)
        self._session = open_graph(_graph_file(self._weights, config))
        self._vocabulary = vocabulary_in(folder)

    def token_offsets(self, text: str) -> list[tuple[int, int]]:
        return self._vocabulary.offsets(text)

    def outputs(self, texts: Sequence[str], query: str | None = None) -> Vectors:
        # Mapped for this call alone, or the rows that were read would add up in memory.
        words, positions, types = (
            np.memmap(self._weights, np.float32, "r", *table) for table in self._tables
        )
        asked = [] if query is None else [self._first_ids(query)]

        def run(text: str) -> Vectors:
            parts = self._fitted([*asked, self._first_ids(text)])
            tokens = words[np.concatenate(parts)]
            tokens += positions[self._first_position :][: len(tokens)]
            tokens[: len(parts[0])] += types[0]
            tokens[len(parts[0]) :] += types[-1]
            return self._session.run(None, {"tokens": tokens[None]})[0].ravel()

        return np.stack(on_every_core(run, texts))

    def _first_ids(self, text: str) -> list[int]:
        """At least as many as the model reads. Tokenizing all of a long text would be a tenth of
        the work."""
        stop = text.find(" ", _USUAL_CHARACTERS_A_TOKEN * self.most_tokens)
        if stop > 0 and len(ids := self._vocabulary.ids(text[:stop])) >= self.most_tokens:
            return ids
        return self._vocabulary.ids(text)

    def _fitted(self, parts: list[list[int]]) -> list[list[int]]:
        """The shorter of a pair keeps up to half the room."""
        room = self.most_tokens - sum(map(len, self._vocabulary.marked([[]] * len(parts))))
        *shorter, longest = sorted(range(len(parts)), key=lambda index: len(parts[index]))
        for index in shorter:
            parts[index] = parts[index][: room // 2]
            room -= len(parts[index])
        parts[longest] = parts[longest][:room]
        return self._vocabulary.marked(parts)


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
