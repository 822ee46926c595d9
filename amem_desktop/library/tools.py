"""The tools through which agents list and read the conversations that are shared."""

from typing import Annotated

from annotated_types import Ge

from amem_desktop.agents import sharing_store
from amem_desktop.agents.tools import Limit, Result
from amem_desktop.errors import InvalidRequestError
from amem_desktop.operations import Effect, operation
from amem_desktop.sources import turn_store
from amem_desktop.text.record_texts import map_texts
from amem_desktop.text.strings import one_line
from amem_desktop.vault.secrets.masking import VaultSecrets
from amem_desktop.vault.vault import Vault

_CHARACTERS_A_PAGE = 8000
_MOST_PEOPLE = 8


class ConversationTools:
    def __init__(self, vault: Vault, secrets: VaultSecrets) -> None:
        self._vault, self._secrets = vault, secrets

    @operation(Effect.READS, agents=True)
    def list_conversations(
        self, title: str = "", limit: Limit = 20, offset: Annotated[int, Ge(0)] = 0
    ) -> Result:
        """The conversations that the user has shared, latest first. `title` keeps those that have
        it in theirs."""
        mask = self._secrets.masker()
        with self._vault.read() as session:
            rows = sharing_store.visible_conversations(session)
        rows = [
            row for row in rows if not title or title.casefold() in mask(row["title"]).casefold()
        ]
        shown = map_texts(mask, rows[offset : offset + limit])
        return {
            "conversations": [
                row | {"title": one_line(row["title"], 80), "people": row["people"][:_MOST_PEOPLE]}
                for row in shown
            ],
            "left_out": max(len(rows) - offset - limit, 0),
        }

    @operation(Effect.READS, agents=True)
    def read_conversation(
        self,
        number: int,
        turn_id: str | None = None,
        offset: Annotated[int, Ge(0)] = 0,
        limit: Limit = 20,
    ) -> Result:
        """Read a conversation from its start, or from a turn. If the result has `next`, pass its
        turn_id and offset for the rest."""
        with self._vault.read() as session:
            said = sharing_store.visible_in_order(session, number) if 0 < number < 2**63 else {}
            if not said:
                raise InvalidRequestError(f"There is no conversation {number}; list them first.")
            if turn_id is not None and turn_id not in said:
                raise InvalidRequestError(f"It has no turn “{one_line(turn_id, 40)}”.")
            ids = [*said.values()][[*said].index(turn_id) if turn_id else 0 :][: limit + 1]
            found = turn_store.get(session, ids)
            _, title = sharing_store.origins(session, ids[:1])[ids[0]]
        mask, room = self._secrets.masker(), _CHARACTERS_A_PAGE
        turns: list[Result] = []
        page: Result = {"conversation": one_line(mask(title), 80), "turns": turns}
        for turn in (map_texts(mask, found[each]) for each in ids):
            if len(turns) == limit or (turns and len(turn.text) > room):
                return page | {"next": {"turn_id": turn.source_id, "offset": 0}}
            text = turn.text[offset : offset + room]
            turns.append(
                {
                    "turn_id": turn.source_id,
                    "speaker": turn.speaker,
                    "time": turn.time,
                    "text": text,
                }
            )
            if offset + room < len(turn.text):
                return page | {"next": {"turn_id": turn.source_id, "offset": offset + room}}
            offset, room = 0, room - len(text)
        return page
