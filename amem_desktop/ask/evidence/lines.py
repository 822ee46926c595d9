"""Short lines of evidence: a turn's facts, and its sentences where no fact has taken them up."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from amem_desktop.arrays import Vectors
from amem_desktop.ask.questions.scopes import Shared
from amem_desktop.llm.records import Embedder
from amem_desktop.notes.facts import fact_store
from amem_desktop.notes.facts.records import Fact
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.records import ItemId
from amem_desktop.notes.segments.key_sentences import Sentence, read_sentences
from amem_desktop.search import item_store
from amem_desktop.search.first_stage import FirstStage
from amem_desktop.search.reranking.records import SearchItem
from amem_desktop.sources import turn_store
from amem_desktop.sources.records import Turn
from amem_desktop.text.passages import best_passage, mentioned
from amem_desktop.text.prose import plain_line, plain_text, without_filler
from amem_desktop.text.relative_dates import with_dates_resolved
from amem_desktop.text.strings import one_line
from amem_desktop.text.times import epoch_seconds, local_day
from amem_desktop.text.words import stems
from amem_desktop.vault.storage.session import Session

_CHARACTERS_READ = 1500
_COMPARED_A_TURN = 4
_WORDS_BESIDE_MEANING = 0.4
_WORTH_OF_A_FACT = 1.0  # more than its sentence
_LONGEST_REFERENT = 140
_PICTURE = re.compile(r"\[Image: [^\]]+\]")


@dataclass(frozen=True)
class Line:
    memory: SearchItem  # with all of its text
    quote: str  # as the turn has it
    said: str  # without Markdown and filler, after what its pronouns stand for
    worth: float  # whatever the question
    is_question: bool = False
    is_by_assistant: bool = False
    fact: str = ""
    is_outdated: bool = False
    covers: float = 0.0  # its share of the question's words
    match: float = 0.0  # that, and its meaning

    @cached_property
    def gist(self) -> str:
        return self.fact or gist_of(self.memory, self.said)

    @property
    def order(self) -> tuple[float, int]:
        return when_said(self.memory)


def gist_of(memory: SearchItem, said: str) -> str:
    words = " ".join(with_dates_resolved(said, local_day(memory.time)).split())
    speaker = one_line(memory.speaker, 40)
    return f"{speaker}: {words}" if speaker and not memory.section else words


def when_said(memory: SearchItem) -> tuple[float, int]:
    return epoch_seconds(memory.time) or 0, memory.id.number


def read_lines(
    session: Session,
    items: Sequence[ItemId],
    found: FirstStage,
    subject: str,
    shared: Shared | None,
) -> dict[ItemId, list[Line]]:
    """Every item that is still in the vault has at least one."""
    memories = item_store.get(session, items)
    memories = _as_shared(session, memories, shared) if shared else memories
    facts = defaultdict[int | None, list[Fact]](list)
    for fact in _facts_in_reach(session, items, found, shared):
        facts[fact.source.turn_id].append(fact)
    positions = found.corpus.positions(item_keys.pack(items))
    by_assistant = np.append(found.corpus.by_assistant, False)[positions].tolist()
    speakers = {each.speaker for each in memories.values()}
    return {
        item: list(_of_memory(memories[item], facts[item.turn_id], speakers, subject, is_reply))
        for item, is_reply in zip(items, by_assistant, strict=True)
        if item in memories
    }


def matched(
    lines: dict[ItemId, list[Line]], subject: str, embedder: Embedder | None
) -> dict[ItemId, list[Line]]:
    """Each item's lines, the best match first. Only the likeliest are compared by meaning."""
    asked, likeliest = stems(subject), {}
    for item, own in lines.items():
        covers = [len(mentioned(asked, each.said)) / max(len(asked), 1) for each in own]
        scored = (replace(each, covers=share) for each, share in zip(own, covers, strict=True))
        likeliest[item] = sorted(scored, key=lambda each: -4 * each.covers - each.worth / 3)
    texts = [each.said for own in likeliest.values() for each in own[:_COMPARED_A_TURN]]
    cosines = dict(zip(texts, _cosines(texts, subject, embedder).tolist(), strict=True))
    return {
        item: sorted(
            (
                replace(e, match=cosines.get(e.said, 0) + _WORDS_BESIDE_MEANING * e.covers)
                for e in o
            ),
            key=lambda each: -each.match,
        )
        for item, o in likeliest.items()
    }


