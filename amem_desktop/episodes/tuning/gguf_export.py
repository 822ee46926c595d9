"""A merged SmolLM2 as one GGUF file, the only form that every release of Ollama imports."""

import json
from pathlib import Path
from typing import Any

import gguf
import numpy as np

from amem_desktop.errors import InvalidRequestError

_QUANTISATION = gguf.GGMLQuantizationType.Q8_0
_VOCABULARY = 49152


def require_convertible(config: Any, tokenizer: Any) -> None:
    """The tokenizer's rules and the chat template are those of this one family."""
    is_smollm = config.model_type == "llama" and len(tokenizer) == config.vocab_size == _VOCABULARY
    if not (is_smollm and "<|im_start|>" in tokenizer.get_vocab()):
        raise InvalidRequestError(
            "Only SmolLM2 models can be tuned here; for another, train on the steps that "
            "“amem episodes export --training” writes."
        )


def write_gguf(model: Any, tokenizer: Any, path: Path) -> None:
    config, writer = model.config, gguf.GGUFWriter(path, "llama")
    _describe(writer, config)
    _add_vocabulary(writer, tokenizer)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    heads = {"q_proj": config.num_attention_heads, "k_proj": config.num_key_value_heads}
    for name, parameter in model.named_parameters():  # tied weights come once
        weights = parameter.detach().float().numpy()
        if count := heads.get(name.split(".")[-2]):  # llama.cpp rotates adjacent pairs
            halves = weights.reshape(count, 2, -1, weights.shape[1])
            weights = halves.swapaxes(1, 2).reshape(weights.shape)
        stored = names.get_name(name, try_suffixes=(".weight",)) or name
        if weights.ndim == 1:
            writer.add_tensor(stored, weights)
        else:
            packed = gguf.quantize(np.ascontiguousarray(weights), _QUANTISATION)
            writer.add_tensor(stored, packed, raw_dtype=_QUANTISATION)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _describe(writer: gguf.GGUFWriter, config: Any) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config.vocab_size)
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_rope_dimension_count(config.hidden_size // config.num_attention_heads)
    writer.add_rope_freq_base(float(config.rope_parameters["rope_theta"]))


def _add_vocabulary(writer: gguf.GGUFWriter, tokenizer: Any) -> None:
    ids, kinds = tokenizer.get_vocab(), gguf.TokenType
    tokens, special = sorted(ids, key=ids.get), tokenizer.get_added_vocab()
    merges = json.loads(tokenizer.backend_tokenizer.to_str())["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if each in special else kinds.NORMAL for each in tokens])
    writer.add_token_merges([each if isinstance(each, str) else " ".join(each) for each in merges])
    writer.add_bos_token_id(ids["<|im_start|>"])
    writer.add_eos_token_id(ids["<|im_end|>"])
    writer.add_add_bos_token(False)
