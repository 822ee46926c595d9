"""Words that are worth searching for, but would tell a reader nothing as a cluster's name."""

_ENGLISH = """
action advice afternoon area areas assistant believe chance chat check conversation couple details
difference discussion encouragement end evening example experience experiences favorite favourite
first five folks four friday future guys hour hours idea ideas image impact info information
journey kindness life long look minute minutes moment moments monday month months need offer
option options others part people person photo pic pics picture pictures place point problem
progress question questions reason recommend reminder reminds rest saturday second share side six
speaker specific spot start step steps suggestions sunday ten three thursday time times tips ton
tons topic tough tuesday two type update user vibe vibes wednesday week weekend weeks words world
year years app application code project
january february march april june july august september october november december
"""

_KOREAN = """
가지 게 경우 관심 기분 나의 내용 대부분 대화 도움 동안 때 마음 말 부분 사람 생각 세상 시간 시작
유감 이야기 일 자신 재미 적 정보 종류 중 질문 최고 필요 하루 확실
"""

VAGUE_WORDS = frozenset((_ENGLISH + _KOREAN).split())
