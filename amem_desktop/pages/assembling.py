"""Putting a page together from its notes and facts."""

from collections import defaultdict
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from amem_desktop.arrays import Ints, positions_in
from amem_desktop.pages import lines
from amem_desktop.pages.page_store import Items
from amem_desktop.pages.records import Line, Page, Replacement, Subject, Theme
from amem_desktop.text.times import epoch_seconds
from amem_desktop.vault.storage.session import Session

ThemeOf: TypeAlias = Callable[[int], Subject | None]  # given a position in the items


def assemble(
    session: Session,
    items: Items,
    subject: Subject,
    members: Ints,
    most: int,
    theme_of: ThemeOf = lambda _: None,
    own_text: str = "",
) -> Page:
    """Only the latest `most` facts are read, so any page is quick. Notes without facts follow, and
    fill what room is left or else a quarter as much."""
    members = members[np.lexsort((-items.ids[members], -items.epoch[members]))]
    current = members[(items.is_fact & items.holds)[members]]
    plain = members[~(items.is_fact | items.has_facts)[members]]
    ended = members[~items.holds[members]]
    room = max(most - len(current), most // 4)
    facts = _facts(session, items, current[:most])
    sentences = lines.of_notes(session, items.ids[plain[:room]].tolist(), subject)
    shown = np.concatenate([current[:most], plain[:room]])
    by_theme: dict[Subject | None, list[Line]] = defaultdict(list)
    for position, item in zip(shown.tolist(), items.ids[shown].tolist(), strict=True):
        theme = theme_of(position)
        found = [facts[item]] if item in facts else sentences.get(item, [])
        by_theme[None if theme == subject else theme] += found
    themes = (
        Theme(theme.name if theme else "", theme.key if theme else "", tuple(its))
        for theme, its in by_theme.items()
        if its
    )
    return Page(
        subject,
        own_text,
        tuple(sorted(themes, key=lambda theme: (not theme.name, -len(theme.lines)))),
        _changes(session, items, ended[:most]),
        tuple(note for note in dict.fromkeys(items.note[members].tolist()) if note),
        max(len(current), len(ended)) > most or len(plain) > room,
    )


def _facts(session: Session, items: Items, positions: Ints) -> dict[int, Line]:
    ids, notes = items.ids[positions].tolist(), items.note[positions].tolist()
    return lines.of_facts(session, dict(zip(ids, notes, strict=True)))


def _changes(session: Session, items: Items, ended: Ints) -> tuple[Replacement, ...]:
    old = [(line, line.fact) for line in _facts(session, items, ended).values() if line.fact]
    old.sort(key=lambda each: -(epoch_seconds(each[1].held_until) or 0))
    later = positions_in(items.ids, np.array([fact.replaced_by or 0 for _, fact in old], np.int64))
    new = _facts(session, items, later[later >= 0])
    return tuple(Replacement(line, new.get(fact.replaced_by or 0)) for line, fact in old)
