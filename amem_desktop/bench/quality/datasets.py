"""LoCoMo and BEAM as cases: a log to import, and questions with the turns that answer them."""

import json
import random
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from amem_desktop.errors import InvalidRequestError

UNANSWERABLE = "unanswerable"
_LOCOMO_CATEGORIES = {
    1: "multi-hop",
    2: "temporal",
    3: "open-domain",
    4: "single-hop",
    5: UNANSWERABLE,
}
_LOCOMO_TURN = re.compile(r"D:?(\d+):(\d+)")
_BEAM_SUFFIX = re.compile(r"\s*->->[^\n]*\Z")


@dataclass(frozen=True)
class Question:
    text: str
    category: str
    evidence: frozenset[str]  # the turns' ids in the log
    answer: str = ""


@dataclass(frozen=True)
class Case:
    name: str
    log: str  # the text of a file that the app can import
    questions: tuple[Question, ...]

    @property
    def answerable(self) -> list[Question]:
        return [each for each in self.questions if each.evidence and each.category != UNANSWERABLE]

    def sample(self, count: int) -> "Case":
        chosen = random.Random(0).sample(self.answerable, min(count, len(self.answerable)))
        return Case(self.name, self.log, tuple(chosen))


def locomo_cases(path: Path) -> list[Case]:
    with reading(path, "a LoCoMo file"):
        return [
            Case(
                str(sample["sample_id"]),
                json.dumps([{key: sample[key] for key in ("sample_id", "conversation")}]),
                tuple(map(_locomo_question, sample["qa"])),
            )
            for sample in json.loads(path.read_bytes())
        ]


def beam_cases(folder: Path) -> list[Case]:
    with reading(folder, "a folder of BEAM chats"):
        chats = sorted(folder.glob("**/chat.json"), key=lambda each: (len(str(each)), each))
        if not chats:
            raise ValueError("it has no chat.json")
        return [
            Case(
                chat.parent.name,
                "".join(
                    f"{json.dumps(turn)}\n" for turn in _beam_turns(json.loads(chat.read_bytes()))
                ),
                tuple(
                    _beam_questions(
                        json.loads(chat.with_name("probing_questions.json").read_bytes())
                    )
                ),
            )
            for chat in chats
        ]


def _locomo_question(fields: dict[str, Any]) -> Question:
    """Some ids are misspelt or run together, such as "D:11:26" and "D8:6; D9:17"."""
    ids = _LOCOMO_TURN.findall(" ".join(fields.get("evidence", ())))
    evidence = frozenset(f"D{int(session)}:{int(turn)}" for session, turn in ids)
    category = _LOCOMO_CATEGORIES[fields["category"]]
    return Question(fields["question"], category, evidence, str(fields.get("answer", "")))


def _beam_turns(batches: list[dict[str, Any]]) -> Iterator[dict[str, object]]:
    for batch in batches:
        time = None
        for message in (message for exchange in batch["turns"] for message in exchange):
            with suppress(ValueError):
                time = datetime.strptime(message.get("time_anchor") or "", "%B-%d-%Y").isoformat()
            yield {
                "conversation": f"Part {batch['batch_number']}",
                "id": str(message["id"]),
                "speaker": message["role"].title(),
                "role": message["role"],
                "time": time,
                "text": _BEAM_SUFFIX.sub("", message["content"]),
            }


def _beam_questions(by_category: dict[str, list[dict[str, Any]]]) -> Iterator[Question]:
    for category, questions in by_category.items():
        for fields in questions:
            evidence = frozenset(_leaves(fields.get("source_chat_ids")))
            name = UNANSWERABLE if category == "abstention" else category.replace("_", " ")
            yield Question(fields["question"], name, evidence)


def _leaves(ids: object) -> Iterator[str]:
    if isinstance(ids, dict | list):
        for each in ids.values() if isinstance(ids, dict) else ids:
            yield from _leaves(each)
    elif ids is not None:
        yield str(ids)


@contextmanager
def reading(path: Path, what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InvalidRequestError(
            f"{error.filename} could not be read ({error.strerror})."
        ) from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InvalidRequestError(f"{path} is not {what} ({error!r}).") from error
