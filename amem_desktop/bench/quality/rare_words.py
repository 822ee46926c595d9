"""Whether a word that only one turn has brings that turn first."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from amem_desktop.bench.quality.datasets import Case, reading
from amem_desktop.bench.quality.workbench import Workbench
from amem_desktop.search.records import SearchOptions
from amem_desktop.sources.records import Turn
from amem_desktop.text.strings import HANGUL
from amem_desktop.text.words import korean_noun

_WORD = re.compile(r"[가-힣]+|(?<![\w'’])[a-z]{3,}(?![\w'’])")


@dataclass(frozen=True)
class RareWords:
    words: int
    first: int
    missed: list[str]


def measure_rare_words(workbench: Workbench, log: Path, count: int) -> RareWords:
    """A Korean noun is asked for without the particle that the turn gives it."""
    with reading(log, "a log in UTF-8"):
        case = Case(log.name, log.read_text(encoding="utf-8"), ())
    with workbench.opened(case) as engine:
        numbers = [each.id for each in engine.conversations.listed()]
        rare = _rare([turn for n in numbers for turn in engine.conversations.read(n, 0, None)])
        asked = random.Random(0).sample(sorted(rare), min(count, len(rare)))
        missed = []
        for done, word in enumerate(asked):
            workbench.task.report("Searching", done, len(asked))
            hits = engine.search.search(word, 1, SearchOptions()).hits
            missed += [word] * ([hit.id.turn_id for hit in hits] != [rare[word]])
    return RareWords(len(asked), len(asked) - len(missed), missed)


def _rare(turns: list[Turn]) -> dict[str, int]:
    turns_with, wanted = defaultdict[str, set[int]](set), set[str]()
    for turn in turns:
        for written in _WORD.findall(turn.text.lower()):
            word = korean_noun(written)[0] if HANGUL.match(written) else written
            turns_with[word].add(turn.id)
            wanted.update([word] if word and (word.isascii() or word != written) else ())
    return {word: min(turns_with[word]) for word in wanted if len(turns_with[word]) == 1}
