"""Writes a BERT as an ONNX graph with 8-bit weights, from its publisher's own weights.

The graph takes one text, already looked up in the embedding tables. Those are most of a
multilingual model, and can stay on the disk.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from amem_desktop.arrays import Vectors

_FUSED = "com.microsoft"
# Without VNNI, x86 adds two products in 16 bits, which a weight's eighth bit would overflow.
_LARGEST_WEIGHT = 63
# A classifier's dense layer before its tanh, and the one after: of BERT, and of RoBERTa.
_HEADS = {"classifier": "pooler.dense", "classifier.out_proj": "classifier.dense"}


def int8_graph(weights: Mapping[str, Vectors], config: Mapping[str, Any]) -> bytes:
    """It gives a classifier's logit, and for any other model the mean of the tokens."""
    graph = _Graph(weights, config)
    head = next((name for name in _HEADS if f"{name}.weight" in weights), None)
    hidden, layers = graph.normalised("tokens", "embeddings.LayerNorm"), config["num_hidden_layers"]
    for layer in range(layers):
        is_last = layer == layers - 1
        hidden = graph.layer(hidden, f"encoder.layer.{layer}", first_only=bool(head) and is_last)
    if head:
        return graph.ending_in(
            graph.exact(graph.add("Tanh", graph.exact(hidden, _HEADS[head])), head)
        )
    return graph.ending_in(graph.add("ReduceMean", hidden, axes=[1]))


class _Graph:
    def __init__(self, weights: Mapping[str, Vectors], config: Mapping[str, Any]) -> None:
        self._weights, self._config = weights, config
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"node {len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def layer(self, hidden: str, name: str, *, first_only: bool) -> str:
        parts = [
            self._dense(hidden, f"{name}.attention.self.{e}") for e in ("query", "key", "value")
        ]
        heads = self._config["num_attention_heads"]
        attended = self.add("MultiHeadAttention", *parts, num_heads=heads, domain=_FUSED)
        if first_only:
            first = np.array([0])
            attended, hidden = (self.add("Gather", e, first, axis=1) for e in (attended, hidden))
        hidden = self._output(attended, hidden, f"{name}.attention.output")
        wide = self.add("Gelu", self._dense(hidden, f"{name}.intermediate.dense"), domain=_FUSED)
        return self._output(wide, hidden, f"{name}.output")

    def normalised(self, hidden: str, name: str) -> str:
        epsilon = self._config["layer_norm_eps"]
        return self.add("LayerNormalization", hidden, *self._of(name), epsilon=epsilon)

    def exact(self, hidden: str, name: str) -> str:
        weight, bias = self._of(name)
        return self.add("Add", self.add("MatMul", hidden, weight.T), bias)

    def ending_in(self, output: str) -> bytes:
        shape = (1, "length", self._config["hidden_size"])
        inputs = [helper.make_tensor_value_info("tokens", TensorProto.FLOAT, shape)]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()

    def _output(self, inner: str, hidden: str, name: str) -> str:
        summed = self.add("Add", self._dense(inner, f"{name}.dense"), hidden)
        return self.normalised(summed, f"{name}.LayerNorm")

    def _dense(self, hidden: str, name: str) -> str:
        weight, bias = self._of(name)
        scales = np.maximum(np.abs(weight).max(axis=1), 1e-12) / _LARGEST_WEIGHT
        rounded = np.rint(weight.T / scales).astype(np.int8)
        return self.add("DynamicQuantizeMatMul", hidden, rounded, scales, "", bias, domain=_FUSED)

    def _of(self, name: str) -> tuple[Vectors, Vectors]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]

    def _constant(self, values: np.ndarray) -> str:
        name = f"constant {len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name
