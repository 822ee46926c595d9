"""Evidence and questions as a model reads them."""

import re
from dataclasses import replace

from amem_desktop.ask.evidence.lines import gist_of
from amem_desktop.ask.records import Evidence
from amem_desktop.llm.prompting import excerpt
from amem_desktop.text.passages import split_sentences
from amem_desktop.text.prose import without_filler
from amem_desktop.text.relative_dates import written
from amem_desktop.text.times import local_day
from amem_desktop.text.words import stems

QUESTION_BYTES = 500
_ONLY_A_NAME = re.compile(r"(?:Hey |Hi )?[A-Z][a-z]+!")
_PICTURE = re.compile(r"\[Image: a photo(?:graphy?)? of ")


def as_read(evidence: Evidence, *, is_dated: bool = True) -> str:
    said = local_day(evidence.memory.time) if is_dated else None
    text = evidence.gist if evidence.is_brief else _trimmed(evidence, is_dated=is_dated)
    when = f"[{written(said)}] " if said else ""
    return f"{when}{text}{' (changed later)' * evidence.superseded}".replace('"', "'")


def framed(question: str, lines: str) -> str:
    """Asked first as well, so that the model reads the evidence knowing what to look for."""
    return f"Question: {question}\n\n{lines}\n\nQuestion: {question}"


def both_ends(question: str) -> str:
    """A long question may come before its background or after it."""
    line, half = " ".join(question.split()).replace('"', "'"), QUESTION_BYTES // 2
    if len(encoded := line.encode()) <= QUESTION_BYTES:
        return line
    return f"{excerpt(line, half)} {encoded[-half:].decode(errors='ignore')}"


def _trimmed(evidence: Evidence, *, is_dated: bool) -> str:
    """Without greetings and the questions at its end, which cost time and answer nothing."""
    memory = evidence.memory if is_dated else replace(evidence.memory, time=None)
    said = (without_filler(each) for each in split_sentences(memory.text))
    kept = [
        each
        for each in said
        if each in evidence.gist
        or (stems(each) and not each.endswith("?") and not _ONLY_A_NAME.fullmatch(each))
    ]
    return gist_of(memory, _PICTURE.sub("[Image: ", " ".join(kept) or memory.text))
