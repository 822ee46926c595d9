"""Reading a log that is still being written, at a cost that does not grow with it."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from amem_desktop.errors import UnreadableLogError
from amem_desktop.jobs.task import Task
from amem_desktop.sources.files.disk import DiskFile
from amem_desktop.sources.files.json_lines import parse_line
from amem_desktop.sources.files.problems import BadFileError
from amem_desktop.sources.formats import amem_log
from amem_desktop.sources.formats.coding_agents import claude_code, codex, copilot_cli, gemini_cli
from amem_desktop.sources.formats.reading import read_files
from amem_desktop.sources.records import LoggedConversation

ONLY_APPENDED_TO = {each.NAME for each in (amem_log, claude_code, codex, copilot_cli, gemini_cli)}
_START_BYTES, _OVERLAP_BYTES = 32_000, 128_000
_LONGEST_LINE = 32_000_000


@dataclass(frozen=True)
class Growth:
    conversations: list[LoggedConversation]  # with some of their earlier turns
    earlier: set[tuple[str | None, str | None]]  # the keys and ids of those

    def without_strays(self, stored: Container[str]) -> list[LoggedConversation] | None:
        """An earlier turn that is not stored was erased or undone, or is the end of one that the
        excerpt cut. None if nothing stored is left to show which conversation has grown."""
        found = []
        for each in self.conversations:
            old = {turn.id for turn in each.turns if (each.key, turn.id) in self.earlier}
            if old and not any(key in stored for key in old):
                return None
            turns = (turn for turn in each.turns if turn.id not in old or turn.id in stored)
            found.append(replace(each, turns=tuple(turns)))
        return found


def end_of_last_line(path: Path, size: int) -> int:
    """Just after the last line end before `size`, or 0."""
    with path.open("rb") as file:
        stop = size
        while stop > max(size - _LONGEST_LINE, 0):
            file.seek(start := max(stop - 65_536, 0))
            if (found := file.read(stop - start).rfind(b"\n")) >= 0:
                return start + found + 1
            stop = start
    return 0


def is_whole_record(path: Path, start: int, stop: int) -> bool:
    """A line of JSON shows by itself that it is complete."""
    with path.open("rb") as file, suppress(BadFileError):
        file.seek(start)
        line = file.read(min(stop - start, _LONGEST_LINE))
        return isinstance(parse_line(line.decode(errors="replace")), dict)
    return False


def growth(file: DiskFile, read_to: int, task: Task) -> Growth | None:
    """From the log's start, which names it, and its end. None if all of it must be read."""
    with file.path.open("rb") as stream:
        stream.readline(_LONGEST_LINE)
        first_line = stream.tell()
    start = min(max(end_of_last_line(file.path, min(_START_BYTES, read_to)), first_line), read_to)
    overlap = max(end_of_last_line(file.path, max(read_to - _OVERLAP_BYTES, 0)), start)

    def read(stop: int) -> list[LoggedConversation]:
        parts = range(start), range(overlap, stop)
        excerpt = replace(file, size=sum(map(len, parts)), parts=parts)
        with suppress(UnreadableLogError):
            items = list(read_files(file.path, [excerpt], task))
            return [each for each in items if isinstance(each, LoggedConversation)]
        return []

    before, after = read(read_to), read(file.size)
    if not (before and after and all(c.key and all(t.id for t in c.turns) for c in after)):
        return None
    return Growth(after, {(each.key, turn.id) for each in before for turn in each.turns})
