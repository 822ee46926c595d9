"""Rewriting the strategy note, and trying it on probe questions that its writer never sees."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from amem_desktop.errors import BadReplyError
from amem_desktop.llm.prompting import decode_reply, excerpt, object_schema, text_schema
from amem_desktop.llm.records import Prompt
from amem_desktop.notes.facts import comparing
from amem_desktop.notes.grounding import tidy_sentence
from amem_desktop.notes.records import Note
from amem_desktop.sources.records import Turn
from amem_desktop.text.passages import mentioned
from amem_desktop.text.words import stems
from amem_desktop.workspace.records import LoopStep, StrategyVersion, Table, Tool
from amem_desktop.workspace.selfmem.actions import as_read
from amem_desktop.workspace.selfmem.loop import REFUSED
from amem_desktop.workspace.selfmem.transcript import TranscriptReader
from amem_desktop.workspace.selfmem.writing import Write

LONGEST = 500
_REWRITE = (
    "You keep a workspace of facts from chat messages, following a strategy. Given feedback on "
    "how it went, write a better strategy: two to four short instructions to yourself. "
    "Reply in JSON."
)
_REWRITE_EXAMPLE = (
    "Strategy: Write down what people say.\nFeedback: 40 steps. Refused 9 times: The workspace "
    "says that already.",
    '{"strategy":"Write down each new fact in one sentence. Look at the entries first, and read '
    'on when they say it already."}',
)
_PROBE = (
    "Write a question that this message answers, and its short answer in the message's words. "
    "Reply in JSON."
)
_PROBE_EXAMPLE = (
    "Ana: Morning! I rent a stall at the market for 80 euros a week.",
    '{"question":"What does Ana pay for her market stall?","answer":"80 euros a week"}',
)


@dataclass(frozen=True)
class Probe:
    question: str
    answer: str


@dataclass(frozen=True)
class _Rewritten:
    strategy: str


def aggregate_feedback(
    steps: Sequence[LoopStep],
    entries: Sequence[Note],
    faults: int,
    history: Sequence[StrategyVersion],
) -> str:
    used = Counter(step.tool for step in steps if step.tool and step.succeeded)
    refusals = Counter(
        step.feedback.removeprefix(REFUSED).partition(" Going in circles")[0]
        for step in steps
        if step.feedback.startswith(REFUSED) and "“" not in step.feedback
    )
    tests = [step.succeeded for step in steps if step.tool is Tool.TEST]
    parts = [
        f"{len(steps)} steps and {sum(step.tokens for step in steps)} tokens",
        ", ".join(f"{tool} {count}" for tool, count in used.most_common()),
        *(f"Refused {count} times: {why.rstrip('.')}" for why, count in refusals.most_common(3)),
        f"Went in circles {sum('in circles' in step.feedback for step in steps)} times",
        f"{sum(tests)} of {len(tests)} self-tests passed" if tests else "",
        f"{len(entries)} entries with {faults} faults",
    ]
    if history and not history[-1].adopted:
        parts.append(f"This did no better: {excerpt(history[-1].text, 300).rstrip('.')}")
    return ". ".join(filter(None, parts)) + "."


def rewrite_prompt(strategy: str, feedback: str) -> Prompt:
    question = f"Strategy: {excerpt(strategy, 600)}\nFeedback: {excerpt(feedback, 1200)}"
    schema = object_schema(strategy=text_schema(LONGEST))
    return Prompt("strategy", _REWRITE, question, schema, 400, (_REWRITE_EXAMPLE,), 0.3)


def read_rewrite(text: str, tried: Collection[str]) -> str:
    strategy = tidy_sentence(decode_reply(text, _Rewritten).strategy, LONGEST)
    if len(stems(strategy)) < 4 or strategy in tried:
        raise BadReplyError("The model wrote no new strategy.")
    return strategy


def probe_prompt(turn: Turn) -> Prompt:
    question = f"{excerpt(turn.speaker, 40)}: {excerpt(as_read(turn), 600)}"
    schema = object_schema(question=text_schema(160), answer=text_schema(80))
    return Prompt("probe question", _PROBE, question, schema, 200, (_PROBE_EXAMPLE,), attempts=1)


def read_probe(text: str, turn: Turn) -> Probe:
    probe = decode_reply(text, Probe)
    if not (wanted := _asked_for(probe)) or mentioned(wanted, as_read(turn)) != wanted:
        raise BadReplyError("The answer was not in the message's words.")
    return probe


def score(probes: Sequence[Probe], entries: Sequence[Note]) -> float:
    """The share whose answer, or most of it, is in the entries found for the question."""

    def is_answered(probe: Probe) -> bool:
        found = " ".join(e.content for e in comparing.related(entries, probe.question, 3))
        return 2 * len(mentioned(_asked_for(probe), found)) > len(_asked_for(probe))

    return sum(map(is_answered, probes)) / len(probes)


def _asked_for(probe: Probe) -> set[str]:
    return stems(probe.answer) - stems(probe.question)


class ScratchWorkspace:
    """A workspace that starts empty, over a few turns, and is kept nowhere."""

    def __init__(self, turns: Sequence[Turn], whole: TranscriptReader) -> None:
        self._unread, self._whole = list(turns), whole
        self._entries: dict[int, Note] = {}

    def entries(self) -> list[Note]:
        replaced = {i for entry in self._entries.values() for i in entry.replaces}
        return [e for e in self._entries.values() if not (e.archived or e.id in replaced)]

    def commit(
        self, step: LoopStep, writes: Sequence[Write], read: Sequence[int], call_id: int | None
    ) -> None:
        for write in writes:
            entry = replace(write.after, id=write.after.id or len(self._entries) + 1)
            self._entries[entry.id] = entry
        self._unread = [turn for turn in self._unread if turn.id not in read]

    def unread(self, count: int) -> list[Turn]:
        return self._unread[:count]

    def turns(self, ids: Collection[int]) -> dict[int, Turn]:
        return self._whole.turns(ids)

    def search(self, text: str, count: int) -> list[Turn]:
        return self._whole.search(text, count)

    def sql(self, query: str, most_rows: int) -> Table:
        return self._whole.sql(query, most_rows)
