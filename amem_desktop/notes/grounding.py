"""Checks that what a model wrote comes from the text it was shown.

Small models describe the wrong note, copy the example and invent names. Comparing word stems
catches most of that and costs no model call.
"""

import re
from collections.abc import Iterable

from amem_desktop.notes.merging import distinct_terms
from amem_desktop.notes.records import Note
from amem_desktop.text.passages import split_sentences
from amem_desktop.text.strings import HANGUL, clean_text, one_line
from amem_desktop.text.words import content_words, stems, subject_words

_CHARACTERS_READ = 6000
_DENIAL = re.compile(
    r"\b(?:not|never|no|wrong)\b|(?<!ca)n['’]t\b|않|아니|없|\b[안못] ", re.IGNORECASE
)
_QUANTITY = re.compile(r"([$€£₩]?)(\d+(?:[.,]\d+)*)(:\d\d)? ?(%|[^\W\d]{0,3})")
_CHANGE = re.compile(
    r"\b(?:actually|anymore|cancell?ed|changed?|decided|dropped|ended|finally|finished|fixed|"
    r"gave up|instead|left|lowered|moved|no longer|now|postponed|quit|raised|replaced|"
    r"pushed (?:back|to)|rescheduled|sold|stopped|switch(?:ed|ing)|turn(?:s|ed) out|updated?|"
    r"doubled|halved|increased?|decreased?|"
    r"reduced?|bumped|(?:go|went) (?:up|down)|scratch|makes? (?:it|that))\b"
    r"|바[꾸꿨뀌]|변경|이사|취소|그만|대신|이제|결국|드디어|옮[기겼]|미[루뤘]|올[리렸랐]|내렸|줄[이였]",
    re.IGNORECASE,
)
# Verbs with which a summary reports speech. They are neither support nor invention.
_REPORTING = stems(
    "acknowledges admires advises agrees appreciates asks believes compliments confirms "
    "congratulates describes discusses emphasizes encourages enthusiasm excitement explains "
    "expresses gratitude greets highlights informs inquires mentions message notes offers praises "
    "encouraging enthusiastically interest positively "
    "recommends reflects replies responds shares shows speaker states suggests talks thanks"
)


class GroundingText:
    """The texts that a claim may draw on."""

    def __init__(self, *texts: str) -> None:
        self._text = " ".join(text[:_CHARACTERS_READ] for text in texts).casefold()
        self._stems = stems(self._text)
        self._prefixes = {stem[:length] for stem in self._stems for length in (4, 5)}

    @classmethod
    def of_notes(cls, *notes: Note, names: Iterable[str] = ()) -> "GroundingText":
        return cls(*(text for note in notes for text in (note.content, note.context)), *names)

    def supports(self, stem: str) -> bool:
        if HANGUL.match(stem):  # endings vary too much to strip them all
            return stem[:2] in self._text
        # Stems differ between a word and its relatives: bank and banker, comp and competit.
        return stem[:5] in self._prefixes or stem[:4] in self._stems

    def supported(self, claim_stems: Iterable[str]) -> set[str]:
        return {stem for stem in claim_stems if self.supports(stem)}

    def invented_number(self, claim: str) -> bool:
        """For text in title case, where a capital marks no name."""
        return self.invented_specific(claim.lower()) is not None

    def invented_specific(self, claim: str) -> str | None:
        """The first name or number in `claim` that the source does not have."""
        for word in content_words(claim):
            mid_sentence = claim[: word.start].rstrip(" '\"“")[-1:] not in ("", ".", "!", "?", ":")
            is_name = word.text[0].isupper() and mid_sentence
            if word.text[0].isdigit():
                if _digits(word.text) not in _digits(self._text):
                    return word.text
            elif is_name and not self.supports(word.stem) and word.stem[:3] not in self._stems:
                return word.text
        return None


def claims(text: str, names: Iterable[str] = ()) -> set[str]:
    """The stems of what `text` says, leaving out who said it and that it was said."""
    return {word.stem for word in subject_words(text, ())} - _REPORTING - stems(" ".join(names))


def tells_of_change(text: str) -> bool:
    return bool(_CHANGE.search(text))


def gives_other_number(old: str, new: str) -> bool:
    before, after = _quantities(old), _quantities(new)
    return any(after[unit] - before[unit] for unit in before.keys() & after)


def denies(text: str) -> bool:
    return bool(_DENIAL.search(text))


def statements(text: str) -> str:
    """`text` without its questions, which tell no fact."""
    return " ".join(s for s in split_sentences(text[:_CHARACTERS_READ]) if not s.endswith("?"))


def tidy_sentence(text: str, limit: int) -> str:
    """Whole sentences within `limit`. The schema's own limit stops a model in mid-word."""
    tidy = " ".join(clean_text(text).split())
    is_cut = len(tidy) >= limit - 1 or (len(tidy) > 0.9 * limit and tidy[-1].isalnum())
    if is_cut or tidy.endswith((",", ";", ":")):
        *whole, _ = split_sentences(f"{tidy[:limit]} …")
        tidy = " ".join(whole) or one_line(tidy[: limit - 1].rpartition(",")[0] or tidy, limit - 2)
    return tidy + "." if tidy[-1:].isalnum() else tidy


def tidy_terms(terms: Iterable[str], limit: int) -> tuple[str, ...]:
    """Trimmed, without repeats in any case, and in their first order."""
    trimmed = (
        " ".join(clean_text(term).replace("_", " ").split()).strip(" .,;:!?\"'").lstrip("#")
        for term in terms
    )
    return distinct_terms(term for term in trimmed if any(map(str.isalnum, term)))[:limit]


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def _quantities(text: str) -> dict[str, set[str]]:
    """The numbers in a text by their unit, since 24 January does not correct 4 kg."""
    found: dict[str, set[str]] = {}
    for currency, number, minutes, word in _QUANTITY.findall(text):
        unit = currency or minutes[:1] or (word[:1] if HANGUL.match(word) else word.casefold())
        found.setdefault(unit, set()).add(number + minutes)
    return found


_OPPOSITES = {"from": "to", "to": "from", "before": "after", "after": "before"}
_DIRECTION = re.compile(
    r"\b(from|to|before|after) (?:(?:the|an?|my|our|his|her|their) )?(\S*\w)", re.IGNORECASE
)


def turns_round(said: str, text: str) -> bool:
    """As "moved to Sweden" does with "moved from Sweden"."""
    before, after = (
        {(word.lower(), thing.lower()) for word, thing in _DIRECTION.findall(each)}
        for each in (said, text)
    )
    return any((_OPPOSITES[word], thing) in before for word, thing in after - before)
