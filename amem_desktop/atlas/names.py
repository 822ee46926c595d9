"""Naming clusters by their distinctive words, without a language model."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from amem_desktop.domain.words import Word, noun_likeness

_SECOND_WORD_SHARE = 0.45


def name_clusters(labels: Sequence[int], words: Sequence[Sequence[Word]]) -> dict[int, str]:
    """Name each cluster by the words that many of its notes use, and few other notes do."""
    in_cluster: dict[int, Counter[str]] = defaultdict(Counter)
    spellings: dict[str, Counter[Word]] = defaultdict(Counter)
    for label, of_note in zip(labels, words, strict=True):
        distinct = {word.stem: word for word in of_note}
        in_cluster[label].update(distinct.keys())
        for stem, word in distinct.items():
            spellings[stem][word._replace(start=0, stop=0)] += 1
    usual = {stem: forms.most_common(1)[0][0] for stem, forms in spellings.items()}
    overall = {stem: forms.total() for stem, forms in spellings.items()}

    names: dict[int, str] = {}
    for label, counts in in_cluster.items():
        scores = {
            stem: count * math.sqrt(count / overall[stem]) * noun_likeness(usual[stem])
            for stem, count in counts.items()
        }
        best = sorted(scores, key=lambda stem: (-scores[stem], stem))[:2]
        kept = [s for s in best if scores[s] >= _SECOND_WORD_SHARE * scores[best[0]]]
        name = " · ".join(usual[stem].text for stem in kept)
        names[label] = name[:1].upper() + name[1:] if name.split(" ")[0].islower() else name
    return names
