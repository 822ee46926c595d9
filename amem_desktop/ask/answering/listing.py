"""Lists and counts. The model picks items from a few lines at a time; code merges and counts."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from amem_desktop.ask.answering import citing
from amem_desktop.ask.answering.prompting import Guidance, declines, mended, needs_dates
from amem_desktop.ask.answering.reading import as_read, both_ends, framed
from amem_desktop.ask.records import Claim, Evidence, Exchange, Form
from amem_desktop.llm.prompting import (
    compact_json,
    decode_reply,
    list_schema,
    object_schema,
    text_schema,
)
from amem_desktop.llm.records import Prompt
from amem_desktop.notes.segments.worth import has_substance, tells_of_a_deed
from amem_desktop.text.dates import periods_in
from amem_desktop.text.passages import mentioned
from amem_desktop.text.strings import clean_text, most_tokens, one_line
from amem_desktop.text.times import local_day
from amem_desktop.text.words import stems

_INSTRUCTIONS = (
    "List in JSON the things in the chat messages that answer the question, each in a few of "
    "their own words. Most messages have none."
)
_EXAMPLES: tuple[tuple[str, str, list[str]], ...] = (
    (
        "Which islands has Raj visited?",
        "Raj: I love being at sea.\nRaj: Back from Crete!\nAna: I was on Skye.",
        ["Crete"],
    ),
    ("What birds has Raj seen?", "Raj: I saw a play.\nRaj: Nature calms me.", []),
    (
        "What vegetables does Ana grow?",
        "Ana: I grow leeks on the roof.\nAna: Gardening is hard work.\nAna: My red kale came up.",
        ["leeks", "red kale"],
    ),
)
_LONGEST_ITEM, _MOST_A_CALL, _TOKENS_A_CALL = 80, 6, 2000
_MOST_WORDS = 7  # more is a sentence that the model has copied
_TIMES = re.compile(r"^how many times\b|몇 ?번", re.IGNORECASE)
_STATED = r"(?:\d[\d,.]*|two|three|four|five|six|seven|eight|nine|ten|twelve|twice)"
_NUMBERS = "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"


@dataclass(frozen=True)
class Item:
    text: str
    words: frozenset[str]
    sources: tuple[Evidence, ...]


@dataclass(frozen=True)
class _Reply:
    items: list[str]


def states_the_count(exchange: Exchange) -> bool:
    """Then the count is a fact to look up, such as "we have merged 150 commits"."""
    counted = re.match(
        r"how many (?:\w+ (?=\w+s\b)(?!(?:does|has|was|is)\b))?(\w{3,}?)s?\b",
        exchange.question,
        re.I,
    )
    noun = re.escape(counted[1]) if counted else r"[번개명권]|마리"
    stated = (
        rf"\b{_STATED}\W*(?:\w+ ){{0,2}}(?:{noun})"
        rf"|(?:{noun})\w* [^.]{{0,80}}\b(?:is|at|to|reached) {_STATED}\b"
    )
    return any(re.search(stated, e.memory.text, re.I) for e in exchange.evidence if not e.is_brief)


def batches(
    evidence: Sequence[Evidence], size: int, key: Callable[[Evidence], int]
) -> list[list[Evidence]]:
    """Filled in the order of `key`. Each is in the order said."""
    found: list[list[Evidence]] = [[]]
    for each in sorted(evidence, key=key):
        tokens = sum(most_tokens(as_read(e)) for e in (*found[-1], each))
        if found[-1] and (len(found[-1]) == size or tokens > _TOKENS_A_CALL):
            found.append([])
        found[-1].append(each)
    return [sorted(batch, key=lambda each: each.number) for batch in found]


def prompt(question: str, batch: Sequence[Evidence], guidance: Guidance) -> Prompt:
    lines = "\n".join(as_read(each, is_dated=needs_dates(question)) for each in batch)
    examples = tuple(
        (framed(q, said), compact_json({"items": items})) for q, said, items in _EXAMPLES
    )
    schema = object_schema(items=list_schema(text_schema(_LONGEST_ITEM), 0, _MOST_A_CALL))
    text = framed(both_ends(_as_a_list(question)), lines + guidance.earlier)
    return Prompt("answer list", _INSTRUCTIONS, text, schema, 400, examples, attempts=2)


def read(text: str) -> list[str]:
    items = (one_line(clean_text(each), _LONGEST_ITEM) for each in decode_reply(text, _Reply).items)
    return [mended(each).rstrip(".") for each in items if each and not declines(each)]


def checked(question: str, named: Iterable[str], batch: Sequence[Evidence]) -> list[Item]:
    """Those that name a thing beyond the question, and that one line has."""
    asked, found = stems(question), []
    for text in named:
        if question.lower().startswith("where") and _is_a_date(text):
            continue
        words = stems(text) - asked
        sources = tuple(e for e in batch if words and mentioned(words, as_read(e)) == words)
        if sources and len(text.split()) <= _MOST_WORDS and has_substance(text):
            found.append(Item(text, frozenset(words), sources))
    return found


def merged(items: Iterable[Item]) -> list[Item]:
    """One that only adds words to another, or drops some, is the same thing."""
    kept: list[Item] = []
    for item in items:
        same = next((e for e in kept if e.words <= item.words or item.words <= e.words), None)
        if same is None:
            kept.append(item)
        else:
            sources = tuple(dict.fromkeys((*same.sources, *item.sources)))
            kept[kept.index(same)] = Item(same.text, same.words, sources)
    return kept


def answered(exchange: Exchange, items: Sequence[Item]) -> Exchange:
    asked = stems(exchange.question)
    current = [item for item in items if not all(e.superseded for e in item.sources)]
    if not current:
        return citing.declined(exchange)
    quotes: dict[int, str] = {}
    claims = []
    for item in current:
        sources = sorted(item.sources, key=lambda each: each.place)[:3]
        for each in sources:
            quotes.setdefault(each.number, citing.quote_of(each, set(item.words), asked))
        claims.append(Claim(item.text, tuple(sorted(e.number for e in sources)), is_quoted=False))
    if exchange.form is Form.LIST:
        return citing.concluded(exchange, ", ".join(item.text for item in current), claims, quotes)
    return citing.concluded(exchange, _count(len(current)), claims, quotes)


def occasions(exchange: Exchange) -> Exchange | None:
    """For "how many times": the days on which it was told as something done."""
    if not _TIMES.search(exchange.question):
        return None
    asked = stems(exchange.question)
    told = (
        e for e in exchange.evidence if _is_on_the_subject(e, asked) and tells_of_a_deed(e.gist)
    )
    if not (days := {local_day(each.memory.time): each for each in told}):
        return None
    times = {1: "Once", 2: "Twice"}.get(len(days), f"{_count(len(days))} times")
    quotes = {each.number: citing.quote_of(each, asked, asked) for each in days.values()}
    return citing.backed(
        exchange, times if exchange.question.isascii() else f"{len(days)}번", quotes
    )


def _is_on_the_subject(evidence: Evidence, asked: set[str]) -> bool:
    things = {
        each for each in asked - stems(f"{evidence.memory.speaker} times") if not each.isdigit()
    }
    return 2 * len(mentioned(things, evidence.gist)) > len(things)


def _is_a_date(text: str) -> bool:
    return any(period.at == (0, len(text)) for period in periods_in(text, date.today()))


def _as_a_list(question: str) -> str:
    """A small model cannot count, but it can name what is to be counted."""
    return re.sub("^how many", "Which", question, flags=re.IGNORECASE)


def _count(number: int) -> str:
    return _NUMBERS[number - 1] if number <= len(_NUMBERS) else str(number)
