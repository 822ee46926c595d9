"""New turns wait in a temporary file until every log has been read.

The vault then takes them in one short transaction, so a damaged file or a cancelled import
changes nothing, memory stays bounded, and other writes are not held up by the reading.
"""

from typing import IO

import pyarrow as pa

from amem_desktop.domain.logs import ImportReceipt, LoggedConversation, Skipped
from amem_desktop.domain.times import epoch_seconds
from amem_desktop.engine.identity import Ledger
from amem_desktop.store.turns import TURN_SCHEMA, Conversation

_BATCH_CHARACTERS = 8_000_000
_BATCH_ROWS = 20_000


class StagedImport:
    def __init__(
        self, file: IO[bytes], ledger: Ledger, next_conversation_id: int, next_turn_id: int
    ) -> None:
        self.new_conversations: dict[int, Conversation] = {}
        self.added = 0
        self._file = file
        self._stream = pa.ipc.new_stream(file, TURN_SCHEMA)
        self._ledger = ledger
        self._first_conversation_id = next_conversation_id
        self._first_turn_id = next_turn_id
        self._rows: list[tuple[object, ...]] = []
        self._characters = 0
        self._formats: dict[str, None] = {}
        self._conversation_ids: set[int] = set()
        self._turns = 0
        self._skipped: list[Skipped] = []

    def take(self, item: LoggedConversation | Skipped, source: str) -> None:
        if isinstance(item, Skipped):
            self._skipped.append(item)
            return
        known, new_turns = self._ledger.admit(item)
        self._formats[item.format] = None
        self._conversation_ids.add(known.id)
        self._turns += len(item.turns)
        if known.id >= self._first_conversation_id:
            conversation = Conversation(known.id, known.key, item.title, item.format, source)
            self.new_conversations.setdefault(known.id, conversation)
        for new in new_turns:
            turn = new.turn
            identity = (self._first_turn_id + self.added, known.id, new.source_id)
            said = (turn.speaker, turn.role, turn.time, epoch_seconds(turn.time), turn.text)
            self._rows.append((*identity, *said, new.text_key))
            self.added += 1
            self._characters += len(turn.text)
            if self._characters > _BATCH_CHARACTERS or len(self._rows) >= _BATCH_ROWS:
                self._flush()

    def turns(self) -> pa.RecordBatchReader:
        self._flush()
        self._stream.close()
        self._file.seek(0)
        return pa.ipc.open_stream(self._file)

    def receipt(self) -> ImportReceipt:
        return ImportReceipt(
            format=", ".join(self._formats),
            conversations=len(self._conversation_ids),
            turns=self._turns,
            added=self.added,
            duplicates=self._turns - self.added,
            skipped=tuple(self._skipped),
        )

    def _flush(self) -> None:
        if self._rows:
            columns = [list(column) for column in zip(*self._rows, strict=True)]
            self._stream.write_batch(pa.record_batch(columns, schema=TURN_SCHEMA))
        self._rows, self._characters = [], 0
