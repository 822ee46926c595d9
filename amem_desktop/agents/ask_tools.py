"""The tools through which agents ask. Their evidence comes only from what is shared."""

import json
from dataclasses import replace
from typing import Annotated

from annotated_types import Ge, Le

from amem_desktop.agents.access import AgentAccess
from amem_desktop.agents.tools import Result, named
from amem_desktop.ask.asking import Asking, Question
from amem_desktop.ask.evidence import room
from amem_desktop.ask.records import SUMMARISE, Evidence, Exchange, Scope
from amem_desktop.errors import BadReplyError, InvalidRequestError, ModelUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.operations import Effect, operation
from amem_desktop.search.operations import checked_query
from amem_desktop.text.record_texts import map_texts
from amem_desktop.text.strings import most_tokens, one_line
from amem_desktop.text.times import local_iso_day
from amem_desktop.vault.settings import ModelChoice

_LONGEST_QUOTE = 200
_MOST_LINES, _TOKENS_AROUND = 80, 30


class AskTools:
    def __init__(self, access: AgentAccess, asking: Asking) -> None:
        self._access, self._asking = access, asking

    @operation(Effect.READS, agents=True)
    def ask_memory(
        self,
        question: str,
        choice: ModelChoice,
        work: Task,
        conversation: int | None = None,
        page: str = "",
        period: str = "",
        ids: list[int] | None = None,
        use_model: bool = False,
    ) -> Result:
        """Cited lines that answer a question, or "Summarise", within a conversation's number, a
        page's name, a period such as "last week", or some memories. With use_model the user's
        local model words the answer, which can take a minute."""
        if not (question := checked_query(question)):
            raise InvalidRequestError("Give a question.")
        scope = Scope(conversation, page, period, None if ids is None else tuple(ids))
        asked = Question(question, question, scope, shared=(shared := self._access.shared(work)))
        self._asking.store(exchange := self._asking.gather(asked, choice, work))
        mask, problem = shared.mask, exchange.warning
        if use_model and exchange.awaits_model:
            try:
                exchange = self._asking.answer(exchange.id, choice, work, mask=mask)
            except (ModelUnavailableError, BadReplyError) as error:
                problem = f"These lines were not read by a model. {error}"
        return self._result(map_texts(mask, exchange)) | ({"note": problem} if problem else {})

    @operation(Effect.READS, agents=True)
    def get_briefing(
        self, subject: str, work: Task, tokens: Annotated[int, Ge(100), Le(4000)] = 600
    ) -> Result:
        """What still holds about a project, person or topic, oldest first and within so many
        tokens. Call it before you begin. get_source takes the id that ends a line."""
        if not (subject := checked_query(subject)):
            raise InvalidRequestError("Give a subject.")
        shared, asked = self._access.shared(work), f"{SUMMARISE} {subject}"
        size = replace(
            room.SMALL, outlined=min(max(tokens // 30, room.SMALL.outlined), _MOST_LINES)
        )
        found = self._asking.glance(
            Question(asked, asked, Scope(), shared=shared), size, waits=True
        )
        current = map_texts(shared.mask, [each for each in found if not each.superseded])
        lines, left = dict[int, str](), tokens - _TOKENS_AROUND
        for each in sorted(current, key=lambda each: each.place):
            if (
                cost := most_tokens(json.dumps(line := _cited(each), ensure_ascii=False)) + 1
            ) <= left:
                lines[each.number], left = line, left - cost
        return {"lines": [lines[n] for n in sorted(lines)], "left_out": len(current) - len(lines)}

    def _result(self, exchange: Exchange) -> Result:
        origins = self._access.origins(each.memory.turn_id for each in exchange.sources)
        notes = self._access.visible(each.memory.note_id for each in exchange.sources)
        is_short = not (exchange.form.is_long and exchange.claims)
        return {
            "answer": exchange.answer if exchange.answer and is_short else None,
            "outcome": exchange.outcome,
            "lines": [
                {"text": claim.text, "sources": claim.sources}
                | ({"changed_later": True} if claim.is_outdated else {})
                for claim in exchange.claims
            ],
            "sources": [
                {
                    "number": each.number,
                    "id": each.memory.note_id if each.memory.note_id in notes else None,
                    "turn_id": each.memory.source_id,
                    "time": each.memory.time,
                }
                | (
                    {"quote": one_line(each.quote, _LONGEST_QUOTE)}
                    if is_short and each.quote
                    else {}
                )
                | named(origins.get(each.memory.turn_id))
                for each in exchange.sources
            ],
            "notes_read": exchange.notes_read,
            "notes_in_scope": exchange.notes_in_scope,
        }


def _cited(evidence: Evidence) -> str:
    memory = evidence.memory
    source = f"id {memory.note_id}" if memory.note_id else f"turn {memory.source_id}"
    return f"{local_iso_day(memory.time)} {one_line(evidence.gist, 300)} [{source}]".strip()
