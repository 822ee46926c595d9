"""Episodic and procedural memory: good answers as examples, and instructions from corrections."""

from dataclasses import dataclass

from amem_desktop.ask.answering.reading import as_read
from amem_desktop.ask.records import Exchange
from amem_desktop.errors import BadReplyError
from amem_desktop.llm.prompting import decode_reply, excerpt, object_schema, text_schema
from amem_desktop.llm.records import Prompt
from amem_desktop.notes.grounding import GroundingText, tidy_sentence
from amem_desktop.notes.records import EXAMPLES, Citation, MemoryType, Note, NoteState
from amem_desktop.text.strings import one_line
from amem_desktop.text.times import now_iso
from amem_desktop.text.words import stems

_INSTRUCTIONS = (
    "The user corrected your answer. Write one short rule for answering from now on. If it "
    "overrides one of your numbered rules, give that number, and otherwise 0. Reply in JSON."
)
_EXAMPLES = (
    (
        "Rules: none\nQuestion: How far is the ferry?\nAnswer: 3 miles\nCorrection: km please",
        '{"rule":"Give distances in km.","overrides":0}',
    ),
    (
        "Rules:\n1. Give distances in km.\n2. Answer with one word.\nQuestion: Who sold the van?\n"
        "Answer: Ana\nCorrection: too short, I want to see a full sentence",
        '{"rule":"Answer in a full sentence.","overrides":2}',
    ),
)
_LONGEST_RULE = 160


@dataclass(frozen=True)
class ProposedRule:
    rule: str
    overrides: int = 0


def example_note(exchange: Exchange) -> Note:
    """Its context is the evidence that the answer rested on."""
    cited = exchange.citations
    return Note(
        0,
        f"{one_line(exchange.question, 300)}\n{exchange.answer}",
        time=now_iso(),
        context=excerpt(as_read(cited[0], is_dated=False), 300) if cited else "",
        memory_type=MemoryType.EPISODIC,
        state=NoteState.REFINED,
        section=EXAMPLES,
        citations=tuple(Citation(e.memory.turn_id, e.quote) for e in cited if e.memory.turn_id),
    )


def rule_prompt(instructions: str, exchange: Exchange, correction: str) -> Prompt:
    rules = instructions.splitlines()
    lines = [
        "Rules:" if rules else "Rules: none",
        *(f"{number}. {excerpt(rule, 200)}" for number, rule in enumerate(rules[:8], 1)),
        f"Question: {excerpt(exchange.question, 300)}",
        f"Answer: {excerpt(exchange.answer, 300)}",
        f"Correction: {excerpt(correction, 600)}",
    ]
    overrides = {"type": "integer", "enum": list(range(len(rules[:8]) + 1))}
    schema = object_schema(rule=text_schema(_LONGEST_RULE), overrides=overrides)
    return Prompt(
        "answer rule", _INSTRUCTIONS, "\n".join(lines), schema, 200, _EXAMPLES, attempts=2
    )


def read_rule(text: str, correction: str) -> ProposedRule:
    reply = decode_reply(text, ProposedRule)
    if not GroundingText(correction).supported(stems(reply.rule)):
        raise BadReplyError("The rule had nothing in common with the correction.")
    return ProposedRule(tidy_sentence(reply.rule, _LONGEST_RULE), reply.overrides)


def amended(instructions: str, rule: ProposedRule) -> str:
    lines = instructions.splitlines()
    if 0 < rule.overrides <= len(lines):
        lines[rule.overrides - 1] = rule.rule
    else:
        lines.append(rule.rule)
    return "\n".join(dict.fromkeys(lines))
