"""Words that say nothing about a text's subject, and words that seldom do."""

_ENGLISH = """
a about above across actually after again against ago all almost alone along already also although
always am among an and another any anybody anyone anything anyway anywhere are aren around as at
away be became because become been before behind being below besides between beyond bit both but
by came can cannot come comes coming could couldn did didn do does doesn doing don done down
during each either else enough especially etc even ever every everyone everything except far few
for from further gave get gets getting give given gives giving go goes going gone gonna got gotta
had hadn has hasn have haven having he her here hers herself him himself his how however i if in
instead into is isn it its itself just keep keeps kept kind kinda knew know last least less let
lets like likely ll look looking looks lot lots made make makes making many may maybe me mean
means meant might mine more most much must my myself near need needs neither never next no none
nor not nothing now of off often on once one ones only onto or other others otherwise our ours
ourselves out over own per perhaps pretty probably put quite rather re really said same saw say
says see seem seems seen shall she should shouldn since so some someone something sometimes soon
sort still stuff such take takes taking tell than that the their theirs them themselves then there
therefore these they thing things think thinking this those though thought through thus till to
together told too took toward towards tried try trying under unless until up upon us use used uses
using ve very via wanna want wanted wants was wasn way ways we went were weren what whatever when
whenever where whether which while who whoever whole whom whose why will with within without would
wouldn yet you your yours yourself
"""

_INTERJECTIONS = """
absolutely ah alright aww bye certainly cheers congrats definitely exactly goodbye ha haha hello
hey hi hmm huh indeed lately later lol mm nah nope oh ok okay oops please recently sorry thank
thanks today tomorrow totally truly uh um wow yay yeah yep yes yesterday yup
"""

# The analyser knows the rest of Korean grammar. These are nouns to it, or can pass for nouns.
_KOREAN = """
가장 각각 감사 계속 그건 그다음 그때 나중 내일 너가 다음 대한 대해 모두 보통 사실 안녕 약간
어때 어제 오늘 완전 요즘 위해 으로 이번 이제 정도 제일 조금 지금 진짜
"""

_SMALL_TALK = """
agree amazing appreciate awesome back best bet better big cause congratulations cool day days
excellent excited exciting fantastic feel feeling feels felt fine fun glad good great guess
happened happy hear heard help hope important incredible interesting little love lovely luck
morning new nice night perfect real right sounds special super sure sweet talk wait welcome well
wonderful worries
"""

STOP_WORDS = frozenset((_ENGLISH + _INTERJECTIONS + _KOREAN).split())
# These are searched for, as in "back pain" or "happy hour", but make no note and no keyword.
SMALL_TALK_WORDS = frozenset(_SMALL_TALK.split())
