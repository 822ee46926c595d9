"""An mbox file or a single mail. Each thread is a conversation."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from email import policy
from email.errors import MessageError
from email.message import EmailMessage
from email.parser import BytesParser
from email.utils import parseaddr
from itertools import chain, takewhile

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import BadFileError
from amem_desktop.sources.formats.common.derived_ids import (
    content_id,
)
from amem_desktop.sources.formats.common.json_chats import (
    conversation_or_skip,
)
from amem_desktop.sources.formats.common.times import epoch_seconds
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.formats.mail.bodies import own_words
from amem_desktop.sources.records import LoggedTurn

NAME = "mail"

_SEPARATOR = re.compile(
    rb"^(?:\xef\xbb\xbf)?From \S+ +[^\r\n]{0,60}\d:\d\d[^\r\n]{0,40}\r?\n", re.MULTILINE
)
_ESCAPED = re.compile(rb"^>(>*From )", re.MULTILINE)
_HEADER = re.compile(r"([!-9;-~]+):|[ \t]")
_ID = re.compile(r"<([^<>\s]+)>")
_PREFIXES = re.compile(r"^(?:(?:re|aw|sv|fwd?|답장|회신|전달)\s?(?:\[\d+\])?:\s*)+", re.IGNORECASE)
_FORWARD = re.compile(r"(?:fwd?|전달)\s?:", re.IGNORECASE)
_UNWANTED = {"spam", "trash", "draft", "drafts"}  # Gmail's labels
_LARGEST_MAIL = 128_000_000


@dataclass(frozen=True)
class _Mail:
    turn: LoggedTurn
    subject: str
    ancestors: list[str]  # the oldest first


def _recognises(document: Document) -> bool:
    lines = document.head.partition("\n\n")[0].split("\n")
    is_box = bool(_SEPARATOR.match(f"{lines[0]}\n".encode(errors="replace")))
    headers = [*takewhile(bool, map(_HEADER.match, lines[is_box:]))]
    names = {(each[1] or "").lower() for each in headers if each}
    return "from" in names and (is_box or bool(names & {"message-id", "mime-version", "received"}))


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    mails: dict[str, _Mail] = {}
    for number, raw in enumerate(_raw_mails(document), 1):
        where = f"{document.name}, mail {number}"
        try:
            mail = _mail(BytesParser(policy=policy.default).parsebytes(_ESCAPED.sub(rb"\1", raw)))
        except BadFileError as error:
            document.unread.add(where, str(error))
        except (ValueError, LookupError, AttributeError, TypeError, RecursionError, MessageError):
            document.unread.add(where, "its headers or its parts are damaged")
        else:
            mails.setdefault(mail.turn.id or "", mail)
    threads = defaultdict[str, list[_Mail]](list)
    for key, mail in mails.items():
        threads[_root(key, mails)].append(mail)
    for root, thread in threads.items():
        thread.sort(key=lambda each: epoch_seconds(each.turn.time))
        title, turns = _PREFIXES.sub("", thread[0].subject), (each.turn for each in thread)
        yield conversation_or_skip(NAME, root, title, turns, document.name)


def _raw_mails(document: Document) -> Iterator[bytes]:
    """As bytes, since each mail has an encoding of its own."""
    start, chunks = next(document.chunks()), document.chunks()
    if b"\0" in start[:100] or b"\n" not in start:  # an editor saved it in its own way
        chunks = (text.encode() for text in document.text())
    begun, rest = bytearray(), b""
    for chunk in chain(chunks, [b"\n"]):
        whole, line_end, rest = (rest + chunk).rpartition(b"\n")
        first, *others = _SEPARATOR.split(whole + line_end)
        begun += first
        for piece in others:
            yield from [bytes(begun).lstrip()] if begun.strip() else []
            begun = bytearray(piece)
        if len(begun) + len(rest) > _LARGEST_MAIL:
            raise BadFileError(f"one of its mails is over {_LARGEST_MAIL // 10**6} MB")
    yield bytes(begun).removeprefix(b"\xef\xbb\xbf").lstrip()


def _mail(mail: EmailMessage) -> _Mail:
    labels = {each.strip().lower() for each in str(mail.get("X-Gmail-Labels", "")).split(",")}
    if labels & _UNWANTED:
        raise BadFileError("it is spam, a draft or in the bin")
    if "From" not in mail:
        raise BadFileError("it names no sender")
    raw = {name.lower(): str(value) for name, value in mail.raw_items()}
    ancestors = _ID.findall(f"{raw.get('references', '')} {raw.get('in-reply-to', '')}")
    subject = " ".join(str(mail.get("Subject", "")).split())
    name, address = parseaddr(str(mail["From"]))
    sent = getattr(mail["Date"], "datetime", None)
    text = own_words(mail, is_reply=bool(ancestors) and not _FORWARD.match(subject))
    turn = LoggedTurn(None, name or address or "Unknown", text, sent and sent.isoformat())
    own_id = next(iter(_ID.findall(raw.get("message-id", ""))), None)
    return _Mail(replace(turn, id=own_id or content_id(turn)), subject, ancestors)


def _root(key: str, mails: dict[str, _Mail]) -> str:
    """The thread's first mail, even if the box does not have it."""
    seen = set()
    while key in mails and mails[key].ancestors and key not in seen:
        seen.add(key)
        key = mails[key].ancestors[0]
    return key


FORMAT = LogFormat(NAME, _recognises, _read)
