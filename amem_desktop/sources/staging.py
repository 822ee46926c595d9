"""New turns wait in a temporary file until every log has been read.

The vault then takes them in one transaction, so a damaged file or a cancelled import changes
nothing, memory stays bounded, and other writes are not held up by the reading.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

import pyarrow as pa

from amem_desktop.jobs.task import Task
from amem_desktop.sources.attachments.staging import StagedFiles
from amem_desktop.sources.intake import Arrival
from amem_desktop.sources.records import ImportReceipt
from amem_desktop.sources.source_matching import Delivery, source_for
from amem_desktop.sources.turn_store import TURN_SCHEMA, ConversationRow
from amem_desktop.text.times import epoch_seconds
from amem_desktop.vault.storage.memory_limit import ROWS_A_READ
from amem_desktop.vault.storage.session import Session

_BATCH_CHARACTERS = 8_000_000
_BATCH_ROWS = 20_000


class StagedImport:
    def __init__(
        self,
        file: IO[bytes],
        files: StagedFiles,
        next_conversation_id: int,
        next_turn_id: int,
        account: str = "",
    ) -> None:
        """`account` stands in for those that the logs name."""
        self._account, self.files = account, files
        self.heaviest_rows = 0
        self._conversations: dict[int, ConversationRow] = {}  # the new ones
        self._deliveries: dict[tuple[Path, str], Delivery] = {}
        self._weight = 0
        self._file = file
        self._stream = pa.ipc.new_stream(file, TURN_SCHEMA)
        self._first_conversation_id = next_conversation_id
        self._first_turn_id = next_turn_id
        self._rows: list[tuple[object, ...]] = []
        self._characters = 0
        self._count = 0

    def take(self, arrival: Arrival) -> None:
        known = arrival.known
        self._note_delivery(arrival)
        self.files.take(arrival)
        for new in arrival.new_turns:
            turn = new.turn
            identity = (self._first_turn_id + self._count, known.id, new.source_id)
            said = (turn.speaker, turn.role, turn.time, epoch_seconds(turn.time), turn.text)
            self._rows.append((*identity, *said, new.text_key))
            self._weigh(turn.text)
            self._count += 1
            self._characters += len(turn.text)
            if self._characters > _BATCH_CHARACTERS or len(self._rows) >= _BATCH_ROWS:
                self._flush()

    def with_files(self, receipt: ImportReceipt) -> ImportReceipt:
        skipped = *receipt.skipped, *self.files.report()
        return replace(receipt, skipped=skipped, files=len(self.files))

    def new_conversations(self, session: Session) -> list[ConversationRow]:
        """Store each new conversation's source, and return the conversations."""
        return [
            replace(self._conversations[number], source=source)
            for delivery in self._deliveries.values()
            if delivery.new
            for source in [source_for(session, delivery)]
            for number in sorted(delivery.new)
        ]

    def turns(self, task: Task) -> pa.RecordBatchReader:
        """The staged turns. The stream ends early if the task is cancelled."""
        self._flush()
        self._stream.close()
        self._file.seek(0)

        def batches() -> Iterator[pa.RecordBatch]:
            done = 0
            for batch in pa.ipc.open_stream(self._file):
                task.report("Storing", done, self._count)
                if task.cancelled:
                    return
                done += batch.num_rows
                yield batch

        return pa.RecordBatchReader.from_batches(TURN_SCHEMA, batches())

    def _note_delivery(self, arrival: Arrival) -> None:
        known, logged = arrival.known, arrival.logged
        origin = arrival.path, self._account or logged.account
        delivery = self._deliveries.setdefault(origin, Delivery(*origin))
        if known.id < self._first_conversation_id:
            if len(arrival.new_turns) < len(logged.turns):
                delivery.repeated.add(known.id)
        elif known.id not in self._conversations:
            self._conversations[known.id] = ConversationRow(
                known.id, known.key, logged.title, logged.format, source=0
            )
            delivery.new.add(known.id)

    def _weigh(self, text: str) -> None:
        self._weight = len(text.encode()) + (self._weight if self._count % ROWS_A_READ else 0)
        self.heaviest_rows = max(self.heaviest_rows, self._weight)

    def _flush(self) -> None:
        if self._rows:
            columns = [list(column) for column in zip(*self._rows, strict=True)]
            self._stream.write_batch(pa.record_batch(columns, schema=TURN_SCHEMA))
        self._rows, self._characters = [], 0
