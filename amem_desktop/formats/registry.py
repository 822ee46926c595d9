"""Chooses the format of a file by its content."""

from amem_desktop.formats import amem_log, chatgpt, openai_messages, transcript, unsupported
from amem_desktop.formats.log_format import LogFormat
from amem_desktop.formats.sources.decoding import looks_binary
from amem_desktop.formats.sources.document import Document
from amem_desktop.formats.sources.problems import BadFileError, NotALogError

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
    unsupported.WHATSAPP,
    unsupported.CSV,
    unsupported.SUBTITLES,
    unsupported.MARKDOWN_NOTE,
    transcript.FORMAT,
)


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


def is_side_file(name: str) -> bool:
    return any(each.side_files and each.side_files.search(name) for each in FORMATS)
