"""New turns wait in a temporary file until every log has been read.

The vault then takes them in one transaction, so a damaged file or a cancelled import changes
nothing, memory stays bounded, and other writes are not held up by the reading.
"""

from collections.abc import Iterator
from typing import IO

import pyarrow as pa

from amem_desktop.domain.task import Task
from amem_desktop.domain.times import epoch_seconds
from amem_desktop.engine.intake import Arrival
from amem_desktop.store.turns import TURN_SCHEMA, Conversation

_BATCH_CHARACTERS = 8_000_000
_BATCH_ROWS = 20_000


class StagedImport:
    def __init__(self, file: IO[bytes], next_conversation_id: int, next_turn_id: int) -> None:
        self.new_conversations: dict[int, Conversation] = {}
        self._file = file
        self._stream = pa.ipc.new_stream(file, TURN_SCHEMA)
        self._first_conversation_id = next_conversation_id
        self._first_turn_id = next_turn_id
        self._rows: list[tuple[object, ...]] = []
        self._characters = 0
        self._count = 0

    def take(self, arrival: Arrival) -> None:
        known, logged = arrival.known, arrival.logged
        if known.id >= self._first_conversation_id:
            conversation = Conversation(
                known.id, known.key, logged.title, logged.format, arrival.source
            )
            self.new_conversations.setdefault(known.id, conversation)
        for new in arrival.new_turns:
            turn = new.turn
            identity = (self._first_turn_id + self._count, known.id, new.source_id)
            said = (turn.speaker, turn.role, turn.time, epoch_seconds(turn.time), turn.text)
            self._rows.append((*identity, *said, new.text_key))
            self._count += 1
            self._characters += len(turn.text)
            if self._characters > _BATCH_CHARACTERS or len(self._rows) >= _BATCH_ROWS:
                self._flush()

    def turns(self, task: Task) -> pa.RecordBatchReader:
        """It ends early if the task is cancelled."""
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

    def _flush(self) -> None:
        if self._rows:
            columns = [list(column) for column in zip(*self._rows, strict=True)]
            self._stream.write_batch(pa.record_batch(columns, schema=TURN_SCHEMA))
        self._rows, self._characters = [], 0
