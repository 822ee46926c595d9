"""What a draft shows of its segment: a title and its key sentences."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from amem_desktop.notes.segments import key_sentences
from amem_desktop.notes.segments.key_sentences import Sentence
from amem_desktop.sources.records import Turn
from amem_desktop.text.prose import headline, opening_headline
from amem_desktop.text.strings import one_line

_MOST_STATEMENTS, _FEWEST_STATEMENTS, _LEAST_WORTH = 6, 2, -0.6
_MOST_QUESTIONS = 2
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:it|they|them|there|these|those|this(?! (?:week|month|year))|feel like|felt like)\b"
    r"|\bthat(?: in| one|$)|그[것건게들]",
    re.IGNORECASE,
)


def title(turns: Sequence[Turn], sentences: Sequence[Sentence]) -> str:
    """From the sentence that is worth most and whose words the other turns take up. With an
    assistant, the opening request is favoured."""
    turns_with = Counter(stem for _, stem in {(s.turn.id, w) for s in sentences for w in s.stems})
    peoples = [each for each in sentences if each.stems and not each.turn.is_by_assistant]
    opening = peoples[: any(turn.is_by_assistant for turn in turns)]

    def fitness(sentence: Sentence) -> float:
        line = headline(sentence.text)
        folded = line.casefold()
        shown = {stem for stem in sentence.stems if stem[:4] in folded}
        taken_up = min(sum(min(turns_with[stem] - 1, 2) for stem in shown), 6)
        opens = any(sentence.turn.id == each.turn.id for each in opening)
        first = any(sentence is each for each in opening)
        stands_alone = not _POINTS_ELSEWHERE.search(line)
        return min(sentence.worth, 1.5) + 0.35 * taken_up + 2 * opens + first + 1.5 * stands_alone

    likely = [*peoples[:2], *sorted(peoples, key=lambda each: -each.worth)[:5]]
    rivals = list({id(each): each for each in likely}.values()) or [s for s in sentences if s.stems]
    chosen = max(rivals, key=fitness) if len(rivals) > 1 else next(iter(rivals), None)
    return headline(chosen.text) if chosen else opening_headline(turns[0].text)


def key_lines(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The best statements, and what an assistant was asked, in the order said."""
    stated = key_sentences.best(sentences, _MOST_STATEMENTS, _LEAST_WORTH)
    if len(stated) < _FEWEST_STATEMENTS:
        stated = key_sentences.best(sentences, _FEWEST_STATEMENTS, -2.5)
    wants_questions = len(stated) < 3 or any(each.turn.is_by_assistant for each in sentences)
    asked = [s for s in sentences if s.is_question and s.stems and not s.turn.is_by_assistant]
    shown = {id(each) for each in (*stated, *asked[: _MOST_QUESTIONS * wants_questions])}
    return [each for each in sentences if id(each) in shown]


def content(turns: Sequence[Turn], sentences: Sequence[Sentence]) -> str:
    """A single turn is shown whole."""
    if len(turns) == 1:
        return turns[0].text
    lines = [
        f"{speaker}: {' '.join(_ended(each.text) for each in said)}"
        for speaker, said in groupby(key_lines(sentences), key=lambda each: each.turn.speaker)
    ]
    return "\n".join(lines or (f"{t.speaker}: {one_line(t.text, 200)}" for t in turns[:4]))


def _ended(text: str) -> str:
    return f"{text}." if text[-1].isalnum() else text
