"""Trains LoRA, merges it and writes GGUF, in a child process."""

import math
import random
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from amem_desktop.episodes.games import Tuned, Tuning
from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.child_process import run_in_child
from amem_desktop.jobs.task import Task
from amem_desktop.llm.pretrained import load_cached, why_not_loaded

Chat: TypeAlias = list[dict[str, str]]

_MOST_STEPS_A_BATCH, _FEWEST_UPDATES = 8, 50


def train(
    tuning: Tuning, chats: list[Chat], held_out: list[Chat], output: Path, task: Task
) -> Tuned:
    return run_in_child("trains the model", partial(_train, tuning, chats, held_out, output), task)


def _train(
    tuning: Tuning, chats: list[Chat], held_out_chats: list[Chat], output: Path, task: Task
) -> Tuned:
    task.report("Loading the model")
    import peft
    import torch

    from amem_desktop.episodes.tuning.gguf_export import require_convertible, write_gguf

    torch.manual_seed(0)
    accelerator = torch.accelerator.current_accelerator(check_available=True)
    device = accelerator.type if accelerator else "cpu"
    model, tokenizer = _load(tuning.base)
    require_convertible(model.config, tokenizer)
    rank = tuning.rank
    lora = peft.LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear")
    model = peft.get_peft_model(model.to(device), lora)
    examples = [_encode(tokenizer, chat) for chat in chats]
    held_out = [_encode(tokenizer, chat) for chat in held_out_chats]

    def held_out_loss() -> float:
        model.eval()
        losses: list[float] = []
        for example in held_out:
            task.report("Measuring", done=len(losses), total=len(held_out))
            with torch.no_grad():
                losses.append(_loss(model, *example).item() * example[1])
        return float(sum(losses) / sum(length for _, length in held_out))

    before = held_out_loss()
    order = [
        example
        for epoch in range(tuning.epochs)
        for example in random.Random(epoch).sample(examples, len(examples))
    ]
    batch = min(max(len(order) // _FEWEST_UPDATES, 1), _MOST_STEPS_A_BATCH)
    trained = [each for each in model.parameters() if each.requires_grad]
    optimiser = torch.optim.AdamW(trained, lr=tuning.learning_rate)
    model.train()
    for done, example in enumerate(order, 1):
        task.report("Training", done=done - 1, total=len(order))
        (_loss(model, *example) / batch).backward()
        if done % batch == 0 or done == len(order):
            torch.nn.utils.clip_grad_norm_(trained, 1.0)
            optimiser.step()
            optimiser.zero_grad()
    if not math.isfinite(after := held_out_loss()):
        raise InvalidRequestError("Training diverged; lower the learning rate.")
    task.report("Merging")
    write_gguf(model.merge_and_unload().cpu(), tokenizer, output)
    return Tuned(tuning.name, len(chats), len(held_out), round(before, 4), round(after, 4), device)


def _load(base: str) -> tuple[Any, Any]:
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    def load(source: str, **how: bool) -> tuple[Any, Any]:
        tokenizer = AutoTokenizer.from_pretrained(source, **how)
        return AutoModelForCausalLM.from_pretrained(source, dtype=torch.float32, **how), tokenizer

    try:
        return load_cached(load, base) or load(base)
    except Exception as error:  # the hub's and the loaders' errors share no base class
        raise InvalidRequestError(why_not_loaded("base", base, error)) from error


def _encode(tokenizer: Any, chat: Chat) -> tuple[list[int], int]:
    """The tokens as Ollama's template will write them, and how many are the reply's."""
    *asked, reply = chat
    turns = "".join(f"<|im_start|>{m['role']}\n{m['content']}<|im_end|>\n" for m in asked)
    prompt, target = (
        tokenizer.encode(text, add_special_tokens=False)
        for text in (f"{turns}<|im_start|>assistant\n", f"{reply['content']}<|im_end|>")
    )
    return prompt + target, len(target)


def _loss(model: Any, tokens: list[int], length: int) -> Any:
    """Cross-entropy on the strategy alone."""
    import torch

    ids = torch.tensor([tokens], device=model.device)
    logits = model(input_ids=ids[:, :-1], logits_to_keep=length, use_cache=False).logits
    return torch.nn.functional.cross_entropy(logits[0], ids[0, -length:])
