"""What the palette offers for the text that has been typed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from PySide6.QtCore import QObject, Signal

from amem_desktop.library.records import MatchGroup, Results
from amem_desktop.maps.records import FacetKind
from amem_desktop.search.exact.syntax import DATE_OPERATORS, PART, Operator, spelled
from amem_desktop.text.dates import MONTHS
from amem_desktop.text.finding.sought import Lit
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.shell.actions import Actions, native_keys
from amem_desktop.ui.state import State

QUESTION_MARKS = ("?", "？")
_MOST_ROWS, _MOST_COMPLETIONS = 12, 6
_MATCHES, _OTHERS_BESIDE_MATCHES = 4, 2
_DATE_SYNTAX = ("today", "yesterday", "last week", "last month", "last year", *MONTHS)
_MEANINGS = {
    Operator.FROM: tr("Said by"),
    Operator.IN: tr("In a conversation or a source"),
    Operator.TAG: tr("With a tag"),
    Operator.BEFORE: tr("Before a date"),
    Operator.AFTER: tr("After a date"),
    Operator.ON: tr("On a day, or in a month"),
}


@dataclass(frozen=True)
class Entry:
    title: str
    aside: str
    run: Callable[[], object]
    gist: Lit | None = None
    ends_search: bool = True
    completes: bool = False  # it changes the text, and the typing goes on
    heading: str = ""


class Offers(QObject):
    arrived = Signal()

    def __init__(self, state: State, actions: Actions, retype: Callable[[str], object]) -> None:
        super().__init__()
        self._state, self._actions, self._retype = state, actions, retype
        self._asked: tuple[Operator, str] | None = None
        self._values: tuple[Operator | None, list[str]] = None, []

    def for_text(self, text: str, *, with_matches: bool) -> list[Entry]:
        if not text or text[0] == ">":
            return self._commands(text[1:])[: _MOST_ROWS if text else _MOST_COMPLETIONS]
        if text[0] == "@":
            return self._filters(text[1:], FacetKind.SPEAKER)
        if text[0] == "#":
            return self._filters(text[1:], FacetKind.TAG, FacetKind.SOURCE)
        values, operators = self._completions(text)
        if values or not with_matches:
            return values or operators
        others = [*self._commands(text), *self._filters(text, *FacetKind), *operators]
        found = [*others[:_OTHERS_BESIDE_MATCHES], *self._found(self._state.results or Results())]
        if (text := text.strip()).endswith(QUESTION_MARKS):
            return [self.question(text), *found]
        return [*found, self.question(text)] if " " in text else found

    def question(self, text: str) -> Entry:
        keys = "Enter" if text.endswith(QUESTION_MARKS) else ""
        return Entry(
            tr("Ask “{}”", one_line(text, 60)), keys, partial(self._state.question_asked.emit, text)
        )

    def _completions(self, text: str) -> tuple[list[Entry], list[Entry]]:
        """Values for the operator that the text ends with, and operators for its last word."""
        last = next((part for part in PART.finditer(text) if part.end() == len(text)), None)
        if last is None or not last.group():
            return [], []
        start, typed = (
            text[: last.start()] + (last["minus"] or ""),
            last["quoted"] or last["plain"] or "",
        )

        def entry(title: str, aside: str, ending: str) -> Entry:
            return Entry(title, aside, partial(self._retype, start + ending), completes=True)

        if not last["operator"]:
            begun = [
                each
                for each in Operator
                if len(typed) > 1 and each.startswith(last.group().lstrip("-"))
            ]
            return [], [entry(f"{each}:", f"{_MEANINGS[each]}   Tab", f"{each}:") for each in begun]
        operator = Operator(last["operator"].lower())
        values = [each for each in self._values_for(operator, typed) if each != typed]
        return [
            entry(one_line(value, 60), _MEANINGS[operator], f"{spelled(operator, value)} ")
            for value in values[:_MOST_COMPLETIONS]
        ], []

    def _values_for(self, operator: Operator, typed: str) -> list[str]:
        if operator in DATE_OPERATORS:
            return [each for each in _DATE_SYNTAX if each.casefold().startswith(typed.casefold())]
        if self._asked != (operator, typed):
            self._asked = operator, typed
            work = partial(self._keep_values, operator)
            self._state.bridge.call(
                lambda e: e.finder.values_for(operator, typed), work, key="values"
            )
        known = self._values[1] if self._values[0] is operator else []
        return [each for each in known if typed.casefold() in each.casefold()]

    def _keep_values(self, operator: Operator, values: list[str]) -> None:
        self._values = operator, values
        self.arrived.emit()

    def _commands(self, text: str) -> list[Entry]:
        return [
            Entry(
                wording.joined(command.title, command.about() or ""),
                native_keys(command),
                self._actions.runner(command.name),
            )
            for command in self._actions.commands.values()
            if command.listed and _matches(text, command.title) and command.available()
        ]

    def _filters(self, text: str, *kinds: FacetKind) -> list[Entry]:
        state = self._state
        facets = state.scene.whole.facets if state.scene is not None else {}
        terms = (
            (kind, name)
            for kind in kinds
            if kind in facets
            for name in facets[kind].names
            if _matches(text, name) and (kind, name) not in state.lens.terms
        )
        return [
            Entry(
                one_line(name, 60),
                tr("Filter by {}", local(kind)),
                partial(state.set_lens, state.lens.toggled((kind, name))),
            )
            for kind, name in islice(terms, _MOST_ROWS)
        ]

    def _found(self, results: Results) -> list[Entry]:
        entries = [self._match(group) for group in results.groups[:_MATCHES] if group.matches]
        related = [
            self._match(group)
            for group in results.related[: _MATCHES - len(entries)]
            if group.matches
        ]
        if results.suggestion:
            retype = partial(self._retype, results.suggestion)
            entries.insert(
                0,
                Entry(
                    tr("Did you mean {}?", one_line(results.suggestion, 60)),
                    "Tab",
                    retype,
                    completes=True,
                ),
            )
        if results.count or related:
            found = counted(results.count, "note" if results.is_listing else "match")
            title = tr("Show all {}", found) if results.count > 1 else tr("Show the results")
            entries.append(Entry(title, "", self._actions.runner("results"), ends_search=False))
        return entries + [
            replace(each, heading=tr("Related by meaning") * (each is related[0]))
            for each in related
        ]

    def _match(self, group: MatchGroup) -> Entry:
        match = group.matches[0]
        aside = wording.joined(one_line(match.lead, 24), wording.day(match.time))
        return Entry(
            group.title.text,
            aside,
            partial(self._state.match_wanted.emit, match),
            match.snippet,
            False,
        )


def _matches(typed: str, title: str) -> bool:
    """Whether each typed word begins some word of the title."""
    spaced = f" {title.casefold()}"
    return all(f" {word}" in spaced for word in typed.casefold().split())
