"""The loop: show the model a little, let it choose an action, and tell it what came of that.

A prompt has no history beyond the last feedback, so its size is bounded, and a run that was
stopped needs nothing but the store to go on.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from string import ascii_uppercase
from typing import Protocol

from amem_desktop.errors import BadReplyError
from amem_desktop.llm.prompting import Asker
from amem_desktop.notes.facts import comparing
from amem_desktop.notes.grounding import statements
from amem_desktop.notes.records import Citation, Note
from amem_desktop.sources.records import Turn
from amem_desktop.text.passages import sentences
from amem_desktop.text.strings import counted
from amem_desktop.workspace.records import Budget, Ending, LoopStep, Tool
from amem_desktop.workspace.selfmem import actions, arguments, looking, writing
from amem_desktop.workspace.selfmem.actions import Action, Guidance, LoopView
from amem_desktop.workspace.selfmem.transcript import TranscriptReader
from amem_desktop.workspace.selfmem.writing import RefusedError, Write

REFUSED = "Refused: "
_PAGE = 1
_MOST_FACTS_A_TURN, _FEWEST_WORDS_A_FACT = 4, 3
_MOST_ENTRIES_SHOWN = 4
_IDLE_STEPS = 4  # with nothing written or read, before the loop counts as stalled
_MOST_STALLS = 4  # in a row
_DONE = {
    Tool.ADD: "Added.",
    Tool.RECORD: "Recorded.",
    Tool.REPLACE: "Replaced; the old fact is kept as out of date.",
    Tool.MERGE: "Merged.",
    Tool.REFINE: "Reworded.",
    Tool.ARCHIVE: "Archived.",
}


class EntryStore(Protocol):
    """Where the workspace is kept."""

    def entries(self) -> list[Note]: ...

    def commit(
        self, step: LoopStep, writes: Sequence[Write], read: Sequence[int], call_id: int | None
    ) -> None:
        """All or nothing. Raises RefusedError if an entry has changed meanwhile."""


@dataclass(frozen=True)
class StepResult:
    feedback: str
    succeeded: bool = True
    writes: Sequence[Write] = ()
    read: Sequence[int] = ()
    rest: Sequence[Turn] = ()  # of the page, after a write


@dataclass
class _Context:
    """What the model keeps seeing from one step to the next."""

    feedback: str = ""
    page: list[Turn] = field(default_factory=list)
    facts_taken: int = 0  # from this page
    found: Sequence[Turn] = ()
    listed: Sequence[int] = ()
    flagged: set[int] = field(default_factory=set)
    withheld: set[Tool] = field(default_factory=set)
    idle: list[Action | None] = field(default_factory=list)


class Loop:
    def __init__(
        self,
        store: EntryStore,
        transcript: TranscriptReader,
        asker: Asker,
        tokens_spent: Callable[[], int],
        guidance: Guidance,
        budget: Budget,
    ) -> None:
        self.steps = self.written = 0
        self._store, self._transcript, self._asker = store, transcript, asker
        self._guidance, self._budget = guidance, budget
        self._tokens_spent, self._tokens_before = tokens_spent, tokens_spent()
        self._started, self._context, self._stalls = time.monotonic(), _Context(), 0

    @property
    def tokens(self) -> int:
        return self._tokens_spent() - self._tokens_before

    def run(self, *, only_reading: bool = False) -> Ending:
        """With `only_reading` it ends with the last unread turn, and does not go on to check."""
        while True:
            context = self._context
            live = self._transcript.turns([turn.id for turn in context.page])
            context.page = [turn for turn in context.page if turn.id in live]
            context.page = context.page or self._transcript.unread(_PAGE)
            if not context.page and (only_reading or self._stalls):
                return Ending.FINISHED
            if self._stalls >= _MOST_STALLS:
                return Ending.CIRCLES
            if self.steps >= self._budget.steps:
                return Ending.STEPS
            if self.tokens >= self._budget.tokens:
                return Ending.TOKENS
            if self._step() is Tool.FINISH:
                return Ending.FINISHED

    def _step(self) -> Tool | None:
        entries, context = self._store.entries(), self._context
        view, started, before = self._view(entries), time.monotonic(), self.tokens
        action, call_id = None, None
        try:
            temperature = 0.4 if context.idle else 0.0
            choosing = actions.prompt(view, self._guidance, temperature)
            chosen = self._asker.ask(choosing, partial(actions.read, view=view))
            action, call_id = Action(chosen.value), chosen.call_id
            if action.tool in arguments.TAKES_ARGUMENTS:
                refusal = (
                    context.feedback
                    if context.feedback.startswith(REFUSED) and context.idle
                    else ""
                )
                filling = arguments.prompt(action.tool, view, self._guidance, refusal, temperature)
                filled = self._asker.ask(
                    filling, partial(arguments.read, tool=action.tool, view=view)
                )
                action, call_id = filled.value, filled.call_id
            outcome = self._perform(action, view, entries)
        except (BadReplyError, RefusedError) as error:
            outcome = self._refused(error)
        outcome = self._watch_for_stalls(action, outcome)
        tool, text = (action.tool, action.text) if action else (None, "")
        step = LoopStep(
            tool,
            text,
            outcome.feedback,
            outcome.succeeded,
            self.tokens - before,
            time.monotonic() - started,
        )
        try:
            self._store.commit(step, outcome.writes, outcome.read, call_id)
        except RefusedError as error:
            outcome = self._refused(error)
            self._store.commit(
                replace(step, feedback=outcome.feedback, succeeded=False), (), (), None
            )
        self.steps, self.written = self.steps + 1, self.written + bool(outcome.writes)
        context.feedback = outcome.feedback
        context.page = [
            turn for turn in outcome.rest or context.page if turn.id not in outcome.read
        ]
        if outcome.writes or outcome.read:
            self._context = _Context(
                context.feedback, context.page, (context.facts_taken + 1) * bool(context.page)
            )
        return tool

    def _view(self, entries: list[Note]) -> LoopView:
        context = self._context
        messages = list({turn.id: turn for turn in (*context.found, *context.page)}.values())
        near = (e for turn in messages for e in comparing.related(entries, turn.text[:2000], 2))
        listed = (entry for entry in entries if entry.id in context.listed)
        shown = list({entry.id: entry for entry in (*listed, *near)}.values())[:_MOST_ENTRIES_SHOWN]
        needs = {
            Tool.ADD: messages,
            Tool.RECORD: messages,
            Tool.REPLACE: messages and shown,
            Tool.MERGE: len(shown) > 1,
            Tool.REFINE: shown,
            Tool.ARCHIVE: shown,
            Tool.SKIP: context.page,
            Tool.FINISH: not context.page,
        }
        tools = {tool for tool in Tool if needs.get(tool, True)} - context.withheld
        hints = (
            f"The message may change entry {letter}."
            for turn in messages
            for letter, entry in zip(ascii_uppercase, shown, strict=False)
            if Tool.REPLACE in tools
            and comparing.may_change(entry, statements(turn.text), turn.speaker)
        )
        return LoopView(
            f"{context.feedback} {self._costs(entries)}".strip(),
            shown,
            messages,
            tools,
            next(hints, ""),
        )

    def _costs(self, entries: list[Note]) -> str:
        size = sum(len(entry.content) for entry in entries)
        return (
            f"Used {self.steps}/{self._budget.steps} steps, {self.tokens // 1000}k/"
            f"{self._budget.tokens // 1000}k tokens, {time.monotonic() - self._started:.0f} s. "
            f"Size: {len(entries)} entries, {size} characters."
        )

    def _perform(self, action: Action, view: LoopView, entries: list[Note]) -> StepResult:
        context, page = self._context, [turn.id for turn in self._context.page]
        if action.tool is Tool.FINISH:
            return StepResult("Finished.")
        if action.tool is Tool.SKIP:
            return StepResult(f"Passed over {counted(len(page), 'message')}.", read=page)
        if action.tool in writing.WRITING_TOOLS:
            writes = writing.propose(action, view, entries, context.flagged)
            cited = [each for write in writes for each in write.after.citations]
            rest = [_unquoted(turn, cited) for turn in context.page]
            is_done = context.facts_taken + 1 >= _MOST_FACTS_A_TURN
            read = [
                a.id
                for a, b in zip(context.page, rest, strict=True)
                if a != b and (is_done or not b.text)
            ]
            return StepResult(_DONE[action.tool], writes=writes, read=read, rest=rest)
        observed = looking.look(action, entries, self._transcript)
        context.found, context.listed = observed.messages, [entry.id for entry in observed.entries]
        if action.tool is Tool.REVIEW:
            context.flagged = set(context.listed)
            context.withheld.add(Tool.REVIEW)  # until something has changed
        return StepResult(observed.feedback, observed.succeeded)

    def _refused(self, error: BadReplyError | RefusedError) -> StepResult:
        if isinstance(error, RefusedError):
            self._context.withheld.update(filter(None, [error.withhold]))
            self._context.listed = [error.about.id] if error.about else self._context.listed
        return StepResult(f"{REFUSED}{error}", False)

    def _watch_for_stalls(self, action: Action | None, outcome: StepResult) -> StepResult:
        """It has stalled if it repeats an action, or takes four without reading or writing."""
        context = self._context
        if outcome.writes or outcome.read or (action and action.tool is Tool.FINISH):
            self._stalls = 0
            return outcome
        is_repeat = action is not None and action in context.idle
        if (
            action
            and not outcome.succeeded
            and any(a and a.tool is action.tool for a in context.idle)
        ):
            context.withheld.add(action.tool)  # it has had its second try
        context.idle.append(action)
        if not is_repeat and len(context.idle) < _IDLE_STEPS:
            return outcome
        self._stalls += 1
        # The page stays unread where the fault is more likely the model's than its own.
        is_hopeless = any(context.idle) and self._stalls < _MOST_STALLS
        page = [turn.id for turn in context.page] if is_hopeless else []
        moving_on = f", so {counted(len(page), 'message')} passed over" if page else ""
        return replace(
            outcome, feedback=f"{outcome.feedback} Going in circles{moving_on}.", read=page
        )


def _unquoted(turn: Turn, cited: Sequence[Citation]) -> Turn:
    """Its sentences that may still hold a fact, once some have been quoted."""
    if not (quotes := [each.quote for each in cited if each.turn_id == turn.id]):
        return turn
    said = (turn.text[start:stop] for start, stop in sentences(turn.text, 0, 4000))
    left = (
        sentence
        for sentence in said
        if not (sentence.endswith("?") or any(quote in sentence for quote in quotes))
        and len(comparing.subject(sentence, turn.speaker)) >= _FEWEST_WORDS_A_FACT
    )
    return replace(turn, text="\n".join(left))
