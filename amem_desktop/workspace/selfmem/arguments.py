"""The prompt in which the model fills in the tool that it chose. Each shows only what it needs."""

from dataclasses import dataclass, field
from typing import Any

from amem_desktop.errors import BadReplyError
from amem_desktop.llm.prompting import (
    decode_reply,
    excerpt,
    list_schema,
    object_schema,
    text_schema,
)
from amem_desktop.llm.records import Prompt
from amem_desktop.text.strings import clean_text
from amem_desktop.workspace.records import Tool
from amem_desktop.workspace.selfmem.actions import Action, Guidance, LoopView

LONGEST_TEXT = 300
_LONGEST_SECTION = 20
_STALL = "Entries:\nA. Ana rents a market stall for 80 euros a week."


@dataclass(frozen=True)
class _Form:
    task: str
    example: tuple[str, str]
    entries: int = 0  # how many it names
    shows_entries: bool = True
    shows_messages: bool = True


_FORMS = {
    Tool.ADD: _Form(
        "State the message's main fact in one sentence that names its speaker. section: profile, "
        "preferences, people, plans, projects, events, or a better word.",
        (
            "Message: Ana: Morning! I rent a stall at the market for 80 euros a week. And you?",
            '{"text":"Ana rents a market stall for 80 euros a week.","section":"projects"}',
        ),
        shows_entries=False,
    ),
    Tool.REPLACE: _Form(
        "Pick the entry that the message changes, and rewrite it with the new value only.",
        (
            f"{_STALL}\nMessage: Ana: It went up to 95.",
            '{"entries":["A"],"text":"Ana rents a market stall for 95 euros a week."}',
        ),
        entries=1,
    ),
    Tool.RECORD: _Form(
        "Copy the words of the message that must be kept exactly.",
        ("Message: Raj: Hi! The gate code is B-77, okay?", '{"text":"The gate code is B-77"}'),
        shows_entries=False,
    ),
    Tool.MERGE: _Form(
        "Pick the entries that belong together, and write one that keeps all their facts.",
        (
            f"{_STALL}\nB. Ana's stall sells figs.",
            '{"entries":["A","B"],"text":"Ana sells figs at a market stall that she rents for 80 '
            'euros a week."}',
        ),
        entries=3,
        shows_messages=False,
    ),
    Tool.REFINE: _Form(
        "Pick an entry, and say the same more clearly.",
        ("Entries:\nA. It is jazz that Raj likes.", '{"entries":["A"],"text":"Raj likes jazz."}'),
        entries=1,
        shows_messages=False,
    ),
    Tool.ARCHIVE: _Form(
        "Pick the entry that no longer holds, and say why.",
        (f"{_STALL}\nMessage: Ana: I gave up the stall.", '{"entries":["A"],"text":"She left."}'),
        entries=1,
    ),
    Tool.SEARCH: _Form(
        "Write a few words to search the chats for.", (_STALL, '{"text":"stall rent"}')
    ),
    Tool.WORKSPACE: _Form(
        "Write a few words to look for among the entries.", (_STALL, '{"text":"stall"}')
    ),
    Tool.SQL: _Form(
        "Write one SELECT on turns(id, conversation, speaker, day, text).",
        (_STALL, '{"text":"SELECT id, text FROM turns WHERE text ILIKE \'%stall%\' LIMIT 3"}'),
    ),
    Tool.TEST: _Form(
        "Write a question that the user is likely to ask about their history.",
        (_STALL, '{"text":"What does Ana pay for her stall?"}'),
    ),
}
TAKES_ARGUMENTS = frozenset(_FORMS)


@dataclass(frozen=True)
class _Reply:
    text: str
    entries: list[str] = field(default_factory=list)
    section: str = ""


def prompt(
    tool: Tool, view: LoopView, guidance: Guidance, refusal: str, temperature: float
) -> Prompt:
    form = _FORMS[tool]
    fields: dict[str, dict[str, Any]] = {}
    if form.entries:
        letter = {"type": "string", "enum": list(view.lettered)}
        fields["entries"] = list_schema(letter, min(form.entries, 2), form.entries)
    fields["text"] = text_schema(LONGEST_TEXT) | {"minLength": 1}
    if tool is Tool.ADD:
        fields["section"] = text_schema(_LONGEST_SECTION)
    lines = [
        *([excerpt(refusal, 200)] if refusal else ()),
        *(view.entry_lines if form.shows_entries else ()),
        *(view.message_lines if form.shows_messages else ()),
    ]
    writes = f"\n{guidance}" if tool in (Tool.ADD, Tool.REPLACE) else ""
    instructions, schema = f"{form.task} Reply in JSON.{writes}", object_schema(**fields)
    return Prompt(
        f"workspace {tool}",
        instructions,
        "\n".join(lines),
        schema,
        260,
        (form.example,),
        temperature,
        attempts=1,
    )


def read(text: str, tool: Tool, view: LoopView) -> Action:
    reply = decode_reply(text, _Reply)
    if set(reply.entries) - view.lettered.keys():
        raise BadReplyError("That entry was not shown.")
    return Action(
        tool,
        tuple(view.lettered[letter] for letter in dict.fromkeys(reply.entries)),
        " ".join(clean_text(reply.text).split()),
        " ".join(clean_text(reply.section).casefold().partition(",")[0].split())[:_LONGEST_SECTION],
    )
