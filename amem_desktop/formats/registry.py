"""Chooses the format of a file by its content."""

from amem_desktop.formats import amem_log, transcript, unsupported
from amem_desktop.formats.assistants import chatgpt, openai_messages
from amem_desktop.formats.log_format import LogFormat
from amem_desktop.formats.messengers import whatsapp
from amem_desktop.formats.notes import markdown
from amem_desktop.formats.sources.decoding import looks_binary
from amem_desktop.formats.sources.document import Document
from amem_desktop.formats.sources.problems import BadFileError, NotALogError
from amem_desktop.formats.tables import generic

# The first match wins. OpenAI messages and transcripts have loose signatures, so the formats
# that resemble them come first.
FORMATS = (
    amem_log.FORMAT,
    chatgpt.FORMAT,
    unsupported.SLACK,
    unsupported.CLAUDE_AI,
    unsupported.OPEN_WEBUI,
    unsupported.LM_STUDIO,
    unsupported.DISCORD,
    unsupported.TELEGRAM,
    unsupported.GEMINI,
    unsupported.CODEX,
    unsupported.CLAUDE_CODE,
    unsupported.SHAREGPT,
    openai_messages.FORMAT,
    unsupported.KAKAOTALK,
    whatsapp.FORMAT,
    generic.HEADED,
    unsupported.SUBTITLES,
    markdown.FORMAT,
    transcript.FORMAT,
    generic.UNHEADED,
)
TURN_ORDERS = {each.name: each.turn_order for each in FORMATS if each.turn_order}


def detect(document: Document) -> LogFormat:
    if not document.head:
        raise BadFileError("it is empty")
    if looks_binary(document.head):
        raise NotALogError("it is a binary file, not text or a zip archive")
    for log_format in FORMATS:
        if log_format.recognises(document):
            return log_format
    if document.head.rstrip() == "[]":
        raise NotALogError("it holds no conversations")
    document.raise_if_bad_json()
    raise NotALogError(
        "it is not a recognised format (a ChatGPT export, OpenAI-style messages,"
        " a “Speaker: text” transcript or an A-MEM log)"
    )


def is_named_as_log(name: str) -> bool:
    return any(each.export_folder and each.export_folder.match(name) for each in FORMATS)


def is_side_file(name: str) -> bool:
    return any(each.side_files and each.side_files.search(name) for each in FORMATS)
