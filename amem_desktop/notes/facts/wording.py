"""Wording a chosen sentence as a fact.

Code fixes the speaker and the source, because a small model mixes them up. The model only rewords
what rules cannot, and a wording that fails a check gives way to the sentence as it was said.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from amem_desktop.errors import BadReplyError
from amem_desktop.llm.prompting import decode_reply, excerpt, object_schema, text_schema
from amem_desktop.llm.records import Prompt
from amem_desktop.notes.facts.comparing import numbers
from amem_desktop.notes.grounding import GroundingText, claims, denies, tidy_sentence, turns_round
from amem_desktop.notes.records import NOTE_FACTS, Citation, Note, NoteState
from amem_desktop.notes.segments.key_sentences import Sentence
from amem_desktop.text.dates import periods_in
from amem_desktop.text.prose import plain_text, without_filler
from amem_desktop.text.relative_dates import with_dates_resolved
from amem_desktop.text.strings import HANGUL, most_tokens, one_line
from amem_desktop.text.third_person import in_third_person, instructs
from amem_desktop.text.times import local_day

_INSTRUCTIONS = (
    "Restate each line as a fact about its speaker, in the third person and in the same language. "
    "Keep its words; add nothing."
)
# It has only letters where a fact has things, so nothing in it can be copied as a fact.
_EXAMPLE = (
    "1. A: I sold my X to a Y, it was great!\n"
    '2. Asked "How long have you had Z?" B: Two years now.',
    '{"1":"A sold their X to a Y.","2":"B has had Z for two years."}',
)
_LONGEST_FACT = 340
_LINE_BYTES, _REFERENT_BYTES, _NAME_BYTES = 360, 120, 40
_MOST_TOKENS_A_CALL = 1500
_LEAST_SUPPORT, _LEAST_KEPT = 0.8, 0.5
_ONLY_REPORTS = re.compile(r"^\S+ (?:discussed|talked|emphasized|expressed|reflected|asked|said,) ")
_NO_NAME = "", "you", "me", "user", "human", "note"  # the last is a Markdown file's speaker
_PLAIN_NAME = re.compile(r"\w[\w ]*")
_STILL_SPOKEN = re.compile(
    r"\b(?:I|[Mm]y|[Ww]e|[Oo]ur|[Yy]our?|me|[XYZ])\b|\b(?:나는|내가|저는)|\?"
)


def needs_the_model(sentence: Sentence) -> bool:
    """Only to say what a sentence refers to, or where no rule can name its speaker. An assistant's
    advice is best in its own words, and Korean often has no word for "I"."""
    if sentence.turn.is_by_assistant or instructs(sentence.text):
        return False
    is_plain = HANGUL.search(sentence.text) or in_third_person(sentence.text, _name(sentence))
    return bool(sentence.refers_to) or not is_plain


def fitting(sentences: Sequence[Sentence]) -> list[Sentence]:
    """As many as one prompt has room for."""
    kept = list(sentences)
    while sum(most_tokens(_line(each)) for each in kept) > _MOST_TOKENS_A_CALL:
        kept.pop()
    return kept


def prompt(sentences: Sequence[Sentence]) -> Prompt:
    question = "\n".join(f"{number}. {_line(each)}" for number, each in enumerate(sentences, 1))
    slots = {str(number): _slot(_name(each)) for number, each in enumerate(sentences, 1)}
    room = most_tokens(question) + 20 * len(slots)
    return Prompt(
        "facts", _INSTRUCTIONS, question, object_schema(**slots), room, (_EXAMPLE,), attempts=2
    )


def read(text: str, sentences: Sequence[Sentence]) -> list[Note]:
    wordings = decode_reply(text, dict[str, str])
    if wordings.keys() != {str(number) for number in range(1, len(sentences) + 1)}:
        raise BadReplyError("The reply did not word the sentences that were offered.")
    return [
        _checked(wordings[str(number)], each, sentences) or as_said(each)
        for number, each in enumerate(sentences, 1)
    ]


def as_said(sentence: Sentence) -> Note:
    """The fact in its speaker's own words, with what they refer to."""
    name, said, referent = _name(sentence), sentence.text, _referent(sentence)
    restated = None if sentence.turn.is_by_assistant else in_third_person(said, name)
    if referent.endswith("?") and HANGUL.search(referent):
        text = f"“{referent}”라는 질문에, {restated or f'{name}: {said}'}"
    elif referent.endswith("?"):
        text = (
            f"Asked “{referent}”, {restated}" if restated else f"{name}, asked “{referent}”: {said}"
        )
    elif referent:
        text = f"{name}: {referent} {said}"
    else:
        text = restated or f"{name}: {said}"
    return _fact(sentence, text + "." * text[-1].isalnum(), cites_referent=True)


