import io
import json
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from amem_desktop.errors import UnreadableLogError
from amem_desktop.jobs.task import Task
from amem_desktop.sources.formats.reading import read_logs
from amem_desktop.sources.records import LoggedConversation, Question, ReadOptions, Skipped
from amem_desktop.sources.repeats.deduplicator import Deduplicator


@dataclass
class Reading:
    conversations: list
    skipped: list
    questions: list

    @property
    def turns(self):
        return [turn for conversation in self.conversations for turn in conversation.turns]

    @property
    def texts(self):
        return [turn.text for turn in self.turns]

    @property
    def times(self):
        return [turn.time for turn in self.turns]

    @property
    def said(self):
        return [(turn.speaker, turn.text) for turn in self.turns]


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


@pytest.fixture
def samples():
    return Path(__file__).parent / "samples"


@pytest.fixture
def read(tmp_path):
    """Read a path, or a new file of bytes, text or a JSON value."""

    def read(content, name="log.txt", **answers):
        path = content
        if not isinstance(content, Path):
            path = tmp_path / name
            path.write_bytes(as_bytes(content))
        items = list(read_logs(path, Task(), ReadOptions(**answers)))
        return Reading(
            conversations=[item for item in items if isinstance(item, LoggedConversation)],
            skipped=[item for item in items if isinstance(item, Skipped)],
            questions=[item for item in items if isinstance(item, Question)],
        )

    return read


@pytest.fixture
def imported(read):
    """Import into an imagined vault, and give the new texts by the number of their conversation."""
    deduplicator = Deduplicator([], next_id=1)

    def imported(content, name="log.txt"):
        deduplicator.begin_file()
        added = {}
        for conversation in read(content, name).conversations:
            known, new = deduplicator.admit(conversation)
            for each in new:
                added.setdefault(known.id, []).append(each.turn.text)
        return added

    return imported


@pytest.fixture
def refusal(read):
    def refusal(content, name="log.txt", **answers):
        with pytest.raises(UnreadableLogError) as caught:
            read(content, name, **answers)
        return str(caught.value)

    return refusal


@pytest.fixture
def fill():
    def fill(folder, files):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(as_bytes(content))
        return folder

    return fill


@pytest.fixture
def json_lines():
    return lambda values: "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in values)


@pytest.fixture
def zipped():
    def zipped(members, compression=zipfile.ZIP_DEFLATED):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in members.items():
                archive.writestr(zipfile.ZipInfo(name), as_bytes(content), compression)
        return buffer.getvalue()

    return zipped
