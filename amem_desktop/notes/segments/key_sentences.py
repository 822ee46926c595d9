"""The sentences of a segment, each with its worth and what it refers to."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from amem_desktop.notes.records import Citation
from amem_desktop.notes.segments import worth
from amem_desktop.notes.segments.asides import without_asides
from amem_desktop.sources.records import Turn
from amem_desktop.text.prose import plain_text, prose_sentences, without_filler
from amem_desktop.text.words import subject_words

_SENTENCES_READ_A_TURN = 24
_TOLD_TO_AN_ASSISTANT = 0.6  # it has few pleasantries, and is about its author even without "I"
_LONG_ANSWER_CHARACTERS, _IN_A_LONG_ANSWER = 700, 0.7  # which opens with a preamble
# The "I" of a quotation or a forwarded message is not its sender.
_PASSED_ON = re.compile(r"^ *>.*|\[Forwarded from (?s:.*)", re.MULTILINE)
_SOMEONE_ELSES = -9.0
_SAME_WORDS = 0.7
# A pronoun among its first words. A later one usually stands for something in the sentence.
_REFERS_BACK = re.compile(
    r"^(?:(?!my |our )\S+ ){0,4}(?:it|them|they|he|she|him|there|these|those)\b"
    r"|^(?:that|this|her|his)\b"
    r"|그[것건게들녀]",
    re.IGNORECASE,
)
_FEWEST_WORDS_TO_STAND_ALONE = 4
_HAS_SUBJECT = re.compile(r"\b(?:I|[Mm]y)\b")  # and so needs fewer
_ASKS = re.compile(
    r"[?？]\W*$|^(?:can|could|would) you\b|^how (?:do|can|should) I\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Sentence:
    turn: Turn
    quote: str  # as the turn has it
    text: str  # without Markdown or an opening such as "Wow, Mina!"
    stems: frozenset[str]
    worth: float
    is_question: bool
    refers_to: Citation | None  # the question that it answers, or what its pronouns stand for


def asks(turn: Turn) -> bool:
    """Whether it ends with a question, or nearly."""
    return any(_ASKS.search(each) for each in list(prose_sentences(turn.text[-400:]))[-3:])


def read_sentences(turns: Sequence[Turn], speakers: Collection[str]) -> list[Sentence]:
    has_assistant = any(turn.is_by_assistant for turn in turns)
    found: list[Sentence] = []
    others_said: list[Sentence] = []  # since this speaker last spoke
    run: list[Sentence] = []
    for turn in turns:
        if run and run[-1].turn.speaker != turn.speaker:
            others_said, run = run, []
        own = list(_of_turn(turn, speakers, others_said, run, has_assistant))
        found += own
        run += own
    return found


def best(sentences: Sequence[Sentence], count: int, least_worth: float) -> list[Sentence]:
    """The statements most worth keeping, in the order said. A turn's second must be much better
    than another turn's first, and a sentence that repeats a chosen one is left out."""
    chosen: list[Sentence] = []
    left = [each for each in sentences if not each.is_question and each.stems]

    def worth_now(sentence: Sentence) -> float:
        taken = sum(each.turn.id == sentence.turn.id for each in chosen)
        return sentence.worth - taken * (9 if sentence.turn.is_by_assistant else 0.4)

    while (
        left and len(chosen) < count and worth_now(top := max(left, key=worth_now)) >= least_worth
    ):
        chosen.append(top)
        left = [each for each in left if not _repeats(each, top)]
    return [each for each in sentences if any(each is one for one in chosen)]


def _repeats(sentence: Sentence, chosen: Sentence) -> bool:
    new = sentence.stems - chosen.stems
    has_news = len(new) > (1 - _SAME_WORDS) * len(sentence.stems)
    return not (has_news or any(stem[0].isdigit() for stem in new))


def _of_turn(
    turn: Turn,
    speakers: Collection[str],
    others_said: Sequence[Sentence],
    said_before: Sequence[Sentence],
    has_assistant: bool,
) -> Iterator[Sentence]:
    heard = {stem for each in others_said for stem in each.stems}
    question = next((each for each in reversed(others_said[-3:]) if each.is_question), None)
    if any(each.stems for each in said_before):
        question = None
    previous = next((each for each in reversed(said_before) if each.stems), None)
    passed_on, place = " ".join(_PASSED_ON.findall(turn.text[:10_000])), 0
    for quote, _ in zip(prose_sentences(turn.text), range(_SENTENCES_READ_A_TURN), strict=False):
        if not (text := " ".join(without_filler(plain_text(quote)).split())):
            continue
        text = text if turn.is_by_assistant else without_asides(text)
        words = list(subject_words(text, speakers))
        if turn.is_by_assistant:
            value, about = worth.of_an_assistant(text, words, heard, place), None
            value -= _IN_A_LONG_ANSWER * (len(turn.text) > _LONG_ANSWER_CHARACTERS)
        else:
            value = worth.of_a_person(text, words, heard, answers=question is not None)
            value += _TOLD_TO_AN_ASSISTANT * has_assistant
            is_short = (
                len(words) < _FEWEST_WORDS_TO_STAND_ALONE - bool(_HAS_SUBJECT.search(text)) * 2
            )
            about = (question or previous) if _REFERS_BACK.search(text) else None
            if is_short:  # "$150 is fine" needs what came before it
                about = question or about or (previous if re.search(r"\d", text) else None)
        if quote in passed_on:
            value = _SOMEONE_ELSES
        sentence = Sentence(
            turn,
            quote,
            text,
            frozenset(word.stem for word in words),
            value,
            bool(_ASKS.search(text)),
            Citation(about.turn.id, about.quote) if about and about.stems else None,
        )
        yield sentence
        if words:
            question, previous, place = None, sentence, place + 1
