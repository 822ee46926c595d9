"""Separate what people wrote in a WhatsApp chat from the app's own notices."""

import re
from collections.abc import Container

from amem_desktop.sources.formats.messengers import whatsapp_wording
from amem_desktop.sources.formats.speaker_labels import is_written_as_name

_MARK = "\u200e"  # on iOS, this precedes whatever the app wrote
_INVISIBLE = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202b\u202c\u2068\u2069"))
_MAX_NAME_CHARACTERS = 80
_MAX_NOTICE_CHARACTERS = 400

# Chinese and Japanese put no space after a colon, and nor do some versions of the app.
_SENDER_END = re.compile(r": |：|:(?=\n|$)|(?<!\d):(?!//)|:(?![\d/])")
_USUAL_SENDER_END = re.compile(": ")
_TAG = re.compile(
    r"\u200e<[^<>\n]{1,300}>"
    r"|<(?:attached|첨부됨|첨부 파일|Anhang|adjunto|anexado|allegato|bijgevoegd|附件"
    r"|\s?pièce jointe\s?)[:：] ?[^<>\n]{1,300}>"
    rf"|<(?:{whatsapp_wording.EDITED})\.?>"
    r"|^<(?:(?:M[eéí]di|Multimedia|Archivo|Arquivo|Fichier|Medya|미디어|Без медиа|Без медіа|Μέσα"
    r"|媒體|媒体|メディア|मीडिया|ไม่มีสื่อ)[^<>\n]{1,40}"
    rf"|[^<>\n]{{0,40}}(?i:{whatsapp_wording.OMITTED})[^<>\n]{{0,40}})>"
    rf"|^[^\n]{{1,200}}\.\w{{2,5}} ?[(（](?:{whatsapp_wording.ATTACHED})[)）]"
    r"|^\u200e?(?:IMG|VID|AUD|PTT|STK|DOC)-\d{8}-WA\d+\.\w{0,5} ?[(（][^()\n]{2,30}[)）]"
    rf"|(?:^|\u200e)(?i:{whatsapp_wording.MEDIA}) ?(?:已|は)?(?:{whatsapp_wording.OMITTED})$"
    r"|\u200e\w{1,10} 생략됨$"
)
_ATTACHED_NAME = re.compile(r"([^\s<>:：\u200e][^<>:：\u200e]*\.\w{2,5})(?: ?[(（]|\s?>)")
_DOCUMENT = re.compile(r"[^\n]{1,200}\.\w{2,5}(?: • \u200e?\d+ ?\w+)? \u200e")
_PLACEHOLDER = re.compile(
    rf"(?:{whatsapp_wording.DELETED}|{whatsapp_wording.OTHER_PLACEHOLDERS})[.。]?"
)
_SENDERLESS_NOTICE = re.compile(whatsapp_wording.NOTICES)
# The app marks these as its own, but people wrote them.
_SHARED = re.compile(r"\n|https?://")
_ANYONES_DEED = re.compile(
    r"(?!(?:I|We|He|She|They|Just|Who) )(.{1,80})"
    r" (?:added you|created this group|joined using this group's invite link)\.?"
)
_SENDERS_DEED = re.compile(
    r" (?:left|(?:added|removed) .+|created group .+|is a contact"
    r"|changed (?:the|this|their) (?:subject|group|phone).*|pinned a message)\.?"
)
# A notice that quotes a group's name can hold a colon, and so seem to have a sender.
_NOTICE_START = re.compile(
    r" (?:changed (?:the|this) (?:subject|group)|created (?:the )?group)|님이 (?:그룹|[\"“'‘])"
)


def is_notice(entry: str) -> bool:
    """Whether an entry that `sender_and_text` leaves out is known to be the app's."""
    is_familiar = "\n" not in entry.strip() and _SENDERLESS_NOTICE.search(entry, 0, 2000)
    return bool(_split(entry) or is_familiar) or not entry.strip()


def _split(entry: str, senders: Container[str] = ()) -> tuple[str, str] | None:
    """Split off the sender. A name may contain a colon, so a colon with no space after it ends the
    name only if the name is known or no ": " follows."""
    opening = entry[: _MAX_NAME_CHARACTERS + 2].partition("\n")[0]
    end = _SENDER_END.search(opening)
    if end and end[0] == ":" and _plain_name(opening[: end.start()]) not in senders:
        end = _USUAL_SENDER_END.search(opening) or end
    if not end or _NOTICE_START.search(opening[: end.start()]):
        return None
    return _plain_name(entry[: end.start()]), entry[end.end() :]


def _plain_name(name: str) -> str:
    return " ".join(name.translate(_INVISIBLE).lstrip("~").split())


def sender_and_text(entry: str, senders: Container[str], *, is_ios: bool) -> tuple[str, str] | None:
    """Split what follows a time stamp. Notices and media without a caption give None."""
    if not (parts := _split(entry, senders)):
        return None
    name, text = parts
    text = text.strip()
    if _DOCUMENT.match(text):
        text = text.partition("\n")[2]
    # Where a tag opens the text, its mark does not make the caption a notice.
    if text.startswith(_MARK) and not (_TAG.search(text[:400]) or _SHARED.search(text)):
        return None
    text = _TAG.sub("", text).translate(_INVISIBLE).strip()
    is_by_app = len(text) <= _MAX_NOTICE_CHARACTERS and (
        _PLACEHOLDER.fullmatch(text) or (is_ios and _is_unmarked_notice(name, text))
    )
    return (name or "Unknown", text) if text and not is_by_app else None


def sender_of(entry: str, senders: Container[str]) -> str:
    return (_split(entry, senders) or ("",))[0] or "Unknown"


def attached_names(entry: str) -> list[str]:
    """The files that an export with media has for this entry."""
    text = (_split(entry) or ("", ""))[1][:600]
    tags = _TAG.finditer(text) if "." in text else ()
    return [name[1] for tag in tags if (name := _ATTACHED_NAME.search(tag[0]))]


def _is_unmarked_notice(sender: str, text: str) -> bool:
    """On iOS a notice has a sender, and some exports leave out its mark."""
    if deed := _ANYONES_DEED.fullmatch(text):
        return deed[1] == sender or is_written_as_name(deed[1])
    return text.startswith(sender) and bool(_SENDERS_DEED.fullmatch(text, len(sender)))
