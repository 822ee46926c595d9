"""Note construction: a note's title, context, keywords and tags.

The prompt holds no other note's text and no example, because small models then describe those.
"""

import re
from collections import defaultdict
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
from amem_desktop.notes.grounding import GroundingText, claims, tidy_sentence, tidy_terms
from amem_desktop.notes.records import Description, Note
from amem_desktop.sources.records import Turn
from amem_desktop.text.prose import LONGEST_HEADLINE, plain_text
from amem_desktop.text.strings import HANGUL
from amem_desktop.text.words import speaker_name_test

_INSTRUCTIONS = (
    "Summarize the chat as JSON in its language, with keywords, a short specific title, a context "
    "of one sentence that says who did what, and tags."
)
_MAX_CONTEXT = 240
# Keywords come first: having quoted the text, the model goes on to describe it.
_SCHEMA = object_schema(
    keywords=list_schema(text_schema(32), 2, 4),
    title=text_schema(LONGEST_HEADLINE + 10),
    context=text_schema(_MAX_CONTEXT),
    tags=list_schema(text_schema(24), 1, 2),
)
_CONTENT_BYTES, _LINE_BYTES, _MOST_LINES = 1600, 280, 8
_LEAST_SUPPORT, _LEAST_SUPPORT_IN_A_SEGMENT = 0.25, 0.6
_NOT_A_SUMMARY = re.compile(r"\b(?:I|[Mm]y|[Ww]e|[Oo]ur|[Yy]our?|나는|내가|저는)\b|\?")
_DATE_AT_END = re.compile(r"(?:^|,? (?:on|in) )(?:\d+ )?[A-Z][a-z]+ (?:\d+, )?\d{4}$")
# A model that opens a quotation ends its JSON string instead.
_BREAKS_OFF = re.compile(r"\b(?:an?|the|her|his|their|its|of|as|and|about|is|are)\s*$")


@dataclass(frozen=True)
class Material:
    """What a note is described from."""

    note: Note
    turns: tuple[Turn, ...] = ()
    lines: tuple[str, ...] = ()  # of a segment, shown in place of its content
    main_fact: str = ""  # which stands in for a context that fails its checks

    @property
    def speakers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([self.note.speaker or "User", *(t.speaker for t in self.turns)]))


@dataclass(frozen=True)
class _Reply:
    keywords: list[str]
    context: str
    tags: list[str]
    title: str = ""


def prompt(material: Material) -> Prompt:
    question = "\n".join(excerpt(line, _LINE_BYTES) for line in material.lines[:_MOST_LINES])
    if not question:
        text = excerpt(plain_text(material.note.content[: 2 * _CONTENT_BYTES]), _CONTENT_BYTES)
        question = f'{excerpt(material.speakers[0], 60)}: "{text}"'
    return Prompt("construct", _INSTRUCTIONS, question, _SCHEMA, 400)


def read(text: str, material: Material) -> Description:
    reply, note, names = decode_reply(text, _Reply), material.note, material.speakers
    texts = (*material.lines, *(turn.text for turn in material.turns)) if material.lines else ()
    source = GroundingText(note.content, *texts)
    known = GroundingText(note.content, *texts, *names)
    keywords = [
        keyword
        for keyword in tidy_terms(reply.keywords, 8)
        if _is_grounded(keyword, source, names)
        and not speaker_name_test(names)(keyword)
        and not _DATE_AT_END.match(keyword)
    ]
    title = " ".join(plain_text(reply.title).split()).strip(" .\"'“”")
    title = _DATE_AT_END.sub("", title)  # which the note shows anyway
    is_apt = _is_grounded(title, source, names) and not known.invented_number(title)
    # A typed note or a Markdown file keeps the title that its author knows it by.
    keeps_title = not note.turn_ids or any(t.conversation == note.title for t in material.turns)
    try:
        context = _checked_context(reply.context, material, source, known)
    except BadReplyError:
        if not (material.main_fact and keywords and is_apt):
            raise
        context = material.main_fact
    return Description(
        tuple(keywords[:5]) or note.keywords,
        tidy_terms((tag.casefold() for tag in reply.tags if _is_a_tag(tag, names)), 3),
        context,
        title[0].upper() + title[1:] if is_apt and not keeps_title else note.given_title,
    )


def _checked_context(
    given: str, material: Material, source: GroundingText, known: GroundingText
) -> str:
    context = tidy_sentence(given, _MAX_CONTEXT)
    if _BREAKS_OFF.search(given) and context.endswith(f"{given.split()[-1]}."):
        raise BadReplyError("The context broke off in mid-sentence.")
    if material.main_fact and _NOT_A_SUMMARY.search(context):
        raise BadReplyError("The context did not say who is meant.")
    said = claims(context, material.speakers)
    least = _LEAST_SUPPORT_IN_A_SEGMENT if material.lines else _LEAST_SUPPORT
    if len(source.supported(said)) < max(least * len(said), 1):
        raise BadReplyError("The context had too little in common with the note's text.")
    if specific := known.invented_specific(context):
        raise BadReplyError(f"The context mentioned “{specific}”, which the note does not.")
    if name := _misattributed(context, material.turns):
        raise BadReplyError(f"The context gave {name} what someone else said.")
    return context


def _misattributed(context: str, turns: tuple[Turn, ...]) -> str | None:
    """A person whose name is followed mostly by words that only another person used."""
    texts = defaultdict(list)
    for turn in turns:
        if turn.speaker and not turn.is_by_assistant:
            texts[turn.speaker].append(turn.text)
    if len(texts) < 2:
        return None
    _, *parts = re.split(f"({'|'.join(map(re.escape, texts))})", context)
    anyone = GroundingText(*(text for each in texts.values() for text in each))
    for name, clause in zip(parts[::2], parts[1::2], strict=True):
        said = anyone.supported(claims(clause, texts))
        own = GroundingText(*texts[name]).supported(said)
        # Only nouns count in Korean, and it leaves subjects out, so fewer borrowed words mislead.
        if len(said - own) > (1 if HANGUL.search(clause) else len(own) + 1):
            return str(name)
    return None


def _is_grounded(term: str, source: GroundingText, names: tuple[str, ...]) -> bool:
    said = claims(term, names)
    is_short = len(term) <= LONGEST_HEADLINE
    return is_short and bool(said) and 2 * len(source.supported(said)) >= len(said)


def _is_a_tag(tag: str, names: tuple[str, ...]) -> bool:
    return len(tag) <= 40 and not (_DATE_AT_END.match(tag) or speaker_name_test(names)(tag))
