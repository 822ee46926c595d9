"""Memory evolution: an earlier note's description is rewritten in the light of a later one."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from amem_desktop.llm.prompting import decode_reply, excerpt, object_schema, text_schema
from amem_desktop.llm.records import Prompt
from amem_desktop.notes.grounding import (
    GroundingText,
    claims,
    statements,
    tidy_sentence,
    tidy_terms,
)
from amem_desktop.notes.records import Description, Note, NoteState
from amem_desktop.text.relative_dates import written
from amem_desktop.text.strings import HANGUL
from amem_desktop.text.times import local_day

_INSTRUCTIONS = (
    "Rewrite the old note so that it keeps its own facts and adds the main fact of the later "
    "note. Be brief. Reply in JSON, in the notes' language."
)
_EXAMPLE = (
    "Old: Ana wants to sell her van.\nLater: Ana tells Raj that a florist paid $900 for the van.",
    '{"note":"Ana wanted to sell her van; later a florist bought it for $900."}',
)
_MAX_CONTEXT = 340
_SCHEMA = object_schema(note=text_schema(_MAX_CONTEXT))
_LEAST_ROOM = 60
_LEAST_NEWS = 2  # words that the later note has and the earlier one lacks
_LEAST_NEWS_IN_AN_ANSWER = 3
_LEAST_GAIN = 2
_LEAST_KEPT = 0.4
_LEAST_SUPPORT = 0.7
_MOST_KEYWORDS = 7
_MOST_TAGS = 4


@dataclass(frozen=True)
class _Reply:
    note: str


def stands_to_gain(old: Note, new: Note, speakers: Collection[str]) -> bool:
    """Whether an evolution is worth a model call. A draft is never evolved: it would then pose
    as the model's work. A note gains from its own speaker going on, or from an answer to it;
    what others say about it is mostly praise."""
    has_room = len(old.context) <= _MAX_CONTEXT - _LEAST_ROOM
    if not (_can_change(old) and has_room and old.order < new.order):
        return False
    news = len(_news(old, new, speakers))
    if old.speaker == new.speaker:
        return news >= _LEAST_NEWS
    return "?" in old.content and news >= _LEAST_NEWS_IN_AN_ANSWER


def prompt(old: Note, new: Note) -> Prompt:
    question = f"Old: {excerpt(old.context, 1000)}\nLater: {excerpt(new.context, 700)}"
    return Prompt("evolve", _INSTRUCTIONS, question, _SCHEMA, 320, (_EXAMPLE,), attempts=2)


def read(text: str, old: Note, new: Note, speakers: Collection[str]) -> Description | None:
    """The evolved description, or None if the rewrite gains nothing, forgets or invents."""
    context = tidy_sentence(decode_reply(text, _Reply).note, _MAX_CONTEXT)
    names = [old.speaker, new.speaker, *speakers]
    rewritten, both = GroundingText(context), GroundingText.of_notes(old, new, names=names)
    own_facts = GroundingText(old.content).supported(claims(old.context, names))
    gained = rewritten.supported(_news(old, new, speakers))
    said = claims(context, names)
    if (
        len(gained) < _LEAST_GAIN
        or len(rewritten.supported(own_facts)) < _LEAST_KEPT * len(own_facts)
        or len(both.supported(said)) < _LEAST_SUPPORT * len(said)
        or both.invented_specific(context)
        or new.context.rstrip(".") == context.rstrip(".")
    ):
        return None
    now_mentioned = [
        keyword
        for keyword in new.keywords
        if (words := claims(keyword)) & gained and rewritten.supported(words) == words
    ]
    tags = [tag for tag in new.tags if rewritten.supported(claims(tag))]
    return Description(
        tidy_terms([*old.keywords, *now_mentioned], _MOST_KEYWORDS),
        tidy_terms([*old.tags, *tags], max(_MOST_TAGS, len(old.tags))),
        context,
        old.given_title,
    )


def with_change(old: Note, later_fact: Note) -> Note | None:
    """The note once one of its facts is replaced. The later fact is checked already, so this needs
    no model."""
    if not _can_change(old) or len(old.context) > 2 * _MAX_CONTEXT:
        return None
    when = f" on {written(day)}" if (day := local_day(later_fact.time)) else " later"
    label = f"변경({day})" if HANGUL.search(old.context) and day else f"Changed{when}"
    return replace(old, context=f"{old.context} {label}: {later_fact.content}")


def _can_change(note: Note) -> bool:
    return note.state is NoteState.REFINED and not ("context" in note.locked or note.section)


def _news(old: Note, new: Note, speakers: Collection[str]) -> set[str]:
    """What the later note states in its own words that the earlier one does not have."""
    said = claims(new.context, [old.speaker, new.speaker, *speakers])
    stated = GroundingText(statements(new.content)).supported(said)
    return stated - GroundingText.of_notes(old).supported(stated)
