"""Tells what people wrote in a WhatsApp chat from what the app added."""

import re

from amem_desktop.formats.speaker_labels import is_written_as_name

_MARK = "\u200e"  # on iOS, this precedes whatever the app wrote
_INVISIBLE = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202b\u202c\u2068\u2069"))
_MAX_NAME_CHARACTERS = 80
_MAX_NOTICE_CHARACTERS = 400

_TAG = re.compile(
    r"\u200e<[^<>\n]{1,300}>"
    r"|<(?:attached|첨부됨|첨부 파일): [^<>\n]{1,300}>"
    r"|<This message was edited>"
    r"|<(?:이 메시지는 (?:편집|수정)되었습니다\.?|(?:편집|수정)된 메시지\w*\.?)>"
    r"|^<(?:(?:M[eéí]di|Multimedia|Archivo|Arquivo|미디어|Без медиа)[^<>\n]{1,40}"
    r"|[^<>\n]{1,40} omitted)>"
    r"|^[^\n]{1,200}\.\w{2,5} \((?:file attached|파일 첨부됨|Datei angehängt|archivo adjunto)\)"
    r"|(?:^|\u200e)(?:image|video|audio|sticker|GIF|document|Contact card) omitted$"
    r"|\u200e\w{1,10} 생략됨$"
)
_DOCUMENT = re.compile(r"[^\n]{1,200}\.\w{2,5}(?: • \u200e?\d+ ?\w+)? \u200e")
_PLACEHOLDER = re.compile(
    r"(?:This message was deleted|You deleted this message|Missed (?:group )?(?:voice|video) call"
    r"|Waiting for this message.*|null|삭제된 메시지입니다|이 메시지[는를] 삭제\w+|부재중 \w+ ?통화"
    r"|Messages (?:and calls|to this \w+).* end-to-end encrypt.*|메시지와 통화는 종단간 암호화.*"
    r"|Your security code with .* changed.*"
    r"|You(?:'re| are) now an admin)\.?"
)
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


def sender_and_text(entry: str, *, is_ios: bool) -> tuple[str, str] | None:
    """Split what follows a time stamp. Notices and media without a caption give None."""
    name, colon, text = entry.partition(": ")
    if not colon or "\n" in name or len(name) > _MAX_NAME_CHARACTERS or _NOTICE_START.search(name):
        return None
    name = " ".join(name.translate(_INVISIBLE).lstrip("~").split())
    text = text.strip()
    if _DOCUMENT.match(text):
        text = text.partition("\n")[2]
    # Where a tag opens the text, its mark does not make the caption a notice.
    if text.startswith(_MARK) and not _TAG.search(text[:400]):
        return None
    text = _TAG.sub("", text).translate(_INVISIBLE).strip()
    is_by_app = len(text) <= _MAX_NOTICE_CHARACTERS and (
        _PLACEHOLDER.fullmatch(text) or (is_ios and _is_unmarked_notice(name, text))
    )
    return (name or "Unknown", text) if text and not is_by_app else None


def _is_unmarked_notice(sender: str, text: str) -> bool:
    """On iOS a notice has a sender, and some exports leave out its mark."""
    if deed := _ANYONES_DEED.fullmatch(text):
        return deed[1] == sender or is_written_as_name(deed[1])
    return text.startswith(sender) and bool(_SENDERS_DEED.fullmatch(text, len(sender)))
