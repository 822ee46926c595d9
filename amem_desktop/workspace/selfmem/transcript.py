"""What the loop needs of the transcript."""

from collections.abc import Collection
from typing import Protocol

from amem_desktop.sources.records import Turn
from amem_desktop.workspace.records import Table


class TranscriptReader(Protocol):
    def unread(self, count: int) -> list[Turn]:
        """The next, in the order said."""

    def turns(self, ids: Collection[int]) -> dict[int, Turn]:
        """Those that are still in the vault."""

    def search(self, text: str, count: int) -> list[Turn]: ...

    def sql(self, query: str, most_rows: int) -> Table:
        """Raises InvalidRequestError with the cause."""
