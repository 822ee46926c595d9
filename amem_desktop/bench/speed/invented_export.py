"""A ChatGPT export of any size. Each turn begins with its own number."""

import json
import random
from pathlib import Path

from amem_desktop.bench.speed.synthetic import invented_word
from amem_desktop.jobs.task import Task

LAST_WORD = "needle"  # of the last turn, to search for
_TURNS_A_CONVERSATION = 20
_VOCABULARY = 30_000


def write_chatgpt_export(
    path: Path, turns: int, words: int, task: Task, *, apart: bool = False
) -> None:
    """Word frequencies follow Zipf's law, and answers are longer than questions. With `apart`, the
    user says everything, after silences so long that each turn becomes a note."""
    chance = random.Random(0)
    ranks = range(1, _VOCABULARY + 1)
    text = chance.choices(
        [*map(invented_word, ranks)], [1 / rank for rank in ranks], k=2_000_000 + 2 * words
    )
    with path.open("w", encoding="utf-8") as file:
        for first in range(0, turns, _TURNS_A_CONVERSATION):
            task.report("Inventing an export", first, turns)
            said = []
            for index in range(first, min(first + _TURNS_A_CONVERSATION, turns)):
                start, length = chance.randrange(2_000_000), round(words * (0.3, 1.7)[index % 2])
                marker = [LAST_WORD] * (index == turns - 1)
                said.append(" ".join([str(index), *text[start : start + length], *marker]))
            file.write(("," if first else "[") + json.dumps(_conversation(first, said, apart)))
        file.write("]")


def _conversation(first: int, said: list[str], apart: bool) -> dict[str, object]:
    ids = [f"{first + offset:036}" for offset in range(len(said))]
    roles = ("user", "user" if apart else "assistant")
    # Conversations overlap, so that a hundred thousand long silences still fit into a few years.
    start, pause = 1.67e9 + 200.0 * first, 4 * 3600 if apart else 200
    mapping = {
        node: {
            "id": node,
            "parent": ids[index - 1] if index else None,
            "children": ids[index + 1 : index + 2],
            "message": {
                "id": node,
                "author": {"role": roles[index % 2], "name": None, "metadata": {}},
                "create_time": start + pause * index,
                "content": {"content_type": "text", "parts": [text]},
                "status": "finished_successfully",
                "weight": 1.0,
                "metadata": {},
                "recipient": "all",
            },
        }
        for index, (node, text) in enumerate(zip(ids, said, strict=True))
    }
    return {
        "id": f"chat-{first}",
        "title": f"Chat {first}",
        "mapping": mapping,
        "current_node": ids[-1],
    }
