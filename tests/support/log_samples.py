"""The sample of each log format, as the files that it consists of."""

import zipfile
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "sources" / "formats" / "samples"
NAMES = sorted(path.name for path in SAMPLES.glob("[!.]*"))


def files_of(sample):
    path = SAMPLES / sample
    if path.is_dir():
        return {note.name: note.read_bytes() for note in sorted(path.rglob("*.md"))}
    if path.suffix != ".zip":
        return {sample: path.read_bytes()}
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
