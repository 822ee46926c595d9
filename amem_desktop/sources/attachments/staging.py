"""An import's pictures and documents wait in a scratch folder until its turns are stored."""

import hashlib
import io
import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from amem_desktop.jobs.task import Task
from amem_desktop.sources.attachments import pictures, store
from amem_desktop.sources.attachments.finding import TEXT_NAME, AttachedFiles
from amem_desktop.sources.attachments.records import MAX_FILE_BYTES, FileKind
from amem_desktop.sources.files.archives import ZIP_DAMAGE
from amem_desktop.sources.files.problems import BadFileError
from amem_desktop.sources.files.source import InputFile
from amem_desktop.sources.formats.common.derived_ids import content_id
from amem_desktop.sources.formats.common.tally import Tally
from amem_desktop.sources.intake import Arrival
from amem_desktop.sources.records import Skipped
from amem_desktop.system.folders import attachment_folder
from amem_desktop.vault.storage.session import Session

_Use = tuple[int, str, str, int]  # a conversation, its turn's source id, a name and a position


class StagedFiles:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._uses = defaultdict[Path, dict[str, list[_Use]]](dict)  # by root, and name found
        self._rows: list[dict[str, object]] = []
        self._left_out = Tally()

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def is_wanted(self) -> bool:
        return bool(self._uses)

    def take(self, arrival: Arrival) -> None:
        """Also of turns that the vault has, which an earlier import may have brought bare."""
        new = {each.turn.files: each.source_id for each in arrival.new_turns if each.turn.files}
        for turn in arrival.logged.turns:
            for position, file in enumerate(turn.files):
                own_id = turn.id or content_id(turn)
                is_renamed = new.get(turn.files, "").startswith(f"{own_id}~")
                source_id = new[turn.files] if is_renamed else own_id
                uses = self._uses[arrival.path].setdefault(file.found, [])
                uses.append((arrival.known.id, source_id, file.name, position))

    def copy(self, known: set[tuple[int, str, str]], task: Task) -> None:
        for root, by_name in self._uses.items():
            wanted = {n for n, uses in by_name.items() if any(u[:3] not in known for u in uses)}
            for done, source in enumerate(
                AttachedFiles(root, task).opened(wanted) if wanted else ()
            ):
                task.report("Copying pictures and documents", done, len(wanted))
                try:
                    self._copy(source, by_name[source.name])
                except BadFileError as error:
                    self._left_out.add(source.name, str(error))

    def report(self) -> Iterator[Skipped]:
        return self._left_out.report()

    def store(self, session: Session, vault: Path) -> None:
        """The files are in place before the rows commit, so that no row lacks its file."""
        if self._rows:
            attachment_folder(vault).mkdir(mode=0o700, exist_ok=True)
            for path in self._scratch.iterdir():
                path.replace(store.path_of(vault, path.name))
            store.add(session, self._rows)

    def _copy(self, source: InputFile, uses: list[_Use]) -> None:
        try:
            content = source.stream.read(MAX_FILE_BYTES + 1)
        except (OSError, *ZIP_DAMAGE) as error:
            raise BadFileError("it is damaged") from error
        if len(content) > MAX_FILE_BYTES:
            raise BadFileError(f"it is over the limit of {MAX_FILE_BYTES // 10**6} MB for a file")
        kind, suffix = _kind_of(content, uses[0][2])
        file = f"{hashlib.sha256(content).hexdigest()[:32]}.{suffix}"
        with (self._scratch / file).open("wb") as copy:
            copy.write(content)
            copy.flush()
            os.fsync(copy.fileno())
        fields = "conversation_id", "source_id", "name", "position"
        about = {"file": file, "kind": kind.value}
        self._rows += [dict(zip(fields, use, strict=True)) | about for use in uses]


def _kind_of(content: bytes, name: str) -> tuple[FileKind, str]:
    if content.startswith(b"%PDF-"):
        return FileKind.PDF, "pdf"
    if TEXT_NAME.search(name):
        return FileKind.TEXT, "txt"
    try:
        with pictures.opened(io.BytesIO(content)) as picture:
            return FileKind.PICTURE, (picture.format or "").lower().replace("mpo", "jpeg")
    except (OSError, ValueError, SyntaxError) as error:
        raise BadFileError("it is not a text, a PDF or a picture of a kind that is read") from error
