"""What the heading of a column says about it."""

import re
import unicodedata

from amem_desktop.sources.records import ColumnRole

# The likeliest first, spelt without case, spaces or punctuation.
_SPELLINGS = {
    ColumnRole.TEXT: """
        text message content messagetext messagebody messagecontent textcontent body utterance
        msg messages contents chatmessage transcript dialogue sentence speech comment
        내용 메시지 메세지 대화내용 메시지내용 채팅내용 발화 발화내용 발언 발언내용 본문 텍스트
        문장""",
    ColumnRole.SPEAKER: """
        speaker speakername sender sendername from fromname sentby author authorname displayname
        nickname username user name fullname who person participant character role
        speakerid senderid authorid userid
        화자 발화자 발언자 보낸사람 보낸이 발신자 작성자 이름 닉네임 사용자 유저 성명 역할""",
    ColumnRole.TIME: """
        timestamp datetime dateandtime sentat createdat messagedate datesent sentdate date time
        sent created when ts 일시 날짜시간 작성일시 보낸시간 날짜 일자 작성일 시간 시각""",
    ColumnRole.CONVERSATION: """
        conversation conversationid conversationname conversationtitle chatid chatname chatsession
        chat channel channelname channelid room roomname roomid session sessionid dialogueid
        dialogid thread threadid 대화방 채팅방 방 방이름 채널 대화id 세션""",
}
_MEANINGS = {
    spelling: (role, rank)
    for role, spellings in _SPELLINGS.items()
    for rank, spelling in enumerate(spellings.split())
}
_REMARK = re.compile(r"[(\[][^()\[\]]*[)\]]|[ _](?:utc|kst)$")
MAX_HEADING_CHARACTERS = 60


def spelling_of(heading: str) -> str:
    plain = unicodedata.normalize("NFKC", heading[: MAX_HEADING_CHARACTERS + 1]).casefold()
    return "".join(filter(str.isalnum, _REMARK.sub("", plain)))


def meaning_of(heading: str) -> tuple[ColumnRole, int] | None:
    """The role that the heading names, and its rank among the headings for that role."""
    return _MEANINGS.get(spelling_of(heading))
