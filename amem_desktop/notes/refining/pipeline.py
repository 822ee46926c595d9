"""The three steps of A-MEM for one note. The result is a proposal: nothing is stored here."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from amem_desktop.errors import BadReplyError
from amem_desktop.llm.prompting import Asker
from amem_desktop.notes.records import Description, Link, Note, NoteState
from amem_desktop.notes.refining import construction, evolution, linking
from amem_desktop.notes.refining.construction import Setting
from amem_desktop.notes.refining.linking import Candidate

_CANDIDATES = 5
_MOST_JUDGED = 3
_MOST_EVOLUTIONS_TRIED = 2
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
    links: Sequence[Link] = ()
    evolutions: Sequence[Evolution] = ()


class Neighbourhood(Protocol):
    def nearest(self, note: Note) -> list[Candidate]:
        """Notes near this one, nearest first, that it may still be linked to."""

    def considering(self, candidates: Sequence[Candidate]) -> None:
        """Hear which notes go to the model."""


def propose(note: Note, setting: Setting, neighbourhood: Neighbourhood, asker: Asker) -> Proposal:
    speakers = setting.speakers
    built = asker.ask(
        construction.prompt(note, setting), partial(construction.read, note=note, setting=setting)
    )
    described = note.described_by_model(built.value)
    if not (candidates := _worth_judging(described, neighbourhood.nearest(described), setting)):
        return Proposal(built.value, built.call_id)
    neighbourhood.considering(candidates)
    links = asker.ask(
        linking.prompt(described, candidates),
        partial(linking.read, note=described, candidates=candidates, speakers=speakers),
    ).value

    linked = {link.other(note.id) for link in links}
    neighbours = [each.note for each in candidates if each.note.id in linked]
    return Proposal(
        built.value, built.call_id, links, _evolve(neighbours, described, speakers, asker)
    )


def _evolve(
    neighbours: Sequence[Note], new: Note, speakers: Collection[str], asker: Asker
) -> list[Evolution]:
    """At most one evolution. What the same person said before is the likeliest to gain."""
    gaining = [old for old in neighbours if evolution.stands_to_gain(old, new, speakers)]
    gaining.sort(key=lambda old: old.speaker != new.speaker)
    for old in gaining[:_MOST_EVOLUTIONS_TRIED]:
        with suppress(BadReplyError):  # the note and its links are sound without it
            read = partial(evolution.read, old=old, new=new, speakers=speakers)
            evolved = asker.ask(evolution.prompt(old, new), read)
            if evolved.value:
                return [Evolution(old, evolved.value, evolved.call_id)]
    return []


def _worth_judging(note: Note, nearest: Sequence[Candidate], setting: Setting) -> list[Candidate]:
    """The nearest notes that are close enough to be worth their tokens. A later draft is left
    for its own turn, so that each pair is judged once, and in the order that lets it evolve."""
    eligible = [
        each
        for each in nearest
        if each.note.id != note.id
        and (each.note.state is NoteState.REFINED or each.note.order < note.order)
    ]

    def linkable(some: Iterable[Candidate]) -> list[Candidate]:
        return [c for c in some if linking.could_be_linked(note, c.note, setting.speakers)]

    close = [each for each in linkable(eligible[:_CANDIDATES]) if each.cosine >= _LEAST_COSINE]
    closest = [each for each in close if each.cosine >= close[0].cosine - _COSINE_BELOW_BEST]
    # What this note may continue or answer is judged even if others are nearer.
    continued = [each for each in close if each.note.speaker == note.speaker][:1]
    answered = linkable(
        each
        for each in eligible
        if each.note.id == setting.previous_note_id and each.note.content.rstrip().endswith("?")
    )
    chosen = {each.note.id for each in (*continued, *answered)}
    chosen.update(
        [each.note.id for each in closest if each.note.id not in chosen][
            : _MOST_JUDGED - len(chosen)
        ]
    )
    return [each for each in eligible if each.note.id in chosen]
