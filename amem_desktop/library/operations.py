"""Listing, reading, renaming and pinning conversations."""

from amem_desktop.errors import InvalidRequestError
from amem_desktop.library import conversation_store, digest
from amem_desktop.library.records import Conversation, Digest, RelatedConversation
from amem_desktop.library.transcript import Transcript
from amem_desktop.notes.operations import checked_title
from amem_desktop.operations import Effect, operation
from amem_desktop.sources import turn_store
from amem_desktop.sources.records import Turn
from amem_desktop.text.strings import clean_text, counted
from amem_desktop.vault.changes import OWNER, Actor, Caller, Cause, ChangeKind
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault

_RELATED = 5


class Conversations:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault

    @operation(Effect.READS)
    def listed(self, with_undone: bool = False) -> list[Conversation]:
        """The conversations, most recently imported first."""
        with self._vault.read() as session:
            return conversation_store.listed(session, with_undone=with_undone)

    @operation(Effect.READS)
    def of_notes(self, note_ids: tuple[int, ...]) -> list[int]:
        """The numbers of the conversations that these notes are from."""
        with self._vault.read() as session:
            return conversation_store.of_notes(session, note_ids)

    @operation(Effect.READS)
    def read(self, number: int, start: int, count: int | None) -> list[Turn]:
        """Its turns in the order said. The first is at 0."""
        with self._vault.read() as session:
            _require(session, [number])
            ids = turn_store.in_order(session, number)[max(start, 0) :]
            ids = ids if count is None else ids[: max(count, 0)]
            found = turn_store.get(session, ids)
        return [found[each] for each in ids]

    @operation(Effect.READS)
    def transcript(self, number: int) -> Transcript:
        with self._vault.read() as session:
            found = conversation_store.transcript(
                session, number, _require(session, [number])[number]
            )
        if not len(found.turn_ids):
            raise InvalidRequestError("The import of that conversation has been taken back.")
        return found

    @operation(Effect.READS)
    def turns(self, turn_ids: list[int]) -> list[Turn]:
        with self._vault.read() as session:
            return list(turn_store.get(session, turn_ids).values())

    @operation(Effect.READS)
    def turns_with(self, number: int, letters: str) -> list[int]:
        """The ids of its turns that have these letters, in any case."""
        with self._vault.read() as session:
            return session.column(
                "SELECT id FROM live_turns WHERE conversation_id = ? "
                "AND contains(lower(text), lower(?))",
                number,
                clean_text(letters),
            )

    @operation(Effect.READS)
    def related(self, number: int) -> list[RelatedConversation]:
        with self._vault.read() as session:
            return conversation_store.related(session, number, _RELATED)

    @operation(Effect.READS)
    def digest(self) -> Digest:
        with self._vault.read() as session:
            return digest.read(session)

    @operation(Effect.DESTROYS)
    def rename(self, number: int, title: str, caller: Caller = OWNER) -> None:
        """The title outlasts later imports. An empty one brings back the file's own."""
        title = checked_title(title)
        self._change([number], "Renamed a conversation", caller, given_title=title)

    @operation(Effect.DESTROYS)
    def pin(self, numbers: list[int], pinned: bool, caller: Caller = OWNER) -> None:
        summary = f"{'Pinned' if pinned else 'Unpinned'} {counted(len(numbers), 'conversation')}"
        self._change(list(dict.fromkeys(numbers)), summary, caller, pinned=pinned)

    def _change(
        self, numbers: list[int], summary: str, caller: Caller, **values: str | bool
    ) -> None:
        with self._vault.transaction(caller) as transaction:
            _require(transaction.session, numbers)
            seq = transaction.record(Cause(ChangeKind.RENAME, Actor.USER, summary)).seq
            conversation_store.change(transaction.session, numbers, seq, **values)


def _require(session: Session, numbers: list[int]) -> dict[int, str]:
    titles = conversation_store.titles(session, (each for each in numbers if 0 < each < 2**63))
    if missing := [each for each in numbers or [0] if each not in titles]:
        raise InvalidRequestError(f"There is no conversation {missing[0]} in this vault.")
    return titles
