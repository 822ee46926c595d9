"""Finds the files that turns refer to, and only in what the user chose to import."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PurePath, PurePosixPath
from unicodedata import normalize

from amem_desktop.jobs.task import Task
from amem_desktop.sources.files import names
from amem_desktop.sources.files.disk import DiskFile, find_files, open_files, shown_name
from amem_desktop.sources.files.source import InputFile
from amem_desktop.sources.formats.common.insertions import Heading
from amem_desktop.sources.formats.common.json_chats import NO_VISIBLE_TEXT, titled
from amem_desktop.sources.records import LoggedConversation, LoggedFile, LoggedTurn, Skipped
from amem_desktop.text.strings import clean_text, one_line

_ASSET_ID = re.compile(r"file[-_][a-z0-9]+")
_KEPT = re.compile(
    r"\.(?:png|jpe?g|gif|webp|bmp|heic|avif|tiff?|pdf|dat)$|^file[-_][a-z0-9]+$", re.IGNORECASE
)
TEXT_NAME = re.compile(
    r"\.(?:txt|md|markdown|rst|csv|tsv|log|json|ya?ml|toml|xml|html?|tex|sql|py|[jt]sx?|java|go|rs"
    r"|c|h|cpp|cs|rb|sh|kt|swift)$",
    re.IGNORECASE,
)
_MOST_A_TURN = 100


class AttachedFiles:
    """`root` is a folder, a zip, or a log. A log's files are those that lie where it says."""

    def __init__(self, root: Path, task: Task) -> None:
        self._root, self._task = root, task

    def found_in(self, logged: LoggedConversation) -> LoggedConversation | Skipped:
        """Without the files that are not there, and without the turns that were nothing else."""
        if not any(turn.files for turn in logged.turns):
            return logged
        turns = (self._with_files(turn) if turn.files else turn for turn in logged.turns)
        if kept := tuple(turn for turn in turns if turn.text.strip()):
            return replace(logged, turns=kept)
        return Skipped(titled(logged.file or shown_name(self._root), logged.title), NO_VISIBLE_TEXT)

    def opened(self, wanted: Collection[str]) -> Iterator[InputFile]:
        """Those with these `found` names. Each is open until the next is taken."""

        def is_wanted(folder: str, relative: PurePath) -> bool:
            return _name_of(folder, relative) in wanted or _is_a_zip(relative)

        beside = (self._root.parent / name for name in wanted if name.startswith("./"))
        files = [
            *(DiskFile(p, f"./{p.relative_to(self._root.parent).as_posix()}", 0) for p in beside),
            *self._on_disk(is_wanted),
        ]
        for source in open_files(files, self._task, is_wanted):
            if isinstance(source, InputFile) and source.name in wanted:
                yield source

    def _with_files(self, turn: LoggedTurn) -> LoggedTurn:
        found = ((file, self._find(file)) for file in turn.files[:_MOST_A_TURN])
        named = (replace(f, found=at, name=_shown_name(f, at)) for f, at in found if at)
        files = tuple(e for e in named if _KEPT.search(e.name) or TEXT_NAME.search(e.name))
        labels = "\n".join(f"[{Heading.ATTACHMENT} {each.name}]" for each in files)
        return replace(turn, text=turn.text if turn.text.strip() else labels, files=files)

    def _find(self, file: LoggedFile) -> str:
        """Of several with that name, the nearest to the log."""
        reference = PurePosixPath(file.reference.replace("\\", "/"))
        if file.log == shown_name(self._root):
            return self._beside_the_log(reference)
        ending = _plain("/".join(part for part in reference.parts if part not in ("..", "/")))
        exact = _plain(os.path.normpath(PurePosixPath(file.log).parent / reference))
        fitting = (
            name
            for name in self._by_name.get(_plain(reference.name), ())
            if _ASSET_ID.fullmatch(ending) or _plain(name).endswith(f"/{ending}")
        )

        def nearness(name: str) -> tuple[bool, int, int]:
            shared = set(PurePosixPath(name).parents) & set(PurePosixPath(file.log).parents)
            return _plain(name) == exact, len(shared), -len(name)

        return max(fitting, key=nearness, default="")

    def _beside_the_log(self, reference: PurePosixPath) -> str:
        folder, is_an_id = self._root.parent, _ASSET_ID.fullmatch(_plain(str(reference)))
        paths = folder.glob(f"{reference}[.-]*") if is_an_id else [folder / reference]
        for path in paths:
            inside = Path(os.path.realpath(path)).is_relative_to(folder.resolve())
            if inside and path.is_relative_to(folder) and os.path.isfile(path):  # noqa: PTH113
                relative = path.relative_to(folder)
                return "" if names.is_never_read(relative) else f"./{relative.as_posix()}"
        return ""

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        listed = defaultdict[str, list[str]](list)

        def note(folder: str, relative: PurePath) -> bool:
            is_a_link = folder == shown_name(self._root) and (self._root / relative).is_symlink()
            if not (is_a_link or names.is_never_read(relative)):
                asset = _ASSET_ID.match(name := _plain(relative.name))
                for key in {name, asset[0] if asset else name}:
                    listed[key].append(_name_of(folder, relative))
            return _is_a_zip(relative)

        for _ in open_files(self._on_disk(note), self._task, note):
            self._task.raise_if_cancelled()
        return listed

    def _on_disk(self, is_wanted: names.Wanted) -> list[DiskFile]:
        """A link inside a folder may lead anywhere."""
        files = (
            e for e in find_files(self._root, self._task, is_wanted) if isinstance(e, DiskFile)
        )
        return [each for each in files if each.path == self._root or not each.path.is_symlink()]


def _shown_name(file: LoggedFile, found: str) -> str:
    own = PurePosixPath(found).name
    return one_line(file.name or re.sub(r"^file[-_][A-Za-z0-9]{20,}-", "", own), 120)


def _name_of(folder: str, relative: PurePath) -> str:
    return clean_text(f"{folder}/{relative.as_posix()}")


def _is_a_zip(relative: PurePath) -> bool:
    return relative.suffix.lower() == ".zip" and not names.is_never_read(relative)


def _plain(name: str) -> str:
    return normalize("NFC", name).casefold().replace("\\", "/")
