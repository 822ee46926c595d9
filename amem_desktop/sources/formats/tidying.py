"""Clean up the conversations that the readers yield, in the same way for all formats."""

from collections.abc import Iterator
from dataclasses import replace

from amem_desktop.sources.formats import amem_log
from amem_desktop.sources.formats.common.derived_ids import opening_key
from amem_desktop.sources.formats.common.payloads import without_data_uris
from amem_desktop.sources.records import (
    MAX_TURN_BYTES,
    LoggedConversation,
    LoggedFile,
    LoggedTurn,
    Skipped,
)
from amem_desktop.text.strings import clean_text, one_line

_TITLE_CHARACTERS = 60


def tidy(
    conversation: LoggedConversation, file_name: str
) -> Iterator[LoggedConversation | Skipped]:
    """Clean all strings, drop oversized turns, and title what is left after its first words."""
    title = clean_text(conversation.title)
    turns: list[LoggedTurn] = []
    other_keys = conversation.other_keys
    for number, turn in enumerate((_cleaned(e, file_name) for e in conversation.turns), 1):
        if conversation.format != amem_log.NAME and ";base64," in turn.text:
            if not (turns or conversation.key):  # a vault may know it by the text with its data
                other_keys = (opening_key(replace(conversation, turns=(turn,))),)
            turn = replace(turn, text=without_data_uris(turn.text))
        if _is_oversized(turn.text):
            where = f"{file_name}, turn {turn.id or number}"
            if title.strip():
                where += f" of “{one_line(title, _TITLE_CHARACTERS)}”"
            yield Skipped(where, f"it is over the limit of {MAX_TURN_BYTES // 10**6} MB for a turn")
        else:
            turns.append(turn)
    if not turns:
        return
    if not title.strip():
        opening = next((turn.text for turn in turns if turn.text), "")
        title = one_line(opening.lstrip(), _TITLE_CHARACTERS) or file_name
    key = conversation.key and clean_text(conversation.key)
    yield replace(
        conversation,
        key=key,
        title=title,
        turns=tuple(turns),
        links_to=tuple(map(clean_text, conversation.links_to)),
        file=file_name,
        account=clean_text(conversation.account),
        other_keys=tuple(map(clean_text, other_keys)),
    )


def _cleaned(turn: LoggedTurn, log: str) -> LoggedTurn:
    return LoggedTurn(
        id=turn.id and clean_text(turn.id),
        speaker=clean_text(turn.speaker),
        text=clean_text(turn.text),
        time=turn.time,
        role=turn.role and clean_text(turn.role),
        files=turn.files
        and tuple(LoggedFile(clean_text(e.reference), clean_text(e.name), log) for e in turn.files),
    )


def _is_oversized(text: str) -> bool:
    return len(text) > MAX_TURN_BYTES // 4 and len(text.encode()) > MAX_TURN_BYTES
