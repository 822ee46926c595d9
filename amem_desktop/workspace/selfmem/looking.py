"""The tools that only look. Each says what it saw, and what to show the model next."""

from collections.abc import Sequence
from dataclasses import dataclass

from amem_desktop.errors import InvalidRequestError
from amem_desktop.notes.facts import comparing
from amem_desktop.notes.records import Note
from amem_desktop.sources.records import Turn
from amem_desktop.text.strings import counted, one_line
from amem_desktop.workspace.records import Table, Tool
from amem_desktop.workspace.selfmem.actions import Action
from amem_desktop.workspace.selfmem.review import review, self_test
from amem_desktop.workspace.selfmem.transcript import TranscriptReader

_SHOWN = 2
_ROWS = 6
_MANIFEST = (
    "SELECT conversation, count(*) AS turns, max(day) AS last_day FROM turns "
    "GROUP BY ALL ORDER BY max(said_at) DESC NULLS LAST, conversation"
)


@dataclass(frozen=True)
class Observation:
    feedback: str
    succeeded: bool = True
    entries: Sequence[Note] = ()
    messages: Sequence[Turn] = ()


def look(action: Action, entries: Sequence[Note], transcript: TranscriptReader) -> Observation:
    tool, text = action.tool, action.text
    if tool is Tool.REVIEW:
        return _review(entries, transcript)
    if tool is Tool.WORKSPACE:
        found = comparing.related(entries, text, 4) if text else entries[-4:]
        return Observation(f"Showing {len(found)} of {len(entries)} entries.", entries=found)
    if tool is Tool.MANIFEST or (text and tool is Tool.SQL):
        return _query(text if tool is Tool.SQL else _MANIFEST, transcript)
    if not text:
        return Observation(f"The tool {tool} needs a text.", False)
    if tool is Tool.SEARCH:
        turns = transcript.search(text, _SHOWN)
        return Observation(f"Found {counted(len(turns), 'message')}.", messages=turns)
    trial = self_test(text, entries, transcript)
    if trial.answering:
        return Observation(
            f"Answered by: {trial.answering[0].content}", entries=trial.answering[:1]
        )
    why = "though the transcript may" if trial.missing else "nor does the transcript"
    return Observation(
        f"The workspace does not answer it, {why}.", False, messages=trial.missing[:_SHOWN]
    )


def _review(entries: Sequence[Note], transcript: TranscriptReader) -> Observation:
    if not (findings := review(entries, transcript)):
        return Observation("The review found no fault.")
    first = findings[0]
    later = transcript.turns([first.turn_id] if first.turn_id else [])
    feedback = f"{counted(len(findings), 'fault')}. First, {first.flaw}: {first.reason}"
    return Observation(feedback, entries=first.entries, messages=list(later.values()))


def _query(sql: str, transcript: TranscriptReader) -> Observation:
    """Rows with an `id` can be cited."""
    try:
        table = transcript.sql(sql, _ROWS)
    except InvalidRequestError as error:
        return Observation(str(error), False)
    ids = [row[table.columns.index("id")] for row in table.rows] if "id" in table.columns else []
    turns = transcript.turns([each for each in ids if isinstance(each, int)][:_SHOWN])
    return Observation(_described(table), messages=list(turns.values()))


def _described(table: Table) -> str:
    lines = (
        " | ".join(one_line(str(cell), 60) for cell in row) for row in (table.columns, *table.rows)
    )
    return "; ".join(lines) + ("; and more rows." if table.truncated else ".")
