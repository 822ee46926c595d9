"""Letting the model answer, in as many calls as the question's form takes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from amem_desktop.ask.answering import by_code, citing, listing, prompting, summarising
from amem_desktop.ask.answering.prompting import Guidance
from amem_desktop.ask.evidence.room import Room
from amem_desktop.ask.questions.forms import asks_of_the_past
from amem_desktop.ask.records import Claim, Evidence, Exchange, Form
from amem_desktop.errors import BadReplyError
from amem_desktop.jobs.task import Task
from amem_desktop.llm.language_models import LoggingAsker
from amem_desktop.llm.records import Prompt

T = TypeVar("T")
_NO_LONGER = "What your history said of that has changed since."


class Writer:
    def __init__(self, asker: LoggingAsker, guidance: Guidance, room: Room, task: Task) -> None:
        self.prompts: list[Prompt] = []
        self._asker, self._guidance, self._room, self._task = asker, guidance, room, task

    def answer(self, exchange: Exchange) -> Exchange:
        form = exchange.form
        if form in (Form.SUMMARY, Form.TIMELINE):
            return self._summary(exchange)
        if form is Form.LIST or (form is Form.COUNT and not listing.states_the_count(exchange)):
            return self._list(exchange)
        return self._short(replace(exchange, form=Form.FACT) if form.is_long else exchange)

    def _short(self, exchange: Exchange) -> Exchange:
        """A model that repeats a replaced fact is asked again without it."""
        shown = [
            e
            for e in exchange.evidence
            if not e.is_brief or e.place <= 2 * self._room.whole + self._room.brief
        ]
        answered = self._from(exchange, shown)
        is_stale = answered.citations and all(claim.is_outdated for claim in answered.claims)
        if not is_stale or asks_of_the_past(exchange.question):
            return answered
        current = [each for each in shown if not each.superseded]
        again = self._from(exchange, current) if current else exchange
        return again if again.citations else citing.declined(exchange, _NO_LONGER)

    def _from(self, exchange: Exchange, shown: Sequence[Evidence]) -> Exchange:
        prompt = prompting.prompt(exchange.question, shown, self._guidance)
        return citing.answered(exchange, self._ask(prompt, prompting.read, "Answering"), shown)

    def _list(self, exchange: Exchange) -> Exchange:
        items: list[listing.Item] = []
        batches = listing.batches(exchange.evidence, self._room.a_call, lambda each: each.place)
        for done, batch in enumerate(batches):
            prompt = listing.prompt(exchange.question, batch, self._guidance)
            so_far = ", ".join(each.text for each in items)
            named = self._ask(prompt, listing.read, "Listing", done, len(batches), so_far)
            items = listing.merged([*items, *listing.checked(exchange.question, named, batch)])
        return listing.answered(exchange, items)

    def _summary(self, exchange: Exchange) -> Exchange:
        claims: list[Claim] = []
        parts = summarising.parts(exchange.evidence, self._room.a_call)
        for done, part in enumerate(parts):
            summary, so_far = "", f"{by_code.as_text(exchange, claims)}\n\n".lstrip()
            if summarising.is_worth_wording(part):
                prompt = summarising.prompt(part, self._guidance)
                try:
                    summary = self._ask(
                        prompt, summarising.read, "Summarising", done, len(parts), so_far
                    )
                except BadReplyError:
                    summary = ""  # its lines stand as they are
            claims += summarising.checked(summary, part)
        quotes = {each.number: each.memory.text for each in exchange.evidence}
        return citing.concluded(exchange, by_code.as_text(exchange, claims), claims, quotes)

    def _ask(
        self,
        prompt: Prompt,
        read: Callable[[str], T],
        stage: str,
        done: int = 0,
        total: int = 0,
        so_far: str = "",
    ) -> T:
        def show(reply: str) -> None:
            self._task.report(stage, done, total, so_far + prompting.text_so_far(reply))

        self.prompts.append(prompt)
        show("")
        return self._asker.ask(prompt, read, show).value
