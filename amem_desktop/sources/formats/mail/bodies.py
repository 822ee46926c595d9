"""The words that a mail's sender wrote, without the quoted thread and the signature."""

import re
from email.message import EmailMessage

from amem_desktop.sources.formats.assistants.html_text import html_text

_HTML_QUOTE = re.compile(
    r"""<(?:div|blockquote)[^<>]{0,200}(?:gmail_quote|type="cite"|divRplyFwdMsg|moz-cite-prefix)""",
    re.IGNORECASE,
)
_HTML_HEAD = re.compile(r"<title>[^<>]*</title>", re.IGNORECASE)
_ORIGINAL = re.compile(
    r"^(?:-{3,9} ?(?:Original Message|원본 메시지) ?-{3,9}"
    r"|(?:_{20,80}\n)?(?:From|보낸 사람): .*\n(?:Sent|보낸 날짜): )",
    re.MULTILINE | re.IGNORECASE,
)
_INTRODUCES_A_QUOTE = re.compile(r"(?:wrote|schrieb .*|a écrit ?|escribió|작성|writes):\s*$")
_MOST_SIGNATURE_LINES = 8


def own_words(mail: EmailMessage, *, is_reply: bool) -> str:
    """A forward keeps all that it holds, and a reply the quotes between its own lines."""
    if not (part := mail.get_body(("plain", "html"))):
        return ""
    payload = part.get_payload(decode=True)
    text = _decoded(payload if isinstance(payload, bytes) else b"", part.get_content_charset())
    if part.get_content_subtype() == "html":
        text = html_text(_HTML_HEAD.sub("", _HTML_QUOTE.split(text)[0] if is_reply else text))
    elif str(part.get_param("format", "")).lower() == "flowed":
        text = re.sub(r"(?m)^(?!>|-- $)(.* )\n", r"\1", text)
    if is_reply:
        text = _without_last_quote(_ORIGINAL.split(text)[0])
    body, mark, signature = text.rpartition("\n-- \n")
    return (
        body if mark and signature.strip().count("\n") < _MOST_SIGNATURE_LINES else text
    ).strip()


def _decoded(payload: bytes, charset: str | None) -> str:
    charset = "cp949" if charset in ("euc-kr", "ks_c_5601-1987") else charset  # as mailers mean it
    try:
        text = payload.decode(charset or "utf-8", "replace")
    except (LookupError, ValueError):
        text = payload.decode(errors="replace")
    return text.replace("\r\n", "\n")


def _without_last_quote(text: str) -> str:
    lines = text.rstrip().split("\n")
    quoted = 0
    while lines and (lines[-1].startswith(">") or not lines[-1].strip()):
        quoted += bool(lines.pop().strip())
    if quoted and lines and _INTRODUCES_A_QUOTE.search(lines[-1]):
        is_wrapped = not lines.pop().startswith("On ") and lines and lines[-1].startswith("On ")
        lines = lines[:-1] if is_wrapped else lines
    return "\n".join(lines)
