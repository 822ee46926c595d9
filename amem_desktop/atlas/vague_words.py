"""Words that are worth searching for, but would tell a reader nothing as a cluster's name."""

_ENGLISH = """
advice afternoon assistant chance chat check conversation couple details difference discussion
encouragement end evening example experience experiences favorite favourite folks future guys hour
hours idea ideas image impact info information journey kindness life look minute minutes moment
moments month months need option options others part people person pic pics picture pictures place
point progress question questions reason reminder rest share side speaker spot start step steps
tips ton tons topic type update user vibe vibes week weekend weeks words world year years
monday tuesday wednesday thursday friday saturday sunday first second two three four five six ten
"""

_KOREAN = """
경우 관심 그녀 나의 나를 내용 다음 대화 동안 마음 무엇 부분 사람 생각 시간 시작 이야기 자신 정보
좋아 질문 최고 필요 하루
"""

VAGUE_WORDS = frozenset((_ENGLISH + _KOREAN).split())
