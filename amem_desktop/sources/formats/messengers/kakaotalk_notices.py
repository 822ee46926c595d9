"""What KakaoTalk itself writes into a chat, in Korean and English."""

import re

_MAX_CHARACTERS = 2000  # an invitation can list many people
_NOTICE = re.compile(
    r"""
    .{1,60}님이[ ](?:들어왔습니다|나갔습니다
        |(?:부)?방장이[ ]되었습니다|부방장에서[ ]해제되었습니다)\.
    (?:[ ]?(?:운영정책을|타인,[ ]기관|채팅방으로[ ]초대하기).*)?
    |.{1,60}님이[ ].+님을[ ]초대(?:하였|했)습니다\.
    |.{1,60}님을[ ]내보냈습니다\.
    |방장이[ ].{1,60}님에서[ ].{1,60}님으로[ ]변경되었습니다\.
    |(?:채팅방[ ])?관리자가[ ]메시지를[ ]가렸습니다\.
    |삭제된[ ]메시지입니다\.|메시지가[ ]삭제되었습니다\.
    |운영정책을[ ]위반한[ ]메시지로.*
    |.{1,60}[ ](?:joined|left)[ ]this[ ]chatroom\.
    |.{1,60}[ ]has[ ]been[ ]removed[ ]from[ ]this[ ]chatroom\.
    |(?:This|The)[ ]message[ ](?:has[ ]been|was)[ ](?:deleted|hidden.*)\.
    """,
    re.VERBOSE,
)
# These could be anyone's sentence, unless they are about a member.
_ENGLISH_MEMBER_NOTICE = re.compile(r"(.{1,60}?) (?:invited .+|left)\.")
_PLACEHOLDER = re.compile(
    r"사진(?: \d+장)?|동영상|\(?이모티콘\)?|음성메시지|<(?:사진|동영상) 읽지 않음>"
    r"|파일: .+\.\w{2,5}"
    r"|Photo|\d+ photos|[Vv]ideos?|\(?Emoticons?\)?|Voice Note|File: .+\.\w{2,5}"
    r"|[0-9a-f]{32,64}\.\w{3,4}"
)


def is_notice(line: str) -> bool:
    return len(line) <= _MAX_CHARACTERS and bool(_NOTICE.fullmatch(line.strip()))


def english_notice_subject(line: str) -> str | None:
    """The member's name, if the line is an English notice that they invited someone or left."""
    match = _ENGLISH_MEMBER_NOTICE.fullmatch(line.strip()) if len(line) <= _MAX_CHARACTERS else None
    return match[1] if match else None


def is_spoken(text: str) -> bool:
    is_placeholder = len(text) <= _MAX_CHARACTERS and _PLACEHOLDER.fullmatch(text)
    return bool(text) and not is_placeholder and not is_notice(text)
