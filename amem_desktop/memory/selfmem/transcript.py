"""What the loop needs of the transcript."""

from collections.abc import Collection
from typing import Protocol

from amem_desktop.domain.notes import Turn
from amem_desktop.domain.workspace import Table


class Transcript(Protocol):
    def unread(self, count: int) -> list[Turn]:
        """The next, in the order said."""

    def turns(self, ids: Collection[int]) -> dict[int, Turn]:
        """Those that are still in the vault."""

    def search(self, text: str, count: int) -> list[Turn]: ...

    def sql(self, query: str, most_rows: int) -> Table:
        """Raises InvalidRequestError with the cause."""
