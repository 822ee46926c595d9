"""Notes as a folder of Markdown files that Obsidian opens: front matter, text and wikilinks."""

import re
import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import yaml

from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.facts.records import Fact
from amem_desktop.notes.records import Link, Note

# Refused by some file system, or with a meaning inside a wikilink.
_UNSAFE = re.compile(r'[\\/:*?"<>|#^\[\]\x00-\x1f\x7f]+')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)
_NOT_IN_A_TAG = re.compile(r"[^\w/-]+")
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def write_notes(
    folder: Path, notes: Sequence[Note], links: Iterable[Link], facts: Iterable[Fact], task: Task
) -> int:
    """The folder appears whole or not at all, and none of the user's files is replaced."""
    names = _file_names(notes)
    outgoing: dict[int, list[Link]] = defaultdict(list)
    for link in links:
        if not link.removed and link.target in names:
            outgoing[link.source].append(link)
    facts_of_turn: dict[int, list[Fact]] = defaultdict(list)
    for fact in facts:
        facts_of_turn[fact.source.turn_id].append(fact)
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InvalidRequestError(f"{folder} is not empty; export to a new or empty folder.")
        with tempfile.TemporaryDirectory(dir=folder.parent, suffix=".partial") as scratch:
            partial = Path(scratch, "notes")
            partial.mkdir(mode=0o700)
            for done, note in enumerate(notes):
                task.raise_if_cancelled()
                if done % 200 == 0:
                    task.report("Exporting", done, len(notes))
                own = [fact for turn_id in note.turn_ids for fact in facts_of_turn[turn_id]]
                page = _page(note, own, outgoing[note.id], names)
                (partial / f"{names[note.id]}.md").write_bytes(page.encode())
            if folder.exists():
                folder.rmdir()
            partial.rename(folder)
    except OSError as error:
        raise InvalidRequestError(f"{folder} could not be written ({error.strerror}).") from error
    return len(notes)


def _file_names(notes: Sequence[Note]) -> dict[int, str]:
    """Each note's title made safe, and distinct even where case and accents' forms are ignored."""
    names: dict[int, str] = {}
    taken: set[str] = set()
    for note in notes:
        name = " ".join(_UNSAFE.sub(" ", note.title).split()).strip(". …") or "Note"
        if _WINDOWS_DEVICE.match(name):
            name = f"Note {name}"
        while (folded := unicodedata.normalize("NFD", name).casefold()) in taken:
            name += f" {note.id}"
        taken.add(folded)
        names[note.id] = name
    return names


def _page(note: Note, facts: list[Fact], links: list[Link], names: dict[int, str]) -> str:
    properties = {
        "title": note.title,
        "speaker": note.speaker,
        "date": note.time,
        "context": note.context,
        "section": note.section,
        "quotes": [each.quote for each in note.citations],
        "keywords": list(note.keywords),
        "tags": [tag for each in note.tags if (tag := _NOT_IN_A_TAG.sub("-", each).strip("-"))],
        "type": note.memory_type.value,
        "state": note.state.value,
        "amem_id": note.id,
    }
    front = yaml.dump(
        {key: value for key, value in properties.items() if value},
        Dumper=_DUMPER,
        allow_unicode=True,
        sort_keys=False,
        width=1_000_000,
    )
    lines = [
        f"- {link.relation.value} [[{names[link.target]}]]" + (link.reason and f": {link.reason}")
        for link in links
    ]
    stated = [" ".join(fact.text.split()) for fact in facts]
    items = [
        f"- {text}" if fact.is_current else f"- ~~{text}~~"
        for fact, text in zip(facts, stated, strict=True)
    ]
    sections = _section("Facts", items) + _section("Links", lines)
    return f"---\n{front}---\n\n{note.content}\n{sections}"


def _section(heading: str, lines: list[str]) -> str:
    return f"\n## {heading}\n\n" + "\n".join(lines) + "\n" if lines else ""
