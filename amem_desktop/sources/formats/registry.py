"""Chooses the format of a file by its content."""

from amem_desktop.sources.files.decoding import looks_binary
from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import BadFileError, NotALogError
from amem_desktop.sources.formats import amem_log, locomo, plugins, transcript, unsupported
from amem_desktop.sources.formats.assistants import (
    chatgpt,
    claude_ai,
    deepseek,
    gemini,
    grok,
    lm_studio,
    open_webui,
    openai_messages,
    perplexity,
    sharegpt,
)
from amem_desktop.sources.formats.coding_agents import (
    claude_code,
    codex,
    copilot_cli,
    cursor,
    gemini_cli,
    opencode,
    vscode_copilot,
)
from amem_desktop.sources.formats.log_format import LogFormat
from amem_desktop.sources.formats.mail import mbox
from amem_desktop.sources.formats.meetings import subtitles, timed_speeches
from amem_desktop.sources.formats.messengers import (
    discord,
    imessage,
    kakaotalk,
    line,
    messenger,
    signal,
    slack,
    telegram,
    whatsapp,
)
from amem_desktop.sources.formats.notes import markdown
from amem_desktop.sources.formats.tables import generic

# The first match wins. OpenAI messages, tables and transcripts have loose signatures, so the
# formats that resemble them come first, and so do other packages' readers.
_PARTICULAR = (
    amem_log.FORMAT,
    deepseek.FORMAT,
    chatgpt.FORMAT,
    slack.FORMAT,
    claude_ai.FORMAT,
    open_webui.FORMAT,
    lm_studio.FORMAT,
    grok.FORMAT,
    perplexity.FORMAT,
    messenger.FORMAT,
    discord.FORMAT,
    telegram.FORMAT,
    signal.ROWS,
    gemini.FORMAT,
    gemini_cli.FORMAT,
    codex.FORMAT,
    claude_code.FORMAT,
    copilot_cli.FORMAT,
    vscode_copilot.FORMAT,
    opencode.FORMAT,
    cursor.JSON_TRANSCRIPT,
    locomo.FORMAT,
)
_LOOSE = (
    sharegpt.FORMAT,
    openai_messages.FORMAT,
    mbox.FORMAT,
    cursor.TEXT_TRANSCRIPT,
    cursor.EXPORT,
    line.FORMAT,
    kakaotalk.TEXT_LOG,
    signal.PAGE,
    whatsapp.FORMAT,
    imessage.FORMAT,
    subtitles.FORMAT,
    timed_speeches.FORMAT,
    markdown.FORMAT,
    kakaotalk.MAC_TABLE,
    unsupported.TELEGRAM_PAGE,
    generic.HEADED,
    transcript.FORMAT,
    generic.UNHEADED,
)
FORMATS = _PARTICULAR + _LOOSE
TURN_ORDERS = {each.name: each.turn_order for each in FORMATS if each.turn_order}


def detect(document: Document) -> LogFormat:
    if not document.head:
        raise BadFileError("it is empty")
    if looks_binary(document.head):
        raise NotALogError("it is a binary file, not text or a zip archive")
    for log_format in (*_PARTICULAR, *plugins.installed(), *_LOOSE):
        if log_format.recognises(document):
            return log_format
    if document.head.rstrip() == "[]":
        raise NotALogError("it holds no conversations")
    document.raise_if_bad_json()
    raise NotALogError(
        "it is not a recognised format (an assistant's or a messenger's export, a table,"
        " a “Speaker: text” transcript or a Markdown note)"
    )


def is_named_as_log(name: str) -> bool:
    return any(each.export_folder and each.export_folder.match(name) for each in FORMATS)


def is_side_file(name: str) -> bool:
    return any(each.side_files and each.side_files.search(name) for each in FORMATS)
