"""A search as a person reads it: by conversation, with snippets, and the exact matches apart."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from amem_desktop.arrays import Ints
from amem_desktop.library.records import Extent, Match, MatchGroup, Results
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.records import Note
from amem_desktop.notes.views import Brief
from amem_desktop.operations import Effect, operation
from amem_desktop.search import item_store
from amem_desktop.search.exact.matching import Exactness
from amem_desktop.search.exact.syntax import Operator
from amem_desktop.search.first_stage import FirstStage
from amem_desktop.search.operations import Search, checked_query
from amem_desktop.search.records import AS_YOU_TYPE, Signal
from amem_desktop.sources.records import Turn
from amem_desktop.text.finding.highlighting import lit, snippet
from amem_desktop.text.finding.sought import Lit, Sought
from amem_desktop.text.strings import one_line
from amem_desktop.vault.vault import Vault

_FEWEST_A_GROUP, _FEWEST_LISTED_A_GROUP, _MATCHES_A_PAGE = 3, 8, 24
_RELATED = 10
_TYPED_NOTES = "Written here"
_COMPLETIONS = 8


class Finder:
    def __init__(self, vault: Vault, search: Search) -> None:
        self._vault, self._search = vault, search
        self._note_index = search.retriever.note_index

    @operation(Effect.READS)
    def find(
        self,
        query: str,
        extent: Extent,
        among_notes: tuple[int, ...] | None,
        by_meaning: bool = True,
    ) -> Results:
        """Exact matches are ranked by keywords alone. So a client can show them at once, and ask
        again `by_meaning` without their changing places."""
        options = replace(AS_YOU_TYPE, among_notes=among_notes, is_being_typed=query[-1:] != " ")
        if not (query := checked_query(query)):
            return Results()
        by_words = replace(options, signals=options.signals - {Signal.MEANING})
        found, warning, provisional = self._search.first_stage(query, by_words)
        exact, wider = found.best(len(found.corpus), found.exactness > 0), found
        if by_meaning and not found.is_listing:
            wider, warning, provisional = self._search.first_stage(query, options)
        if wider.corpus is not found.corpus:  # the vault changed in between
            wider, provisional = found, True
        is_related = wider.is_plausible & (found.exactness == 0) & (by_meaning or not len(exact))
        related = _varied(found, wider.best(10 * _RELATED, is_related))
        if found.is_listing:
            exact, related = self._one_for_each_note(found, exact), related[:0]
        counts = _counts_best_first(of_exact := found.corpus.conversation[exact])
        fewest = _FEWEST_LISTED_A_GROUP if found.is_listing else _FEWEST_A_GROUP
        usual, wanted = max(fewest, _MATCHES_A_PAGE // max(len(counts), 1)), dict(extent.matches)
        shown = {
            i: exact[of_exact == i][: wanted.get(i, usual)] for i in [*counts][: extent.groups]
        }
        sought = Sought(found.words, tuple(found.request.phrases))
        matches = self._matches(found, np.concatenate([related, *shown.values()]), sought)
        of_related = found.corpus.conversation[related]
        note_ids = self._notes_of(found, exact)
        return Results(
            tuple(_group(found, i, counts[i], own, matches, sought) for i, own in shown.items()),
            tuple(
                _group(found, i, count, related[of_related == i], matches, sought)
                for i, count in _counts_best_first(of_related).items()
            ),
            len(exact),
            len(counts),
            tuple(note_ids),
            tuple(i for i in self._notes_of(found, related) if i not in note_ids),
            sought,
            found.request.days.in_words if found.request.days else "",
            found.is_listing,
            warning,
            found.suggestion,
            provisional or not (by_meaning or found.is_listing),
        )

    @operation(Effect.READS)
    def values_for(self, operator: Operator, typed: str) -> list[str]:
        """The names, titles or tags that could follow the operator, the commonest first."""
        with self._vault.read() as session:
            if operator is Operator.TAG:
                return session.column(
                    "SELECT tag FROM (SELECT unnest(tags) AS tag FROM live_notes) "
                    "WHERE contains(lower(tag), lower(?)) GROUP BY tag "
                    f"ORDER BY count(*) DESC, tag LIMIT {_COMPLETIONS}",
                    typed,
                )
            corpus = self._search.retriever.corpus(session)
        places = (corpus.titles, corpus.conversation), (corpus.sources, corpus.conversation)
        values = []
        for names, numbers in (
            [(corpus.speakers, corpus.speaker)] if operator is Operator.FROM else places
        ):
            fitting = np.flatnonzero(names.starting(typed, numbers))
            sizes = np.bincount(numbers, minlength=len(fitting))[fitting]
            values += [names.texts[i] for i in fitting[np.argsort(-sizes, kind="stable")].tolist()]
        return list(dict.fromkeys(filter(None, values)))[:_COMPLETIONS]

    def _notes_of(self, found: FirstStage, positions: Ints) -> dict[int, None]:
        note_ids = self._note_index.main_notes_of(found.corpus.keys[positions])
        return dict.fromkeys(note_ids[note_ids > 0].tolist())

    def _one_for_each_note(self, found: FirstStage, positions: Ints) -> Ints:
        """Its first turn stands for it, unless a turn has the very words."""
        in_order = np.sort(positions)
        segments = self._note_index.segments(found.corpus)[in_order]
        kept = (np.diff(segments, prepend=-1) != 0) | (found.exactness[in_order] > Exactness.AROUND)
        latest_first = in_order[kept][::-1]
        by_time = -np.nan_to_num(found.corpus.epoch[latest_first])
        return latest_first[np.lexsort((by_time, -found.exactness[latest_first]))]

    def _matches(self, found: FirstStage, positions: Ints, sought: Sought) -> dict[int, Match]:
        items = item_keys.unpack(found.corpus.keys[positions])
        note_ids = self._note_index.main_notes(items)
        turns, notes = item_store.turns_and_notes(self._vault, items, note_ids)
        matches = {}
        for position, item, note_id in zip(positions.tolist(), items, note_ids, strict=True):
            turn, note = turns.get(item.turn_id or 0), notes.get(note_id or 0)
            is_around = found.exactness[position] == Exactness.AROUND
            if note and found.is_listing and is_around:
                time, gist = (turn or note).time, Lit(Brief.of(note).gist)
                matches[position] = Match(item.turn_id, note.id, note.title, time, gist)
            elif said := turn or note:
                text = _snippet(
                    turn, note, sought, may_quote_note=is_around or bool(sought.phrases)
                )
                matches[position] = Match(
                    item.turn_id, note_id, said.speaker or "You", said.time, text
                )
        return matches


def _varied(found: FirstStage, positions: Ints) -> Ints:
    """The best few, of which no conversation has most while others have any."""
    conversations = found.corpus.conversation[positions]
    earlier = np.tril(conversations[:, None] == conversations, -1).sum(axis=1)
    return positions[np.sort(np.argsort(earlier >= _FEWEST_A_GROUP, kind="stable")[:_RELATED])]


def _counts_best_first(conversations: Ints) -> dict[int, int]:
    numbers, firsts, counts = np.unique(conversations, return_index=True, return_counts=True)
    order = np.argsort(firsts)
    return dict(zip(numbers[order].tolist(), counts[order].tolist(), strict=True))


def _group(
    found: FirstStage,
    number: int,
    count: int,
    positions: Ints,
    matches: Mapping[int, Match],
    sought: Sought,
) -> MatchGroup:
    corpus = found.corpus
    title = lit(one_line(corpus.titles.texts[number], 120), sought) if number else Lit(_TYPED_NOTES)
    own = tuple(matches[each] for each in positions.tolist() if each in matches)
    return MatchGroup(number, title, corpus.sources.texts[number], count, own)


def _snippet(turn: Turn | None, note: Note | None, sought: Sought, *, may_quote_note: bool) -> Lit:
    """Of the turn, or of its note if only that has what was sought."""
    own = snippet(turn.text, sought) if turn else None
    if note and not (own and (own.spans or not may_quote_note)):
        described = (
            note.content,
            note.given_title,
            note.context,
            " ".join(f"#{t}" for t in note.tags),
        )
        found = (snippet(text, sought) for text in described)
        return next((each for each in found if each.spans), own or snippet(note.content, sought))
    return own or Lit("")
