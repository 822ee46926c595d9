"""What the workspace adds to a question: facts, examples and instructions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from amem_desktop.domain.notes import Note
from amem_desktop.domain.workspace import EXAMPLES, INSTRUCTIONS
from amem_desktop.engine.core import Core
from amem_desktop.engine.vector_space import VectorSpace
from amem_desktop.engine.workspace.keeping import facts
from amem_desktop.memory.selfmem import comparing
from amem_desktop.store import notes, workspace

_MOST_RECALLED = 2
_LEAST_LIKENESS = 0.55
_ASKS_OF_THE_PAST = re.compile(
    r"\b(?:was|were|did|before|previous(?:ly)?|original(?:ly)?|used to|first|changed?)\b"
    r"|원래|전에|처음",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Facts:
    keys: tuple[int, ...] = ()  # each entry, after the latest turn that it cites
    replaced: frozenset[int] = frozenset()  # turns that only their earlier versions cite


class Recalling:
    def __init__(self, core: Core) -> None:
        self._core = core

    def facts(self, text: str, space: VectorSpace | None) -> Facts:
        if not self._core.settings.ask_uses_workspace:
            return Facts()
        with self._core.database.read() as session:
            found = _most_alike(facts(session), text, space)
            versions = notes.versions(session, (entry.id for entry in found)) if found else []
        keys = [key for e in found for key in (*(c.turn_id for c in e.citations[-1:]), -e.id)]
        contents = {entry.id: comparing.numbers(entry.content) for entry in found}
        current = {entry.id: {each.turn_id for each in entry.citations} for entry in found}
        # A replaced fact may keep its old quote, for its subject; its old number gives it away.
        replaced = {
            each.turn_id
            for version, *_ in versions
            for each in version.citations
            if each.turn_id not in current[version.id]
            or comparing.numbers(version.content) - contents[version.id]
        }
        return Facts(tuple(keys), frozenset(replaced - set(keys)))

    def examples(self, question: str, space: VectorSpace | None) -> list[Note]:
        return _most_alike(self._section(EXAMPLES), question, space)

    def instructions(self) -> Note | None:
        return next(reversed(self._section(INSTRUCTIONS)), None)

    def _section(self, name: str) -> list[Note]:
        with self._core.database.read() as session:
            return workspace.entries(session, name)


def with_facts(question: str, best: Sequence[int], facts: Facts) -> list[int]:
    """What has been replaced only misleads, unless the question is about the past."""
    stale = () if _ASKS_OF_THE_PAST.search(question) else facts.replaced
    return [key for key in dict.fromkeys([*best[:1], *facts.keys, *best[1:]]) if key not in stale]


def _most_alike(entries: list[Note], text: str, space: VectorSpace | None) -> list[Note]:
    """By meaning, or by words for one that has no vector yet."""
    if not entries:
        return []
    asked = comparing.subject(text)
    likeness = {
        e.id: 0.8 * len(asked & comparing.subject(e.content)) / max(len(asked), 1) for e in entries
    }
    if space:
        ids, vectors = space.note_vectors(likeness)
        cosines = vectors @ space.embedder.embed([(text,)])[0] if len(ids) else ()
        for note_id, cosine in zip(ids.tolist(), cosines, strict=True):
            likeness[note_id] = max(float(cosine), (likeness[note_id] + float(cosine)) / 2)
    alike = sorted(
        (e for e in entries if likeness[e.id] >= _LEAST_LIKENESS), key=lambda e: -likeness[e.id]
    )
    return alike[:_MOST_RECALLED]
