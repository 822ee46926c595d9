"""A LoCoMo case as people really chat: one endless conversation, with a message a sentence."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from amem_desktop.bench.quality.datasets import Case, Question
from amem_desktop.text.passages import split_sentences
from amem_desktop.text.words import stems

_BETWEEN_MESSAGES = timedelta(seconds=20)


def in_bursts(case: Case) -> Case:
    messages = list(_messages(json.loads(case.log)[0]["conversation"]))
    of_turn: dict[str, dict[str, str]] = defaultdict(dict)
    for message in messages:
        of_turn[message["id"].partition("/")[0]][message["id"]] = message["text"]
    questions = tuple(
        replace(q, evidence=frozenset(_evidence(q, of_turn.get(i, {i: ""})) for i in q.evidence))
        for q in case.questions
    )
    return Case(case.name, "".join(f"{json.dumps(each)}\n" for each in messages), questions)


def _messages(conversation: dict[str, Any]) -> Iterator[dict[str, str]]:
    for session, turns in conversation.items():
        if not isinstance(turns, list):
            continue
        time = datetime.strptime(conversation[f"{session}_date_time"], "%I:%M %p on %d %B, %Y")
        for turn in turns:
            photo = [f"[Image: {turn['blip_caption']}]"] if turn.get("blip_caption") else []
            for number, text in enumerate([*split_sentences(turn["text"]), *photo]):
                time += _BETWEEN_MESSAGES
                yield {
                    "conversation": "Chat",
                    "id": f"{turn['dia_id']}/{number}",
                    "speaker": turn["speaker"],
                    "time": time.isoformat(),
                    "text": text,
                }


def _evidence(question: Question, messages: dict[str, str]) -> str:
    """Of an evidence turn's messages, the one with most of the answer's words, and of those the
    one with most of the question's."""
    answer, asked = stems(question.answer), stems(question.text)

    def fit(message_id: str) -> tuple[int, int, int]:
        own = stems(messages[message_id])
        return len(own & answer), len(own & asked), len(own)

    return max(messages, key=fit)
