"""The part of a reply that answers. The sentence that it rests on is shown beside it."""

import re

from amem_desktop.notes.grounding import denies
from amem_desktop.text.passages import mentioned, split_sentences
from amem_desktop.text.words import content_words, stems

_LEADS_ON = re.compile(
    r"(?:['’]s)?[,:]?(?: (?:is|was|are|were|that|as|called|named|about|by|because|of))* ", re.I
)
_AN_ASIDE = re.compile(r" [\u2013—-] |; |, (?:which|so that) ")
_PRONOUN = re.compile(r"(?:he|she|they|it|I) (?:(?:is|was|are|were|am|has|have) )?", re.IGNORECASE)
_TRAILS_OFF = re.compile(r"(?:,? (?:to|at|for|in|on|of|with|about|the|an?|his|her|their|my))+$")
_ASKS_WHY = re.compile(r"\b(?:why|how|purpose|goal|reason|plan|advice|want|hope|for\?)", re.I)
_GOES_ON = re.compile(
    r",? (?:in order )?to (?:help|remind|show|keep|make|create|bring|give|express|celebrate) "
    r"|, (?:given|made|inspired|especially|as it|as they) | because "
)
_A_PHRASE = re.compile(r",? (?:by|with|from|for|in|on|at|after|during|to) ")
_NEXT_PART = re.compile(
    r", | (?:and|about|as|that|when|while|is|was|are|were|has|have|to|by|with|from|for|in|on|at"
    r"|after|during) "
)
_UNFINISHED = re.compile(r"\b(?:go(?:es|ing)?|went|gone|being|and|or)$")
_FEWEST_ECHOED, _LONG = 2, 14


def without_echo(answer: str, question: str) -> str:
    """For "What does Mina grow?", "Mina grows kale on the roof." leaves "kale on the roof"."""
    if not answer.isascii() or re.match(r"(?:yes|no)\b", answer, re.IGNORECASE):
        return answer
    first, *others = split_sentences(answer)
    text = first if others and len(first.split()) > 6 else answer
    text = _AN_ASIDE.split(text)[0] if len(text.split()) > _LONG else text
    asked, words = stems(question), list(content_words(text))
    new = [place for place, word in enumerate(words) if word.stem not in asked]
    if not new or re.search(r"\b(?:not|never|no)\b|n['’]t", text):
        return text
    start, stop = 0, len(text)
    if new[0] >= _FEWEST_ECHOED and (lead := _LEADS_ON.match(text, words[new[0] - 1].stop)):
        start = lead.end()
    elif subject := _PRONOUN.match(text):
        start = subject.end()
    if len(words) - 1 - new[-1] > _FEWEST_ECHOED:
        ends = (each.start() for each in _NEXT_PART.finditer(text, words[new[-1]].stop))
        stop = next((end for end in ends if not _UNFINISHED.search(text, 0, end)), stop)
        echo = words[new[-1] + 1]
        if question.lower().startswith(f"who {echo.text} "):  # all the rest is its predicate
            stop = echo.start - 1
    kept = text[start:stop]
    return text if kept == text else _TRAILS_OFF.sub("", kept.rstrip("."))


def without_extras(answer: str, question: str, evidence: str) -> str:
    """Without a reason that nobody asked for, and a last phrase that only repeats the question or
    that the model added from its own knowledge, such as a book's author."""
    if not answer.isascii() or denies(answer):
        return answer
    asked = stems(question)
    cuts = (
        [] if _ASKS_WHY.search(question) else [each.start() for each in _GOES_ON.finditer(answer)]
    )
    for phrase in _A_PHRASE.finditer(answer):
        tail = stems(answer[phrase.end() :])
        if tail and (tail <= asked or not mentioned(tail - asked, evidence)):
            cuts.append(phrase.start())
    heads = (answer[:cut] for cut in sorted(cuts) if not _UNFINISHED.search(answer, 0, cut))
    return next((head for head in heads if mentioned(stems(head) - asked, evidence)), answer)
