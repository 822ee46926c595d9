"""Link generation: which of the nearest notes are really related, how, and why.

The reply has a slot for each numbered candidate. The model never sees an id, so it cannot invent
one, and it must judge every candidate: asked to pick from a list, a small model picks by position.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from amem_desktop.errors import BadReplyError
from amem_desktop.llm.prompting import decode_reply, excerpt, object_schema, text_schema
from amem_desktop.llm.records import Prompt
from amem_desktop.notes.grounding import (
    GroundingText,
    claims,
    denies,
    gives_other_number,
    statements,
    tells_of_change,
    tidy_sentence,
)
from amem_desktop.notes.records import Link, LinkOrigin, Note, Relation
from amem_desktop.text.strings import one_line
from amem_desktop.text.words import subject_words

_UNRELATED = "unrelated"
_LESSER_RELATIONS = Relation.SAME_TOPIC.value, Relation.ELABORATES.value, _UNRELATED
_RELATIONS = *_LESSER_RELATIONS, Relation.UPDATES.value, Relation.CONTRADICTS.value
_INSTRUCTIONS = (
    "For each old note, give in JSON the specific thing that it shares with the new note, and how "
    "the new note relates to it."
)
_EXAMPLE = (
    "New: A sold the X to a Y.\n1. A wants to sell the X.\n2. B likes Z.",
    '{"1":{"both_about":"selling the X","relation":"elaborates"},'
    '"2":{"both_about":"nothing","relation":"unrelated"}}',
)
_MAX_SUBJECT = 60
# Such as "floor, a lift" and "12 km", which name no subject.
_NO_PHRASE = re.compile(
    r",| an? |\b(?:Dr|Mrs?|Ms)$|^(?:\d|(?:one|two|three|four|five|six|ten) )|\d \w+$", re.IGNORECASE
)
_GIST_BYTES, _CHARACTERS_COMPARED = 300, 1600


@dataclass(frozen=True)
class Candidate:
    note: Note
    cosine: float


@dataclass(frozen=True)
class _Verdict:
    both_about: str
    relation: str


def could_be_linked(note: Note, other: Note, speakers: Collection[str]) -> bool:
    """A link's reason must be found in both notes, so without a common word there is none."""
    said = claims(f"{excerpt(note.content, 2000)} {note.context}", speakers)
    return bool(GroundingText.of_notes(other).supported(said))


def prompt(note: Note, candidates: Sequence[Candidate]) -> Prompt:
    lines = [f"{number}. {_gist(each.note)}" for number, each in enumerate(candidates, 1)]
    # Between segments, only a replaced fact shows an update.
    offered = _LESSER_RELATIONS if len(note.turn_ids) > 1 else _RELATIONS
    relation = {"type": "string", "enum": list(offered)}
    verdict = object_schema(both_about=text_schema(_MAX_SUBJECT), relation=relation)
    schema = object_schema(**{str(number): verdict for number in range(1, len(lines) + 1)})
    question = "\n".join([f"New: {_gist(note)}", *lines])
    return Prompt("link", _INSTRUCTIONS, question, schema, 110 * len(lines), (_EXAMPLE,))


def read(
    text: str, note: Note, candidates: Sequence[Candidate], speakers: Collection[str]
) -> list[Link]:
    """The links whose stated subject is in both notes. Each points back in time."""
    verdicts = decode_reply(text, dict[str, _Verdict])
    offered = {str(number): each for number, each in enumerate(candidates, 1)}
    if verdicts.keys() != offered.keys():
        raise BadReplyError("The reply did not judge the notes that were offered.")
    if any(verdict.relation not in _RELATIONS for verdict in verdicts.values()):
        raise BadReplyError("The reply used a relation that was not offered.")
    links = []
    for number, candidate in offered.items():
        verdict = verdicts[number]
        subject = _shared_subject(verdict.both_about, note, candidate.note, speakers)
        if verdict.relation != _UNRELATED and subject:
            earlier, later = sorted((note, candidate.note), key=lambda each: each.order)
            relation = _evident(Relation(verdict.relation), earlier, later)
            reason = f"{subject[0].upper()}{subject[1:]}."
            links.append(
                Link(later.id, earlier.id, relation, LinkOrigin.MODEL, reason, candidate.cosine)
            )
    return links


def _gist(note: Note) -> str:
    if len(note.turn_ids) > 1:
        return excerpt(f"{note.title}. {note.context or note.content}", _GIST_BYTES)
    return excerpt(note.context or f"{note.speaker or 'User'}: {note.content}", _GIST_BYTES)


def _shared_subject(stated: str, first: Note, second: Note, speakers: Collection[str]) -> str:
    """The model's words if both notes bear them out, and otherwise a phrase that both have. A
    reply says "it" where its context names the thing, so contexts count, but one turn must say it.
    """
    subject = tidy_sentence(stated, _MAX_SUBJECT).rstrip(".")
    said = claims(subject, [first.speaker, second.speaker, *speakers])
    shared = GroundingText(first.content, second.content).supported(said)
    shared = GroundingText.of_notes(first).supported(shared) & GroundingText.of_notes(
        second
    ).supported(shared)
    if 2 * len(shared) > len(said) and len(shared) > 1:
        return subject
    # One word in common, such as "fashion", tells a reader nothing.
    phrase = _longest_shared_phrase(first, second, speakers) if shared else ""
    is_a_name = bool(shared) and shared == said and not subject.islower()
    return phrase or (subject if is_a_name else "")


def _longest_shared_phrase(first: Note, second: Note, speakers: Collection[str]) -> str:
    """Of two or more subject words that follow each other in both, as the first note has it."""
    texts = [f"{note.context}\n{note.content[:_CHARACTERS_COMPARED]}" for note in (first, second)]
    own, other = (list(subject_words(text, speakers)) for text in texts)
    matcher = SequenceMatcher(None, [w.stem for w in own], [w.stem for w in other], autojunk=False)
    start, _, size = matcher.find_longest_match()
    if size < 2:
        return ""
    span = texts[0][own[start].start : own[start + size - 1].stop]
    phrase = one_line(re.split(r"[.!?]\s|\n", span)[0], _MAX_SUBJECT)
    return phrase if " " in phrase and not _NO_PHRASE.search(phrase) else ""


def _evident(relation: Relation, earlier: Note, later: Note) -> Relation:
    """Small models call almost anything an update or a contradiction. Both cast doubt on the
    earlier note, so they stand only if the text shows a change."""
    if relation not in (Relation.UPDATES, Relation.CONTRADICTS):
        return relation
    old, new = statements(earlier.content), statements(later.content)
    lesser = Relation.ELABORATES if len(claims(new) - claims(old)) > 3 else Relation.SAME_TOPIC
    if len(earlier.turn_ids) > 1 or len(later.turn_ids) > 1:
        return lesser
    other_number = gives_other_number(old, new)
    one_denies = denies(old) != denies(new)
    if relation is Relation.CONTRADICTS and (one_denies or other_number):
        return relation
    return Relation.UPDATES if other_number or tells_of_change(new) else lesser