def _checked(given: str, sentence: Sentence, shown: Sequence[Sentence]) -> Note | None:
    text, name = tidy_sentence(given, _LONGEST_FACT), _name(sentence)
    said, referent = sentence.text, _referent(sentence)
    own, source = GroundingText(said), GroundingText(said, referent, name)
    stated, meant = claims(text, [name]), claims(said, [name])
    invented = stated - source.supported(stated)
    others = GroundingText(*(_line(each) for each in shown if each is not sentence))
    is_sound = (
        text.startswith(name)
        and not _STILL_SPOKEN.search(text.removeprefix(name))
        and bool(HANGUL.search(text.removeprefix(name))) == bool(HANGUL.search(said))
        and len(invented) <= (1 - _LEAST_SUPPORT) * len(stated)
        and not others.supported(invented)
        and len(GroundingText(text).supported(meant)) >= max(_LEAST_KEPT * len(meant), 1)
        and not source.invented_specific(text)
        and numbers(said) <= numbers(text) <= numbers(f"{said} {referent} {name}")
        and _days(text, sentence) == _days(said, sentence)
        and not _ONLY_REPORTS.search(text)
        and not _owns_a_name(text, name, f"{referent} {said}")
        and not turns_round(said, text)
        and denies(text) == denies(said)
    )
    uses_referent = bool(source.supported(stated) - own.supported(stated))
    is_clear = uses_referent or not sentence.refers_to
    return _fact(sentence, text, cites_referent=uses_referent) if is_sound and is_clear else None


def _owns_a_name(text: str, name: str, source: str) -> bool:
    """Made to begin with the speaker, a model writes "Hana's Dr. Matos"."""
    owned = re.match(rf"{re.escape(name)}['’]s ([A-Z]\w*)", text)
    return bool(owned and not re.search(rf"\b(?:my|our) {owned[1]}", source, re.IGNORECASE))


def joined(facts: dict[Sentence, Note]) -> list[Note]:
    """A fact that quotes the sentence before it takes the place of that sentence's own fact."""
    by_source = {fact.citations[-1]: fact for fact in facts.values()}
    for sentence, fact in facts.items():
        earlier = by_source.get(sentence.refers_to) if sentence.refers_to else None
        if earlier and fact == as_said(sentence):
            del by_source[earlier.citations[-1]]
            is_own = earlier.speaker == fact.speaker and not _STILL_SPOKEN.search(sentence.text)
            ending = _fact(sentence, sentence.text, cites_referent=False).content
            content = (
                f"{earlier.content} {ending}{'.' * ending[-1].isalnum()}"
                if is_own
                else fact.content
            )
            citations = tuple(dict.fromkeys((*earlier.citations, *fact.citations)))
            by_source[fact.citations[-1]] = replace(fact, content=content, citations=citations)
    return list(by_source.values())


def _fact(sentence: Sentence, text: str, *, cites_referent: bool) -> Note:
    """Its id is 0. It cites all that its words came from, so that sharing and erasing follow.
    Dates are resolved only now, since a model that is shown one rounds or shifts it."""
    turn = sentence.turn
    text = with_dates_resolved(text, local_day(turn.time))
    earlier = (sentence.refers_to,) if cites_referent and sentence.refers_to else ()
    fact = Note(0, text, turn.speaker, turn.time, state=NoteState.REFINED, section=NOTE_FACTS)
    return replace(
        fact, citations=(*earlier, Citation(turn.id, sentence.quote)), subject=turn.speaker
    )


def _slot(name: str) -> dict[str, object]:
    """A server that enforces patterns makes the model begin with the right name."""
    if not _PLAIN_NAME.fullmatch(name):
        return text_schema(_LONGEST_FACT)
    return {"type": "string", "pattern": rf'^{name}[^"\\\n]{{4,{_LONGEST_FACT - _NAME_BYTES}}}$'}


def _line(sentence: Sentence) -> str:
    line = f"{_name(sentence)}: {excerpt(sentence.text, _LINE_BYTES)}"
    if referent := excerpt(_referent(sentence), _REFERENT_BYTES):
        return f'{"Asked" if referent.endswith("?") else "After"} "{referent}" {line}'
    return line


def _name(sentence: Sentence) -> str:
    name = excerpt(sentence.turn.speaker, _NAME_BYTES)
    return "User" if name.casefold() in _NO_NAME else name


def _days(text: str, sentence: Sentence) -> set[tuple[date, date]]:
    today = local_day(sentence.turn.time) or date.today()
    return {(period.first, period.last) for period in periods_in(text, today)}


def _referent(sentence: Sentence) -> str:
    if sentence.refers_to is None:
        return ""
    return one_line(without_filler(plain_text(sentence.refers_to.quote)), 160)
