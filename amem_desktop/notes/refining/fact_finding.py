"""A segment's facts: chosen by code, worded by the model, and set against the facts so far."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeAlias

from amem_desktop.errors import BadReplyError
from amem_desktop.llm.prompting import Asker
from amem_desktop.notes.facts import replacing, wording
from amem_desktop.notes.records import Citation, Note
from amem_desktop.notes.refining.linking import Candidate
from amem_desktop.notes.segments import key_sentences
from amem_desktop.notes.segments.key_sentences import Sentence
from amem_desktop.notes.segments.worth import WORTH_KEEPING

MOST_FACTS = 6
_WORTH_QUOTING = 0.8  # a sentence that refers to another, when the model could not word it
_MOST_COMPARED_A_FACT, _MOST_COMPARED_A_NOTE = 2, 4
FindSimilar: TypeAlias = Callable[[Note, Sequence[Note]], list[Candidate]]
"""For a fact, the stored facts that still hold and the given new ones, nearest first."""


@dataclass
class NewFacts:
    facts: list[Note] = field(default_factory=list)  # numbered from -1 down until they are stored
    replacements: list[tuple[Note, Note]] = field(default_factory=list)  # earlier, later


def worded(
    sentences: Sequence[Sentence], cited: Collection[Citation], asker: Asker
) -> dict[Sentence, Note]:
    """`cited` are the sources of the facts that the note has or had, which are not made again."""
    best = key_sentences.best(sentences, MOST_FACTS, WORTH_KEEPING)
    chosen = [each for each in best if Citation(each.turn.id, each.quote) not in cited]
    chosen = chosen[: max(MOST_FACTS - len(cited), 0)]
    facts = {each: wording.as_said(each) for each in chosen}
    if asked := wording.fitting([each for each in chosen if wording.needs_the_model(each)]):
        reply = asker.ask(wording.prompt(asked), partial(wording.read, sentences=asked))
        for sentence, fact in zip(asked, reply.value, strict=True):
            is_unclear = sentence.refers_to and fact == facts[sentence]
            facts[sentence] = fact
            if is_unclear and sentence.worth < _WORTH_QUOTING:
                del facts[sentence]
    return facts


def set_against_others(facts: Sequence[Note], find_similar: FindSimilar, asker: Asker) -> NewFacts:
    """Repeats are left out."""
    found, compared = NewFacts(), 0
    for number, unnumbered in enumerate(facts, 1):
        fact = replace(unnumbered, id=-number)
        outdated = {earlier.id for earlier, _ in found.replacements}
        similar = [c for c in find_similar(fact, found.facts) if c.note.id not in outdated]
        if any(replacing.is_repeat(fact, each.note, each.cosine) for each in similar):
            continue
        found.facts.append(fact)
        pairs = (sorted((each.note, fact), key=lambda note: note.order) for each in similar)
        suspects = [(old, new) for old, new in pairs if replacing.may_replace(old, new)]
        for old, new in suspects[: min(_MOST_COMPARED_A_FACT, _MOST_COMPARED_A_NOTE - compared)]:
            compared += 1
            with suppress(BadReplyError):  # both facts are sound without it
                if (
                    replacing.is_plain(old, new)
                    or asker.ask(replacing.prompt(old, new), replacing.read).value
                ):
                    found.replacements.append((old, new))
                    break
    return found
