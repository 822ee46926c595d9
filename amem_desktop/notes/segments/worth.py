"""How much a sentence is worth keeping, judged without a model.

The weights for what a person says began as a logistic regression on the evidence of two LoCoMo
conversations, and were then adjusted by reading what they chose.
"""

import re
from collections.abc import Collection

from amem_desktop.notes.grounding import tells_of_change
from amem_desktop.text.strings import HANGUL
from amem_desktop.text.words import Word, stems, subject_words

_FIRST_PERSON = re.compile(
    r"\b(?:I|my|we|our|me|mine)\b|\b(?:나|저|내|제|우리|난|전)[는도의가]?\b", re.I
)
_WITHOUT_I = re.compile(
    r"(?:Been|Just (?!the)|Gonna|Got|Went)\b|[A-Z]\w+ing (?!.*\b(?:is|was|can|made|really)\b)"
)
_SECOND_PERSON = re.compile(r"\b(?:you|your|ya|yours)\b|\b(?:너|당신|네가|넌)", re.I)
_PAST = (
    r"(?:\w+ed|got|went|ran|took|made|met|bought|began|won|lost|found|saw|had|did|gave|sold|wrote|"
    r"read|built|left|quit|broke|chose|spent|came|been|paid)"
)
_DID = re.compile(
    rf"(?:^|\b(?:I|we)(?:['’]ve| have| had)? )(?:(?:just|also|recently|finally|even) )?{_PAST}\b"
    r"|[았었했갔왔샀봤됐줬꿨였렸]",
    re.I,
)
_WILL_OR_LIKES = re.compile(
    r"\b(?:I|we)(?:['’]m|['’]re| am| are)? (?:\w+ly |also )?"
    r"(?:gonna|plan|\w+ing|prefer|"
    r"love|like|hate|enjoy|live|work|have an?|own|use)\b|\bmy (?:fav\w+|goal|name|job)\b"
    r"|려고|예정|좋아[해하]|싫어[해하]|살고|일[해하]|가지고",
    re.I,
)
_WHEN = re.compile(
    r"\b(?:yesterday|tomorrow|tonight|recently|ago|(?:last|next|this|every) (?:\w+day|week|"
    r"weekend|month|year|night|summer|winter|spring|fall|autumn)|(?:years|months|weeks)|"
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)days?)\b|어제|내일|지난|다음 [주달]|작년|내년|요일",
    re.I,
)
KIN = re.compile(
    r"\b(?:my|our) (?:\w+ )?(?:wife|husband|partner|kids?|son|daughter|mom|mum|dad|mother|father|"
    r"sister|brother|grand\w+|boss|dogs?|cats?|team)\b|엄마|아빠|남편|아내|동생|언니|부모님",
    re.I,
)
_MONEY = re.compile(r"[$€£₩]\d|\d ?(?:만 ?)?(?:원|유로|달러)")
_WISH_OR_FEELING = re.compile(
    r"\b(?:we (?:should|can|need to|all)|I['’]d love to|(?:I|me) (?:feel|felt)|reminds? (?:me|us)|"
    r"(?:is|was|be|been) (?:so|truly|really|such) \w+|"
    r"^hoping|wish I|I (?:probably|guess))\b",
    re.IGNORECASE,
)
# Its subject is in a picture or an earlier sentence, so it says little when read alone.
_POINTS_AT_SOMETHING = re.compile(
    r"\bhere(?:['’]s| is) (?:one|an?(?:other)? (?:\w+ )?(?:pic\w*|photo|shot))\b"
    r"|\b(?:this|that|these|those) (?:pic\w*|photos?|one|stuff)\b"
    r"|\b(?:\w+ed|made|took|got|chose|did|drew|wrote|found) (?:it|this|these|them)\b(?! (?:week|"
    r"month|year|morning|summer|to\b))"
    r"|^[^,]*\b(?:for|making|doing|trying) it\b(?! to\b)",
    re.IGNORECASE,
)
_PRAISES = re.compile(
    r"\b(?:is|was|are|were|been|be|['’]s) (?:just |so |really |such |an? |the )*(?:awesome|amazing|"
    r"best|great|incredible|rewarding|stunning|blast|fulfilling|wonderful|inspiring|key)\b",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(r"(?:it|that|this|they|these|those|there|he|she)\b|그[것건게들녀]", re.I)
_COURTESY = re.compile(
    r"\b(?:thanks?|glad|congrats|good luck|can['’]t wait|let me know|let['’]s|sorry|"
    r"(?:I|we) (?:agree|bet|hope|appreciate))\b|고마|감사|반가|안녕|멋지|미안|동의",
    re.I,
)
_ASKS_FOR_HELP = re.compile(
    r":\W*$|^(?:here(?:['’]s| is| are)|I(?:['’]m| am) not sure)"
    r"|^(?:I |just )(?:\w+ )?want to make sure"
    r"|^(?:check|(?:take a )?look)\b",
    re.I,
)
# Feelings and general truths, which are true of anyone.
_ABSTRACT = stems(
    "accept amazed appreciation busy challenging determined effort forward future gratitude "
    "heartwarming humbling incident overwhelmed relieved situation story "
    "beautiful believe blessed brave bring calm care challenge chat community connect "
    "courage create difference dream encourage experience express grateful happiness hard heart "
    "impact inspiration inspire inspiring journey joy life lucky matter meaningful memory moment "
    "motivate motivation passion passionate path peace people positive power powerful proud "
    "remind reward share show strength strong stoked support supportive thankful thrilled time "
    "tough world worth "
    "blast catch chance crazy fulfilling fun hectic news spoke stumped swamped wild"
)
_ASSISTANT_FRAME = re.compile(
    r"\b(?:let['’]s|let me|here(?:['’]s| is| are)|feel free|glad|welcome|by following|if you "
    r"(?:have|need)|good luck|great (?:question|idea|job)|I(?:['’]ll| will| can| hope)|we['’]ll|"
    r"sounds like|it['’]s (?:great|understandable|important|completely))\b|:\W*$",
    re.I,
)
_ADVICE = re.compile(
    r"^(?:yes|no)\b|\b(?:recommend|suggest|best|instead|because|the (?:cause|problem|issue|fix|"
    r"answer|error)|should|fixed|means)\b|세요|좋아요",
    re.I,
)

WORTH_KEEPING = 0.15


def tells_of_a_deed(sentence: str) -> bool:
    return bool(_DID.search(sentence))


def has_substance(clause: str) -> bool:
    concrete = {word.stem for word in subject_words(clause, ())} - _ABSTRACT
    return bool(concrete or _WHEN.search(clause) or KIN.search(clause))


def of_a_person(
    sentence: str, words: Collection[Word], heard: Collection[str], *, answers: bool
) -> float:
    """`words` are its subject words, `heard` the stems that others have just used, and `answers`
    whether it follows their question."""
    own = {word.stem for word in words}
    concrete = own - _ABSTRACT
    names = sum(word.text[0].isupper() and word.start > 0 for word in words)
    # Korean verbs are not among the words, so each noun stands for more.
    new_words = len(concrete.difference(heard)) * (1.7 if HANGUL.search(sentence) else 1)
    is_own = bool(_FIRST_PERSON.search(sentence) or _WITHOUT_I.match(sentence))
    has_number, has_time = any(map(str.isdigit, sentence)), bool(_WHEN.search(sentence))
    is_general = not (is_own or names or has_number or has_time or HANGUL.search(sentence))
    return (
        -2.3
        - 0.6 * is_general
        - 0.8 * bool(_WISH_OR_FEELING.search(sentence))
        + 0.6 * is_own
        - (0.6 if is_own else 1.2) * bool(_SECOND_PERSON.search(sentence))
        + 0.8 * tells_of_a_deed(sentence)
        + 0.3 * bool(_WILL_OR_LIKES.search(sentence))
        + 1.4 * has_time
        + 1.2 * has_number
        + 0.8 * bool(_MONEY.search(sentence))
        + 0.6 * tells_of_change(sentence)
        + 0.8 * min(names, 2)
        + 0.8 * bool(KIN.search(sentence))
        + 0.35 * min(new_words, 5)
        - 1.0 * (not concrete)
        - 0.25 * min(len(own & _ABSTRACT), 3)
        - 1.2 * bool(_POINTS_AT_SOMETHING.search(sentence))
        - 0.7 * bool(_PRAISES.search(sentence))
        - 0.3 * bool(_POINTS_BACK.match(sentence))
        - 0.5 * bool(_COURTESY.search(sentence))
        - 1.5 * bool(_ASKS_FOR_HELP.search(sentence))
        + 0.7 * answers
    )


def of_an_assistant(
    sentence: str, words: Collection[Word], asked: Collection[str], place: int
) -> float:
    """An answer matters where it is direct: early, specific, and in the words of the question."""
    own = {word.stem for word in words}
    if _ASSISTANT_FRAME.search(sentence) or len(own) < 4:
        return -3.0
    is_specific = any(character.isdigit() for character in sentence)
    directness = 1.0 if place == 0 else 0.4 if place < 3 else 0.0
    shared = min(len(own.intersection(asked)), 3)
    return (
        -1.7 + directness + 0.3 * shared + 0.4 * is_specific + 0.6 * bool(_ADVICE.search(sentence))
    )
