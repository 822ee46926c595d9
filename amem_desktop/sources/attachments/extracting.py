"""The text in a file. This runs in a child process, since the file may be anybody's."""

import io
import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from amem_desktop.jobs.task import Task
from amem_desktop.sources.attachments import pictures
from amem_desktop.sources.attachments.records import FileKind
from amem_desktop.sources.files.decoding import decode
from amem_desktop.system.processes import NO_CONSOLE

if TYPE_CHECKING:
    from PIL.Image import Image

NO_TESSERACT = "Install Tesseract, with its Korean data, to search the text in pictures."
MOST_CHARACTERS = 500_000
_MOST_SCANNED_PAGES = 10
_LONGEST_SIDE, _SMALL_SIDE = 6000, 1400
_LEAST_CONFIDENCE = 55  # of a line, out of 100; below it lie the "words" in a photo's texture
# A program that is started from the Dock or the Start menu has a short PATH.
_USUAL_FOLDERS = "/opt/homebrew/bin", "/usr/local/bin", r"C:\Program Files\Tesseract-OCR"


def tesseract() -> str | None:
    folders = os.pathsep.join(filter(os.path.isabs, _USUAL_FOLDERS))
    return shutil.which("tesseract") or shutil.which("tesseract", path=folders)


def text_of(path: Path, kind: FileKind, task: Task) -> str:
    if kind is FileKind.TEXT:
        return "".join(decode(iter([path.read_bytes()])))[:MOST_CHARACTERS]
    if kind is FileKind.PDF:
        return _of_pdf(path)
    return _recognised(pictures.upright(path, _LONGEST_SIDE))


def _of_pdf(path: Path) -> str:
    import pypdfium2

    text, scanned = "", 0
    for page in pypdfium2.PdfDocument(path):
        written = page.get_textpage().get_text_bounded().replace("\r\n", "\n").strip()
        if not written and tesseract() and (scanned := scanned + 1) <= _MOST_SCANNED_PAGES:
            written = _recognised(page.render(scale=2400 / max(page.get_size())).to_pil())
        if len(text := f"{text}\n\n{written}".strip()) >= MOST_CHARACTERS:
            break
    return text[:MOST_CHARACTERS]


def _recognised(picture: "Image") -> str:
    grey = picture.convert("L")
    if max(grey.size) <= _SMALL_SIDE:  # a screen's letters are too small for it
        grey = grey.resize((2 * grey.width, 2 * grey.height))
    grey.save(encoded := io.BytesIO(), "PPM")
    options = "-l", _languages(), "-c", "tessedit_create_tsv=1", "-c", "tessedit_create_txt=1"
    return _sure_lines(_run("stdin", "stdout", *options, given=encoded.getvalue()))


def _sure_lines(output: str) -> str:
    """The table has each word's confidence. The plain text, which is mixed with it, has the right
    spaces between Korean words."""
    confidences: dict[tuple[str, ...], list[float]] = {}
    written = []
    for line in output.splitlines():
        if len(cells := line.split("\t")) < 12:
            written += [line.strip()] * bool(line.strip())
        elif cells[0] == "5" and cells[11].strip():
            confidences.setdefault(tuple(cells[1:5]), []).append(float(cells[10]))
    means = [sum(each) / len(each) for each in confidences.values()]
    means = means if len(means) == len(written) else [100.0] * len(written)
    sure = (line for line, mean in zip(written, means, strict=True) if mean >= _LEAST_CONFIDENCE)
    return "\n".join(line for line in sure if re.search(r"\w\w", line))


@cache
def _languages() -> str:
    return "kor+eng" if "kor" in _run("--list-langs").split() else "eng"


def _run(*arguments: str, given: bytes = b"") -> str:
    return subprocess.run(
        [tesseract() or "tesseract", *arguments],
        input=given,
        capture_output=True,
        check=True,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        creationflags=NO_CONSOLE,
    ).stdout.decode(errors="replace")
