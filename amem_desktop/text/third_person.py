"""A first-person sentence with its speaker's name in place of "I", where rules can do that."""

import re

from amem_desktop.text.strings import HANGUL, ends_in_a_vowel

_PAST = (
    r"\w{2,}[^e]ed|agreed|dyed|tied|used|ate|became|began|bought|broke|brought|built|came|caught|chose|"
    r"cut|did|drew|drove|fell|felt|flew|forgot|found|gave|got|grew|had|heard|hit|hurt|kept|knew|"
    r"left|lost|made|met|paid|put|quit|ran|read|rode|said|sang|sat|saw|sent|set|slept|sold|spent|"
    r"spoke|swam|taught|thought|told|took|went|woke|won|wore|wrote"
)
_MODAL = r"(?:can|could|will|would|should|might|must|did)(?:n['’]t)?|can['’]t|cannot|won['’]t"
_PRESENT = (
    "believe call cook drink drive eat enjoy feed feel find get hate hope keep know like live love "
    "make need own plan play prefer remember ride run see speak spend start swim take think train "
    "use volunteer walk want work write"
)
_THIRD_PERSON = {verb: f"{verb}s" for verb in _PRESENT.split()} | {
    "am": "is",
    "was": "was",
    "wasn't": "wasn't",
    "have": "has",
    "haven't": "hasn't",
    "do": "does",
    "don't": "doesn't",
    "go": "goes",
    "teach": "teaches",
    "try": "tries",
    "study": "studies",
}
_CONTRACTED = {"m": "is", "ve": "has", "ll": "will"}
_ADVERBS = r"(?:(?:just|also|still|even|always|never|often|now|already|\w+ly) )*"
_I_AND_VERB = re.compile(rf"I(?:['’](m|ve|ll)\b| ({_ADVERBS})([\w'’]+))")
_UNCHANGED_VERB = re.compile(f"{_PAST}|{_MODAL}")
_OPENS_WITH_A_DEED = re.compile(rf"(?:just )?(?:{_PAST}) (?:my|an?|the|some) ", re.IGNORECASE)
# Its "I" was left out, so the first one that is there is not its subject.
_WITHOUT_A_SUBJECT = re.compile(r"(?:just )?(?:hop(?:e|ing)|wish|want(?:ed)?|need)\b", re.I)
_INSTRUCTS = re.compile(r"(?:please|always|never|from now on)\b(?!,? (?:I|my)\b)", re.IGNORECASE)
_SELF = re.compile(r"\b(?:I|[Mm]y|me)\b")
_NUMBERED = re.compile(r"\b(?:War|Part|Phase|Type|Act|Level|Class|Stage|Chapter) $", re.IGNORECASE)
# Others are meant too, or the words are someone else's.
_NOT_BY_RULE = re.compile(
    r"\b(?:we|our|us|you|your|ya|mine|myself|they|them|their)\b|\bme-|\blet me\b"
    r"|[\"“`][^\"”`]*\b(?:I|my|me)\b",
    re.IGNORECASE,
)
_LATER_FORMS = {"I am": "they are", "I was": "they were", "I'm": "they're", "I’m": "they’re"} | {
    "I": "they",
    "my": "their",
    "me": "them",
}
_LATER_SELF = re.compile(rf"\b(?:{'|'.join(_LATER_FORMS)})\b")
_SECOND_PRESENT_VERB = re.compile(rf"\b(?:and|but) (?:{'|'.join(_THIRD_PERSON)})\b")

# Each first-person word, with the particle that a name takes after a consonant and after a vowel.
_PARTICLES = {
    **dict.fromkeys(("나는", "저는", "난"), ("은", "는")),
    **dict.fromkeys(("내가", "제가"), ("이", "가")),
    **dict.fromkeys(("나의", "저의", "내"), ("의", "의")),
    **dict.fromkeys(("나를", "저를"), ("을", "를")),
    **dict.fromkeys(("나도", "저도"), ("도", "도")),
}
_KOREAN_OPENING = re.compile(rf"({'|'.join(_PARTICLES)}) ")
_KOREAN_SELF = re.compile(rf"(?<!\S)(?:{'|'.join(_PARTICLES)}|나|나보다|나에게|우리)(?!\S)")


def in_third_person(sentence: str, name: str) -> str | None:
    return (_korean if HANGUL.search(sentence) else _english)(sentence, name)


def instructs(sentence: str) -> bool:
    """Such as "Always show me the steps", which is no deed of its speaker."""
    return bool(_INSTRUCTS.match(sentence))


def _english(sentence: str, name: str) -> str | None:
    """The name takes the first mention's place, and "they" the others'."""
    first = _SELF.search(sentence)
    if not first or _NOT_BY_RULE.search(sentence) or _WITHOUT_A_SUBJECT.match(sentence):
        return None
    if instructs(sentence):
        return None
    if _OPENS_WITH_A_DEED.match(sentence):  # "Lost my job"
        return _english(f"I {sentence[0].lower()}{sentence[1:]}", name)
    named, stop = f"{name}'s" if first.group().lower() == "my" else name, first.end()
    if first.group() == "I":
        if _NUMBERED.search(sentence, 0, first.start()):
            return None
        if not (found := _I_AND_VERB.match(sentence, first.start())):
            return None
        contraction, adverbs, verb = found.groups()
        if contraction:
            if contraction == "m" and _SECOND_PRESENT_VERB.search(sentence, found.end()):
                return None
            verb = _CONTRACTED[contraction]
        elif not _UNCHANGED_VERB.fullmatch(verb):
            verb = _THIRD_PERSON.get(verb.replace("’", "'"))
            if verb is None or _SECOND_PRESENT_VERB.search(sentence, found.end()):
                return None
        if sentence[: first.start()].endswith(" and ") and verb in _THIRD_PERSON.values():
            return None  # "Bo and I have" is plural
        named, stop = f"{name} {adverbs or ''}{verb}", found.end()
    rest = _LATER_SELF.sub(lambda word: _LATER_FORMS[word.group()], sentence[stop:])
    return f"{sentence[: first.start()]}{named}{rest}"


def _korean(sentence: str, name: str) -> str | None:
    """It must open with its only first-person word, since 내 and 난 have other meanings further
    on. The name must be in Hangul, since the particle depends on how it sounds."""
    opening = _KOREAN_OPENING.match(sentence)
    if not opening or _KOREAN_SELF.search(sentence, opening.end()) or not HANGUL.match(name[-1]):
        return None
    return f"{name}{_PARTICLES[opening[1]][ends_in_a_vowel(name)]} {sentence[opening.end() :]}"
