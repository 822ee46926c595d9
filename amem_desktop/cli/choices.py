"""Options that several commands share."""

from typing import TYPE_CHECKING, Annotated

import typer

from amem_desktop.errors import InvalidRequestError

if TYPE_CHECKING:
    from amem_desktop.service.api import EngineApi

ConversationsOption = Annotated[
    list[str] | None, typer.Option(metavar="TITLE", help="Or #NUMBER. May be repeated.")
]
IncludeErasedOption = Annotated[
    bool, typer.Option("--include-erased", help="Bring back what you erased, if it is in them.")
]


def conversation_ids(engine: "EngineApi", names: list[str] | None) -> list[int]:
    stored, ids = engine.conversations.listed(with_undone=True) if names else [], []
    for name in names or ():
        found = [c.id for c in stored if name == f"#{c.id}"] or [
            c.id for c in stored if name == c.title
        ]
        if not found:
            raise InvalidRequestError(
                f"There is no conversation “{name}”; “amem conversations” lists them."
            )
        if len(found) > 1:
            numbers = ", ".join(f"#{number}" for number in found[:10])
            raise InvalidRequestError(f"Several are called “{name}”; give a number: {numbers}.")
        ids += found
    return ids
