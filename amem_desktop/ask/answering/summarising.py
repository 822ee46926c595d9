"""A summary, part by part. Each sentence is tied to the lines that say it, or it is dropped."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from amem_desktop.ask.answering import citing, listing
from amem_desktop.ask.answering.prompting import Guidance, mended
from amem_desktop.ask.answering.reading import as_read
from amem_desktop.ask.records import Claim, Evidence
from amem_desktop.llm.prompting import compact_json, decode_reply, object_schema, text_schema
from amem_desktop.llm.records import Prompt
from amem_desktop.notes.grounding import GroundingText, claims, denies, turns_round
from amem_desktop.text.language import is_in_other_script
from amem_desktop.text.passages import split_sentences
from amem_desktop.text.strings import clean_text, most_tokens
from amem_desktop.text.words import stems

_INSTRUCTIONS = (
    "Summarise the chat lines in JSON, in a few short sentences and in their language. Say who "
    "did what, one person a sentence. Keep names and numbers, and add nothing."
)
# It has only letters where a line has things, so nothing in it can be copied as a fact.
_EXAMPLE = (
    "A: I'm trying to sell my X, but it is hard.\nB: I went to Y with my Z, it was great.\n"
    "A: My X went for 40.",
    compact_json({"summary": "A sold their X for 40. B went to Y with their Z."}),
)
_LONGEST = 600
_MOST_SOURCES, _LEAST_SUPPORT = 3, 0.75
_FEWEST_TO_WORD = 2
_STILL_SPOKEN = re.compile(r"\b(?:I|[Mm]y|[ABXYZ])\b(?! [a-z]{3})|\bI\b")
# A model may name a nameless speaker by a letter, as the example does.
_BY_A_LETTER = re.compile(
    r"[B-Z](?:['’]s)? "
    r"|A(?:['’]s| (?:\w+ed|is|was|has|had|and|went|got|took|made|\w+s (?:to|an?|the)))\b"
)
_NO_NAME = "", "user", "you", "human", "assistant"


@dataclass(frozen=True)
class _Reply:
    summary: str


def parts(evidence: Sequence[Evidence], size: int) -> list[list[Evidence]]:
    """In the order said, each under one heading."""
    found = []
    for _, under in groupby(evidence, lambda each: each.heading):
        lines = list(under)
        even = -(-len(lines) // -(-len(lines) // size))
        found += listing.batches(lines, even, key=lambda each: each.number)
    return found


def is_worth_wording(part: Sequence[Evidence]) -> bool:
    return len(current(part)) >= _FEWEST_TO_WORD


def current(part: Sequence[Evidence]) -> list[Evidence]:
    """What is out of date never reaches the model, which would state it as it stands."""
    return [each for each in part if not each.superseded]


def prompt(part: Sequence[Evidence], guidance: Guidance) -> Prompt:
    lines = "\n".join(as_read(each, is_dated=False) for each in current(part))
    schema, room = object_schema(summary=text_schema(_LONGEST)), min(most_tokens(lines) + 60, 1200)
    instructions = guidance.added_to(_INSTRUCTIONS)
    return Prompt("answer summary", instructions, lines, schema, room, (_EXAMPLE,), attempts=1)


def read(text: str) -> str:
    return mended(" ".join(clean_text(decode_reply(text, _Reply).summary).split()))


def checked(summary: str, part: Sequence[Evidence]) -> list[Claim]:
    """The sentences that hold, and each line that none of them tells, in the order said."""
    lines, heading = current(part), part[0].heading
    speakers = {each.memory.speaker for each in part}
    sentences = [each for each in split_sentences(summary) if each.rstrip("\"')”")[-1:] in ".!。"]
    worded = [
        Claim(sentence, sources, heading, is_quoted=False)
        for sentence in dict.fromkeys(sentences)
        if (sources := _sources(sentence, lines, speakers))
    ]
    told = {number for claim in worded for number in claim.sources}
    left = [citing.line_of(each, heading) for each in part if each.number not in told]
    return sorted([*worded, *left], key=lambda claim: claim.sources[0])


def _sources(
    sentence: str, lines: Sequence[Evidence], speakers: Collection[str]
) -> tuple[int, ...]:
    """The fewest lines that have its words. None if they do not, or are about somebody else."""
    stated, named = claims(sentence, [*speakers, "user"]), _named(sentence, speakers)
    own = [each for each in lines if not named or named[0] in _named(each.gist, speakers)]
    support = {each: GroundingText(each.gist).supported(stated) for each in own}
    cited, left = list[Evidence](), set(stated)
    while support and len(cited) < _MOST_SOURCES:
        best = max(support, key=lambda each: len(support[each] & left))
        if not support[best] & left or (cited and len(support[best]) < 2):
            break
        cited.append(best)
        left -= support[best]
    said = " ".join(each.gist for each in cited)
    holds = (
        cited
        and len(left) <= (1 - _LEAST_SUPPORT) * len(stated)
        and not (_STILL_SPOKEN.search(sentence) or _BY_A_LETTER.match(sentence))
        and not GroundingText(said, "User").invented_specific(sentence)
        and is_in_other_script(sentence) == is_in_other_script(said)
        and _keeps_denials(sentence, cited)
        and not _narrows_a_week(sentence, said)
        and not turns_round(said, sentence)
    )
    return tuple(sorted(each.number for each in cited)) if holds else ()


def _named(text: str, speakers: Collection[str]) -> list[str]:
    """In the order in which the text has them."""
    places = {name: text.find(name) for name in speakers if name.casefold() not in _NO_NAME}
    return sorted((name for name, place in places.items() if place >= 0), key=places.__getitem__)


def _narrows_a_week(sentence: str, said: str) -> bool:
    """What happened in "the week of 5 May" need not have been on the 5th."""
    days = re.findall(r"week of (\d+) ", said) if "week" not in sentence else ()
    return any(re.search(rf"\b{day}\b", sentence) for day in days)


def _keeps_denials(sentence: str, cited: Sequence[Evidence]) -> bool:
    """It denies only if a line does, and takes nothing as true from a clause that denies it."""
    clauses = [c for each in cited for c in re.split(r"[,;.]| but | and ", each.gist) if denies(c)]
    if denies(sentence):
        return bool(clauses)
    return not any(2 * len(stems(c) & stems(sentence)) > len(stems(c)) for c in clauses)
