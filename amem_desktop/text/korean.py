"""A Korean sentence in the third person."""

import re

# Each first-person word, with the particle that a name takes after a consonant and after a vowel.
_PARTICLES = {
    **dict.fromkeys(("나는", "저는", "난"), ("은", "는")),
    **dict.fromkeys(("내가", "제가"), ("이", "가")),
    **dict.fromkeys(("나의", "저의", "내"), ("의", "의")),
    **dict.fromkeys(("나를", "저를"), ("을", "를")),
    **dict.fromkeys(("나도", "저도"), ("도", "도")),
}
_OPENING = re.compile(rf"({'|'.join(_PARTICLES)}) ")
_FIRST_PERSON = re.compile(rf"(?<!\S)(?:{'|'.join(_PARTICLES)}|나|나보다|나에게|우리)(?!\S)")
_FIRST_SYLLABLE, _LAST_SYLLABLE, _ENDINGS = ord("가"), ord("힣"), 28


def in_third_person(sentence: str, name: str) -> str | None:
    """None unless it opens with its only first-person word and the name is in Hangul, since 내 and
    난 have other meanings further on, and the particle depends on how the name sounds."""
    opening = _OPENING.match(sentence)
    if not opening or _FIRST_PERSON.search(sentence, opening.end()):
        return None
    if not _FIRST_SYLLABLE <= ord(name[-1]) <= _LAST_SYLLABLE:
        return None
    ends_in_a_vowel = (ord(name[-1]) - _FIRST_SYLLABLE) % _ENDINGS == 0
    return f"{name}{_PARTICLES[opening[1]][ends_in_a_vowel]} {sentence[opening.end() :]}"
