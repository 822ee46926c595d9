"""What a question asks for: a fact, a date, a list, a summary, and so on."""

import re
from dataclasses import dataclass
from datetime import timedelta

from amem_desktop.ask.records import Form
from amem_desktop.search.exact.syntax import PART, without
from amem_desktop.text.date_ranges import DateRange, DateReader
from amem_desktop.text.dates import periods_in
from amem_desktop.text.words import content_words


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_SUMMARY = _pattern(
    r"\bsummari[sz]e\b|\bsum up\b|\b(?:an?|the) (?:\w+ ){0,2}(?:summary|recap|overview)\b"
    r"|^(?:summary|recap|overview)\b|\bcatch me up\b|\btell me (?:all |everything )?about\b"
    r"|\bwhat (?:do|did) (?:I|we|you) know\b|\bwhat(?:['’]s| is| has been) going on with\b"
    r"|요약|정리해|에 (?:대해|관해)서? (?:내가 )?(?:알려|말해|아는|알고|뭘 알)"
)
# A summary only if nothing but days is left: "What happened to the van?" asks for a fact.
_WHAT_HAPPENED = _pattern(
    r"\bwhat (?:has |had )?(?:happened|went on)\b|\bwhat was (?:said|discussed|going on)\b"
    r"|\bwhat (?:did|have|was|were) (?:I|we) (?:been )?(?:talk\w* about|discuss\w*|do(?:ne|ing)?"
    r"|work\w* on|up to)\b|\bwhat(?:['’]s| is| was) (?:this|it) about\b"
    r"|(?:무슨|어떤) (?:일|얘기|이야기)\S*(?: \S+)?|뭐 ?했\S*|뭘 했\S*"
)
_TIMELINE = _pattern(
    r"\btimeline (?:of|for)\b|^timeline\b|\bin (?:what|which|chronological) order\b"
    r"|\bhow (?:has|have|had|did) .+ (?:changed?|evolved?|progress(?:ed)?|develop(?:ed)?)"
    r"(?: over .*)?\W*$|\bwhat (?:has )?changed\b|어떻게 (?:바뀌|변했|변해|달라)\S*|타임라인"
)
_HOW_TO = _pattern(
    r"^how (?:(?:do|can|should|would) (?:I|we|you)\b|to\b)|\bshow me (?:how|the code)\b"
    r"|^(?:what|which) (?:(?:was|is) (?:the|that) )?(?:\w+ )?(?:command|snippet|regex|query)\b"
    r"|\b(?:the|that) code (?:for|to|that)\b|어떻게 (?:하지|해|하나|하면)|[는할] (?:방법|법)|명령어"
)
_DATE = _pattern(r"^when\b(?! (?:I|we)\b.*,)|\b(?:what|which) (?:day|date)\b|언제|며칠에")
_COUNT = _pattern(
    r"^how many (?!(?:\w+ )?(?:second|minute|hour|day|week|month|year)s)|몇 ?(?:번|개|명|마리|권)"
)
_YES_OR_NO = _pattern(r"^(?:is|are|was|were|do|does|did|has|have|had|will|would|can|could)\b")
_REQUESTS = _pattern(r"^(?:please |(?:can|could|would|will) you (?:please )?(?:tell me )?)+")
_VERB = r"(?:ha[sd]|have|do|does|did|is|are|was|were|will)"
_LIST = _pattern(
    rf"^(?:(?:in|to|with|for|at) )?(?:what|which) (?:(?!{_VERB}\b)\S+ ){{0,3}}"
    rf"(?!{_VERB}\b|news\b)(?:[\w/-]*[^\Wsu]s|people|children)(?: (?:of|or|and) (?:\S+ ){{1,3}}| )"
    rf"{_VERB}\b"
    r"|^(?:what|which|who) (?:are|were) (?:some|all|the names)\b|^(?:what|who) are .*s\W*$"
    r"|^(?:what|where|who) (?:has|have) |^(?:list|name) |\bin common\b|\ball (?:of )?(?:the|my)\b"
    r"|목록|모두|전부|[것곳]들|뭐뭐|어디어디"
)
_OF_THE_PAST = _pattern(
    r"\b(?:was|were|did|before|previous(?:ly)?|original(?:ly)?|used to|first|changed?)\b"
    r"|[였었았했]|원래|전에|처음"
)
# These ask for a summary, and are not what it is to be about.
_FRAMING = _pattern(
    r"\b(?:can|could|would|you|please|give|me|provide|write|comprehensive|detailed|brief|short|"
    r"quick|full|complete|clear|thorough|overall|all|everything|this|these|chats?|"
    r"conversations?|discussions?|discussed|notes?|history|selection|changed?|evolved?|"
    r"progress(?:ed)?|over time|so far)\b|(?<!\S)(?:대화|노트|내용|동안)\S*|줘|주세요"
)
_WEEK_OF = _pattern(r"\b(?:the )?week (?:of|beginning|starting) $")
_OPENS_A_PERIOD = _pattern(r"^(?:in|during|of|early|late|mid)[ -]")


@dataclass(frozen=True)
class Reading:
    form: Form
    text: str  # what to search for; for a summary of all that is in scope, only its operators
    days: DateRange | None = None  # that a summary or a timeline is to keep to
    has_subject: bool = True


def asks_of_the_past(question: str) -> bool:
    return bool(_OF_THE_PAST.search(question))


def read(question: str, searched: str, dates: DateReader) -> Reading:
    """`searched` is the question, after what a follow-up takes from the one before."""
    operators = [part for part in PART.finditer(question) if part["operator"]]
    asked = without(question, (part.span() for part in operators)).strip()
    days, undated = _days_in(asked, dates)
    for form, cue in (
        (Form.SUMMARY, _SUMMARY),
        (Form.TIMELINE, _TIMELINE),
        (Form.SUMMARY, _WHAT_HAPPENED),
    ):
        if not cue.search(undated):
            continue
        about = undated if form is Form.TIMELINE else cue.sub(" ", undated)
        words = [word.text for word in content_words(_FRAMING.sub(" ", about))]
        words = [word for word in words if not cue.search(word)]
        if cue is _WHAT_HAPPENED and words and not about.lstrip().startswith("with"):
            continue
        lead = searched.removesuffix(question) if not (words or days) else ""
        parts = [lead, *words, *(part.group() for part in operators)]
        return Reading(form, " ".join(parts).strip(), days, bool(words or lead))
    return Reading(_short_form(_REQUESTS.sub("", asked)), searched)


def _short_form(question: str) -> Form:
    cues = {
        Form.HOW_TO: _HOW_TO,
        Form.DATE: _DATE,
        Form.COUNT: _COUNT,
        Form.YES_OR_NO: _YES_OR_NO,
        Form.LIST: _LIST,
    }
    form = next((form for form, cue in cues.items() if cue.search(question)), Form.FACT)
    return Form.FACT if form is Form.YES_OR_NO and " or " in question[-30:] else form


def _days_in(text: str, dates: DateReader) -> tuple[DateRange | None, str]:
    """The days that the text names, and the text without them."""
    if ranges := dates.ranges_in(text):
        return ranges[0], without(text, [ranges[0].at])
    for period in periods_in(text, dates.today):
        start, stop = period.at
        days = dates.whole(_OPENS_A_PERIOD.sub("", text[start:stop]))
        days = days or DateRange(period.first, period.last)
        if week := _WEEK_OF.search(text[:start]):
            start, days = week.start(), DateRange(days.first, days.first + timedelta(6))
        particle = re.match(r"[가-힣]*", text[stop:])
        return days, without(text, [(start, stop + (particle.end() if particle else 0))])
    return None, text
