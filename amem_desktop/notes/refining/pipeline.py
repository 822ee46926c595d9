"""One note's facts, and the three steps of A-MEM. The result is a proposal: nothing is stored."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from amem_desktop.errors import BadReplyError
from amem_desktop.llm.prompting import Asker
from amem_desktop.notes.facts import wording
from amem_desktop.notes.records import Citation, Description, Link, Note, NoteState, Relation
from amem_desktop.notes.refining import construction, evolution, fact_finding, linking
from amem_desktop.notes.refining.construction import Material
from amem_desktop.notes.refining.fact_finding import NewFacts
from amem_desktop.notes.refining.linking import Candidate
from amem_desktop.notes.segments import summary
from amem_desktop.notes.segments.key_sentences import Sentence, read_sentences

_CANDIDATES = 5
_MOST_JUDGED = 2
_LEAST_COSINE = 0.45
_COSINE_BELOW_BEST = 0.12


@dataclass(frozen=True)
class Evolution:
    before: Note
    description: Description
    call_id: int


@dataclass(frozen=True)
class Proposal:
    description: Description
    call_id: int
    facts: NewFacts
    links: Sequence[Link] = ()
    evolutions: Sequence[Evolution] = ()


class Neighbourhood(Protocol):
    def nearest(self, note: Note) -> list[Candidate]:
        """Notes near this one, nearest first, that it may still be linked to."""

    def similar_facts(self, fact: Note, new_facts: Sequence[Note]) -> list[Candidate]:
        """The stored facts that still hold and the given new ones, nearest first."""

    def considering(self, candidates: Sequence[Candidate]) -> None:
        """Hear which notes go to the model."""


def propose(
    material: Material, cited: Collection[Citation], neighbourhood: Neighbourhood, asker: Asker
) -> Proposal:
    """`cited` are the sources of the facts that the note has or had."""
    note, speakers = material.note, material.speakers
    sentences = read_sentences(material.turns, speakers)
    worded = fact_finding.worded(sentences, cited, asker)
    if note.is_summary:
        material = _with_key_lines(material, sentences, worded)
    elif worded and "content" not in note.locked:
        material = replace(material, main_fact=worded[max(worded, key=lambda s: s.worth)].content)
    built = asker.ask(construction.prompt(material), partial(construction.read, material=material))
    facts = fact_finding.set_against_others(
        wording.joined(worded), neighbourhood.similar_facts, asker
    )
    described = note.described_by_model(built.value)
    # A note with a replaced fact is linked and evolved for that reason, without the model.
    changed = {each.citations[-1].turn_id for pair in facts.replacements for each in pair}
    nearest = [c for c in neighbourhood.nearest(described) if changed.isdisjoint(c.note.turn_ids)]
    if not (candidates := _worth_judging(described, nearest, speakers)):
        return Proposal(built.value, built.call_id, facts)
    neighbourhood.considering(candidates)
    links = asker.ask(
        linking.prompt(described, candidates),
        partial(linking.read, note=described, candidates=candidates, speakers=speakers),
    ).value
    # Two segments on the same topic add nothing to each other.
    adding = (k for k in links if len(note.turn_ids) < 2 or k.relation is not Relation.SAME_TOPIC)
    linked = {link.other(note.id) for link in adding}
    neighbours = [each.note for each in candidates if each.note.id in linked]
    evolutions = _evolve(neighbours, described, speakers, asker)
    return Proposal(built.value, built.call_id, facts, links, evolutions)


def _with_key_lines(
    material: Material, sentences: Sequence[Sentence], facts: dict[Sentence, Note]
) -> Material:
    """A fact is shown in place of its sentence, since it leaves no doubt about who is meant."""
    shown = {*summary.key_lines(sentences), *facts}
    lines = (
        facts[each].content
        if each in facts
        else wording.as_said(replace(each, refers_to=None)).content
        for each in sentences
        if each in shown
    )
    stated = (each for each in sentences if each in shown and not each.is_question)
    main = max(stated, key=lambda each: each.worth - 2 * bool(each.refers_to), default=None)
    main_fact = (facts.get(main) or wording.as_said(main)).content if main else ""
    return replace(material, lines=tuple(lines), main_fact=main_fact)


def _evolve(
    neighbours: Sequence[Note], new: Note, speakers: Collection[str], asker: Asker
) -> list[Evolution]:
    """At most one evolution. What the same person said before is the likeliest to gain."""
    gaining = [old for old in neighbours if evolution.stands_to_gain(old, new, speakers)]
    if old := min(gaining, key=lambda old: old.speaker != new.speaker, default=None):
        with suppress(BadReplyError):  # the note and its links are sound without it
            read = partial(evolution.read, old=old, new=new, speakers=speakers)
            evolved = asker.ask(evolution.prompt(old, new), read)
            if evolved.value:
                return [Evolution(old, evolved.value, evolved.call_id)]
    return []


def _worth_judging(
    note: Note, nearest: Sequence[Candidate], speakers: Collection[str]
) -> list[Candidate]:
    """The nearest notes that are close enough to be worth their tokens. A later draft is left
    for its own turn, so that each pair is judged once, and in the order that lets it evolve."""
    eligible = [
        each
        for each in nearest
        if each.note.id != note.id
        and (each.note.state is NoteState.REFINED or each.note.order < note.order)
    ]
    close = [
        each
        for each in eligible[:_CANDIDATES]
        if each.cosine >= _LEAST_COSINE and linking.could_be_linked(note, each.note, speakers)
    ]
    closest = [each for each in close if each.cosine >= close[0].cosine - _COSINE_BELOW_BEST]
    return closest[:_MOST_JUDGED]
