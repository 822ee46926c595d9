"""The folder's copies of pictures and documents. Each is named by its content, so none changes."""

import shutil
from collections.abc import Collection
from pathlib import Path

from amem_desktop.exports.markdown.manifest import Manifest
from amem_desktop.jobs.task import Task
from amem_desktop.sources.attachments.store import path_of
from amem_desktop.system.files import replacing


def update(folder: Path, listed: Manifest, files: Collection[str], vault: Path, task: Task) -> None:
    """The list names a copy before it is made, so that erasing finds it after a kill too."""
    if (copies := folder / "Attachments").is_symlink():
        return
    files = {file for file in files if path_of(vault, file).exists()}
    if new := files - set(listed.files):
        listed.files = sorted({*listed.files, *new})
        listed.save(folder)
    for file in listed.files:
        task.raise_if_cancelled()
        copy = copies / (stored := path_of(vault, file)).name
        if file not in files:
            copy.unlink(missing_ok=True)
        elif not copy.exists():
            copies.mkdir(mode=0o700, exist_ok=True)
            with stored.open("rb") as original, replacing(copy) as written:
                shutil.copyfileobj(original, written)
    listed.files = sorted(files)
