"""Trains LoRA, merges it and writes GGUF. It reads a `Job` on stdin and reports in JSON Lines."""

import json
import os
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from amem_desktop.episodes.tuning.job import Chat, Job
from amem_desktop.errors import AmemError, InvalidRequestError
from amem_desktop.llm.pretrained import load_cached, why_not_loaded

_MOST_STEPS_A_BATCH, _FEWEST_UPDATES = 8, 50


def train(job: Job, report: Callable[..., None]) -> None:
    report(stage="Loading the model")
    import peft
    import torch

    from amem_desktop.episodes.tuning.gguf_export import require_convertible, write_gguf

    torch.manual_seed(0)
    accelerator = torch.accelerator.current_accelerator(check_available=True)
    device = accelerator.type if accelerator else "cpu"
    model, tokenizer = _load(job.tuning.base)
    require_convertible(model.config, tokenizer)
    rank = job.tuning.rank
    lora = peft.LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear")
    model = peft.get_peft_model(model.to(device), lora)
    examples, held_out = (
        [_encode(tokenizer, c) for c in some] for some in (job.chats, job.held_out)
    )

    def held_out_loss() -> float:
        model.eval()
        losses: list[float] = []
        for example in held_out:
            report(stage="Measuring", done=len(losses), total=len(held_out))
            with torch.no_grad():
                losses.append(_loss(model, *example).item() * example[1])
        return float(sum(losses) / sum(length for _, length in held_out))

    before = held_out_loss()
    order = [
        example
        for epoch in range(job.tuning.epochs)
        for example in random.Random(epoch).sample(examples, len(examples))
    ]
    batch = min(max(len(order) // _FEWEST_UPDATES, 1), _MOST_STEPS_A_BATCH)
    trained = [each for each in model.parameters() if each.requires_grad]
    optimiser = torch.optim.AdamW(trained, lr=job.tuning.learning_rate)
    model.train()
    for done, example in enumerate(order, 1):
        report(stage="Training", done=done - 1, total=len(order))
        (_loss(model, *example) / batch).backward()
        if done % batch == 0 or done == len(order):
            torch.nn.utils.clip_grad_norm_(trained, 1.0)
            optimiser.step()
            optimiser.zero_grad()
    after = held_out_loss()
    report(stage="Merging")
    write_gguf(model.merge_and_unload().cpu(), tokenizer, Path(job.output))
    report(before=before, after=after, device=device)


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


def main() -> None:
    channel = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # libraries print

    def report(**message: object) -> None:
        """It fails once the engine has gone, which ends the training."""
        print(json.dumps(message), file=channel, flush=True)

    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    try:
        train(job, report)
    except AmemError as error:
        report(error=str(error))
    except Exception as error:
        report(error=f"Fine-tuning failed ({type(error).__name__}: {str(error)[:200]}).")


if __name__ == "__main__":
    main()
