"""Note construction: a turn's context, keywords and tags.

The prompt holds no other note's text, because small models then describe the wrong one.
"""

import re
from dataclasses import dataclass

from amem_desktop.errors import BadReplyError
from amem_desktop.llm.prompting import (
    decode_reply,
    excerpt,
    list_schema,
    object_schema,
    text_schema,
)
from amem_desktop.llm.records import Prompt
from amem_desktop.notes.records import Description, Note
from amem_desktop.notes.refining.grounding import (
    GroundingText,
    claims,
    reports_speech,
    tidy_sentence,
    tidy_terms,
)
from amem_desktop.text.times import local_iso_day
from amem_desktop.text.words import speaker_name_test

_INSTRUCTIONS = (
    "Summarize each chat message on its own, as JSON in its language. keywords: its key terms. "
    "context: one short sentence with its facts, naming the speaker. tags: broad categories."
)
_EXAMPLE = (
    'Ana to Raj (2021-04-02): "Thanks! I sold my old van. Does your ferry run on Sundays?"',
    '{"keywords":["old van","ferry"],"context":"Ana sold her old van and asks if Raj\'s ferry '
    'runs on Sundays.","tags":["transport"]}',
)
_EXAMPLE_CLAIMS = claims("Ana Raj van ferry")
_MAX_CONTEXT = 240
# Keywords come first: having quoted the message, the model goes on to describe it and not the
# example.
_SCHEMA = object_schema(
    keywords=list_schema(text_schema(32), 2, 4),
    context=text_schema(_MAX_CONTEXT),
    tags=list_schema(text_schema(24), 1, 2),
)
_CONTENT_BYTES = 1600
_SHORT_REPLY_CHARACTERS = 160
_LEAST_SUPPORT = 0.25
# A model that opens a quotation ends its JSON string instead.
_BREAKS_OFF = re.compile(r"\b(?:an?|the|her|his|their|its|of|as|and|about|is|are)\s*$")


@dataclass(frozen=True)
class Setting:
    """Where in a conversation a turn was said."""

    speakers: tuple[str, ...] = ()
    previous_keywords: tuple[str, ...] = ()
    previous_note_id: int | None = None


@dataclass(frozen=True)
class _Reply:
    keywords: list[str]
    context: str
    tags: list[str]


def prompt(note: Note, setting: Setting) -> Prompt:
    heading = excerpt(note.speaker, 60) or "User"
    listeners = [speaker for speaker in setting.speakers if speaker != note.speaker]
    if len(listeners) == 1:
        heading += f" to {excerpt(listeners[0], 60)}"
    if details := ", ".join(filter(None, [local_iso_day(note.time), _subject_hint(note, setting)])):
        heading += f" ({details})"
    question = f'{heading}: "{excerpt(note.content, _CONTENT_BYTES)}"'
    return Prompt("construct", _INSTRUCTIONS, question, _SCHEMA, 260, (_EXAMPLE,))


def read(text: str, note: Note, setting: Setting) -> Description:
    reply = decode_reply(text, _Reply)
    names = [note.speaker or "User", *setting.speakers]
    own_text = GroundingText(note.content)
    shown = GroundingText(note.content, *names, _subject_hint(note, setting))
    context = _attributed(tidy_sentence(reply.context, _MAX_CONTEXT), note, setting)
    if _BREAKS_OFF.search(reply.context) and context.endswith(f"{reply.context.split()[-1]}."):
        raise BadReplyError("The context broke off in mid-sentence.")
    said = claims(context, names)
    invented = said - shown.supported(said)
    supported = own_text.supported(said)
    if invented & _EXAMPLE_CLAIMS:
        raise BadReplyError("The context described the prompt's example, not this note.")
    if not supported or len(supported) < _LEAST_SUPPORT * len(supported | invented):
        raise BadReplyError("The context had too little in common with the note's text.")
    if specific := shown.invented_specific(_without_date(context, note)):
        raise BadReplyError(f"The context mentioned “{specific}”, which the note does not.")
    keywords = [
        keyword
        for keyword in tidy_terms(reply.keywords, 8)
        if _is_grounded(keyword, own_text) and not speaker_name_test(tuple(names))(keyword)
    ]
    tags = tidy_terms((tag.casefold() for tag in reply.tags if len(tag) <= 40), 3)
    return Description(tuple(keywords[:5]) or note.keywords, tags, context)


def _attributed(context: str, note: Note, setting: Setting) -> str:
    """Small models copy the heading's "A to B", or make the listener the one who explains."""
    for listener in (name for name in setting.speakers if note.speaker and name != note.speaker):
        rest = context.removeprefix(f"{note.speaker} to {listener}").lstrip(", ")
        if rest != context and rest.partition(" ")[0].endswith("s"):
            return f"{note.speaker} {rest}"
        rest = context.removeprefix(f"{listener} ")
        names_speaker = note.speaker.casefold() in context.casefold()
        is_retold = GroundingText(note.content).supports(
            listener.casefold()
        )  # may be a fact about them
        if (
            rest != context
            and reports_speech(rest.partition(" ")[0])
            and not (names_speaker or is_retold)
        ):
            return f"{note.speaker} {rest}"
    return context


def _subject_hint(note: Note, setting: Setting) -> str:
    """A short reply says "it" and "they", and without a hint the model guesses what those are."""
    if len(note.content) > _SHORT_REPLY_CHARACTERS or not setting.previous_keywords:
        return ""
    return f"topic: {excerpt(', '.join(setting.previous_keywords[:2]), 100)}"


def _is_grounded(term: str, source: GroundingText) -> bool:
    said = claims(term)
    return len(term) <= 60 and bool(said) and 2 * len(source.supported(said)) >= len(said)


def _without_date(context: str, note: Note) -> str:
    """The model was told the note's date, so repeating it invents nothing."""
    day = local_iso_day(note.time)
    return context.replace(day, "").replace(day[:4], "")
