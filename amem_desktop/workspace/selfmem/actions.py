"""What the model sees at a step, and the prompt in which it chooses a tool.

A step is two short calls: the tool, then its arguments. Given both at once, a small model copies
an example's text and passes over everything. Messages are numbered and entries lettered, so it
never sees an id.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from amem_desktop.errors import BadReplyError
from amem_desktop.llm.prompting import decode_reply, excerpt, object_schema
from amem_desktop.llm.records import Prompt
from amem_desktop.notes.records import Note
from amem_desktop.sources.records import Turn
from amem_desktop.text.relative_dates import with_dates_resolved
from amem_desktop.text.times import local_day
from amem_desktop.vault.settings import WHAT_TO_REMEMBER
from amem_desktop.workspace.records import Tool

FIRST_STRATEGY = (
    "Write each lasting fact as one short sentence that names the person and keeps exact numbers, "
    "names and dates. Replace an entry when its fact changes. Skip greetings, praise and questions."
)
_TOOLS = """You keep a workspace of facts from chat messages. Choose one tool, in JSON.
add: the message has a new fact
replace: the message changes an entry
skip: the message has no fact to keep
record: keep a code or quote exactly
merge, refine, archive: tidy entries
search, sql, manifest: look in the chats
workspace: look at entries
review, test: check the workspace
finish: all is done"""
_EXAMPLES = (
    ("Entries: none\nMessage: Ana: I rent a stall for 80 euros.", "add"),
    ("Entries: none\nMessage: Raj: Wow, that is great! How did it go?", "skip"),
    ("Entries:\nA. Ana's stall costs 80 euros.\nMessage: Ana: The stall is 95 now.", "replace"),
    ("Entries: none\nNo message is left.", "review"),
    ("Entries:\nA. Raj drives a ferry.\nMessage: Raj: I am so proud of you, Ana.", "skip"),
    ("Entries:\nA. Raj leaves on Monday.\nMessage: Raj: I will leave on Friday.", "replace"),
    ("Entries:\nA. Raj drives a ferry.\nMessage: Raj: My dog loves the ferry.", "add"),
)
_MESSAGE_BYTES = 700


@dataclass(frozen=True)
class Guidance:
    strategy: str = FIRST_STRATEGY
    what_to_remember: str = WHAT_TO_REMEMBER

    def __str__(self) -> str:
        wanted, strategy = excerpt(self.what_to_remember, 400), excerpt(self.strategy, 600)
        return f"Remember: {wanted}\nStrategy: {strategy}"


@dataclass(frozen=True)
class LoopView:
    """All that the model sees at one step."""

    feedback: str
    entries: Sequence[Note]
    messages: Sequence[Turn]
    tools: Collection[Tool]
    hint: str = ""

    @property
    def lettered(self) -> dict[str, Note]:
        return dict(zip(ascii_uppercase, self.entries, strict=False))

    @property
    def entry_lines(self) -> list[str]:
        lines = [f"{a}. {excerpt(entry.content, 240)}" for a, entry in self.lettered.items()]
        return ["Entries:", *lines] if lines else ["Entries: none"]

    @property
    def message_lines(self) -> list[str]:
        size = min(_MESSAGE_BYTES, 1000 // max(len(self.messages), 1))
        return [
            f"Message: {excerpt(turn.speaker, 40)}: {excerpt(as_read(turn), size)}"
            for turn in self.messages
        ]


@dataclass(frozen=True)
class Action:
    tool: Tool
    entries: tuple[Note, ...] = ()
    text: str = ""
    section: str = ""


@dataclass(frozen=True)
class _Choice:
    tool: str


def as_read(turn: Turn) -> str:
    return with_dates_resolved(turn.text[: _MESSAGE_BYTES * 4], local_day(turn.time))


def prompt(view: LoopView, guidance: Guidance, temperature: float) -> Prompt:
    lines = [
        f"Feedback: {excerpt(view.feedback, 700)}",
        *view.entry_lines,
        *(view.message_lines or ["No message is left."]),
        view.hint,
    ]
    offered = [tool.value for tool in Tool if tool in view.tools]
    return Prompt(
        "workspace tool",
        f"{_TOOLS}\n{guidance}",
        "\n".join(filter(None, lines)),
        object_schema(tool={"type": "string", "enum": offered}),
        24,
        tuple((shown, f'{{"tool":"{tool}"}}') for shown, tool in _EXAMPLES),
        temperature,
        attempts=1,
    )


def read(text: str, view: LoopView) -> Tool:
    if (tool := decode_reply(text, _Choice).tool) not in view.tools:
        raise BadReplyError("That tool was not offered.")
    return Tool(tool)
