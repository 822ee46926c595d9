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

_KOREAN = """
가장 각각 감사 같은 같이 거기 거의 것 계속 그것 그게 그냥 그다음 그대로 그때 그래 그래도
그래서 그러나 그러면 그런 그런데 그럼 그렇게 그리고 근데 나는 나도 나중 내가 내일 너는 너도
너무 네네 누구 다른 다시 다음 당신 대한 대해 더욱 도움 때문 또는 또한 많은 많이 매우 먼저
모두 모든 무슨 무엇 물론 뭐가 바로 별로 보통 사실 아니 아니면 아마 아주 아직 안녕 약간 어느
어디 어떤 어떻게 어제 언제 얼마나 엄청 없는 없이 여기 여러 역시 오늘 완전 요즘 우리 위한
위해 이거 이것 이게 이런 이렇게 이미 이번 이제 일단 있는 있을 자주 저는 저도 저희 전혀 정도
정말 제가 제일 조금 좋은 지금 진짜 특히 하나 하는 하지만 함께 항상 혹시 훨씬
그건 그거 그들 나랑 나를 나의 나에게 너가 너랑 너를 너의 너에게 네가 니가 어때 어쨌든 통해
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