def telling(lines: Sequence[Line]) -> Line:
    """The line of one item that says most about the question."""
    return max(lines, key=lambda e: e.match + 0.04 * min(e.worth, 2) - 0.3 * e.is_question)


def _cosines(texts: list[str], subject: str, embedder: Embedder | None) -> Vectors:
    if not (embedder and texts and subject.strip()):
        return np.zeros(len(texts), np.float32)
    vectors = embedder.embed([(text,) for text in (subject, *texts)])
    return np.asarray(vectors[1:] @ vectors[0])


def _as_shared(
    session: Session, memories: dict[ItemId, SearchItem], shared: Shared
) -> dict[ItemId, SearchItem]:
    """A note that speaks for its turn may have hidden words. Secrets are masked before any text
    is cut, since a part of one would not be known."""
    hidden = [e for e in memories.values() if e.turn_id and (e.note_id or 0) not in shared.note_ids]
    turns = turn_store.get(session, (each.id.number for each in hidden))
    own = {e.id: replace(e, text=turns[e.id.number].text, note_id=None, title="") for e in hidden}
    return {item: replace(e, text=shared.mask(e.text)) for item, e in (memories | own).items()}


def _facts_in_reach(
    session: Session, items: Sequence[ItemId], found: FirstStage, shared: Shared | None
) -> list[Fact]:
    """A fact that also quotes a turn out of reach has no wording here, but may be outdated."""
    facts = fact_store.citing(session, (item.turn_id for item in items if item.turn_id))
    cited = fact_store.cited_turns(session, (fact.id for fact in facts)) if facts else {}
    visible = set(np.intersect1d([*cited], shared.note_ids).tolist()) if shared else cited

    def is_in_reach(fact: Fact) -> bool:
        keys = item_keys.pack(map(ItemId.of_turn, cited[fact.id]))
        return fact.id in visible and bool(found.allows(keys).all())

    return [fact if is_in_reach(fact) else replace(fact, text="") for fact in facts]


def _of_memory(
    memory: SearchItem,
    facts: Sequence[Fact],
    speakers: Collection[str],
    subject: str,
    is_by_assistant: bool,
) -> Iterator[Line]:
    role = "assistant" if is_by_assistant else "user"
    text = best_passage(memory.text, subject, _CHARACTERS_READ)
    turn = Turn(0, 0, "", "", memory.speaker, role, memory.time, text)
    sentences = [each for each in read_sentences([turn], speakers) if each.stems]
    for sentence in sentences:
        said, quote = _with_referent(sentence), sentence.quote
        line = Line(memory, quote, said, sentence.worth, sentence.is_question, is_by_assistant)
        if fact := next((each for each in facts if _is_of(each, quote)), None):
            worth = line.worth + _WORTH_OF_A_FACT
            line = replace(line, fact=fact.text, is_outdated=not fact.is_current, worth=worth)
        yield line
    for picture in _PICTURE.findall(text)[:1]:
        yield Line(memory, picture, picture, -3.0)
    if not sentences:
        yield Line(memory, text[:300], plain_line(text, 300), -3.0, False, is_by_assistant)


def _is_of(fact: Fact, quote: str) -> bool:
    return quote in fact.source.quote or fact.source.quote in quote


def _with_referent(sentence: Sentence) -> str:
    said = sentence.text + "." * sentence.text[-1].isalnum()
    earlier = sentence.refers_to.quote if sentence.refers_to else ""
    if not earlier or len(earlier) > _LONGEST_REFERENT:
        return said
    return f"{without_filler(plain_text(earlier))} {said}"
