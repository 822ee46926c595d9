"""An episode step by step: the state, what was recalled, the strategy, and both actions."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QMenu, QWidget

from amem_desktop.episodes.records import Episode, Experience, Outcome, Step
from amem_desktop.text.strings import both_ends, one_line
from amem_desktop.ui.dialogs.reading import show_text
from amem_desktop.ui.episodes.listing import LOOKS
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.setup.controls import Glyph, Segments
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ClickableRow,
    ElidedLabel,
    Item,
    button,
    column,
    frame,
    label,
    menu_button,
    refill,
    row,
    scrolled,
)
from amem_desktop.ui.wording import joined, tooltip

_PAGE = 30
_STATE_BYTES = 330
_LONGEST_READ = 200_000
_TOP = Qt.AlignmentFlag.AlignTop


class StepList(QWidget):
    marked = Signal(object)
    removed = Signal()
    source_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.episode: Episode | None = None
        self._most = _PAGE
        self._head, self._cards = column(gap=6, margins=(0, 0, 20, 0)), column(gap=6)
        page = column(self._cards, STRETCH, margins=(0, 0, 20, 24))
        self._scroll = scrolled(page)
        self.setLayout(column(self._head, self._scroll, gap=10))
        self._scroll.verticalScrollBar().rangeChanged.connect(self._follow)
        self._scroll.verticalScrollBar().rangeChanged.connect(partial(_keep_width, page))

    def show_episode(self, episode: Episode | None) -> None:
        """One that has no number is still being played."""
        before, self.episode = self.episode, episode
        if episode == before:
            return
        if episode is None or before is None or episode.id != before.id:
            self._most = _PAGE
            self._scroll.verticalScrollBar().setValue(0)
        refill(self._head, *(self._heading(episode) if episode else ()))
        self._show_steps()

    def _follow(self, _: int, end: int) -> None:
        if self.episode and not self.episode.number:
            self._scroll.verticalScrollBar().setValue(end)

    def _heading(self, episode: Episode) -> list[Item]:
        facts = joined(
            local(episode.mode.label) if episode.mode else episode.source,
            episode.model,
            counted(len(episode.steps), "step"),
            tr("reward {}", f"{episode.reward:g}") if episode.reward is not None else "",
            counted(episode.tokens, "token") if episode.tokens else "",
        )
        controls: list[Item] = [label(tr("Playing"), "caution")]
        if episode.number:
            outcomes = list(Outcome)
            choice = Segments(
                (local(each.title()) for each in outcomes), outcomes.index(episode.outcome)
            )
            choice.group.idClicked.connect(lambda index: self.marked.emit(outcomes[index]))
            controls = [choice, menu_button(tr("More"), self._fill_menu, "icon")]
        title = label(
            one_line(episode.task, 300) or tr("Episode {}", episode.id), "note", wrap=True
        )
        return [title, row(ElidedLabel(facts, "secondary"), STRETCH, *controls, gap=4)]

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction(tr("Remove from the memory"), self.removed.emit)

    def _show_more(self) -> None:
        self._most += _PAGE
        self._show_steps()

    def _show_steps(self) -> None:
        if (episode := self.episode) is None:
            refill(self._cards)
            return
        seen = [episode.start, *(step.observation for step in episode.steps)]
        steps, trains = list(enumerate(episode.steps)), episode.training_steps
        shown = steps[: self._most] if episode.number else steps[-_PAGE:]
        cards: list[Item] = [self._card(i, seen[i], step, i in trains) for i, step in shown]
        if episode.number and len(shown) < len(steps):
            cards.append(row(STRETCH, button(tr("Show more"), self._show_more), STRETCH))
        else:
            cards.append(_numbered(Glyph(*LOOKS[episode.outcome], 20), self._state(seen[-1])))
        refill(self._cards, *cards)

    def _card(self, index: int, state: str, step: Step, trains: bool) -> QWidget:
        lines: list[Item] = [self._state(state)] if state.strip() else []
        if step.advice:
            lines.append(
                label(joined(tr("RECALLED"), local(step.trigger or "").upper()), "section")
            )
            lines.append(column(*source_rows(step.advice.sources, self.source_wanted.emit), gap=0))
        if step.advice and step.strategy:
            lines.append(strategy_box(step.strategy))
        elif step.strategy:
            lines.append(ElidedLabel(tr("Strategy kept: {}", step.strategy), "model"))
        action = self._expandable(one_line(step.action, 200), step.action, "strong", tr("Action"))
        tags = [label(tr("Passes the filter"), "tag")] if trains else []
        taken = row(Glyph("arrow-elbow-down-right", "selection"), action, *tags, gap=6)
        taken.setStretchFactor(action, 1)
        lines.append(taken)
        if step.plain_action is not None:
            plain = one_line(step.plain_action, 200) if step.was_changed else tr("the same")
            without = ElidedLabel(tr("Without the strategy: {}", plain), "secondary")
            lines.append(row(without, margins=(22, 0, 0, 0)))
        return _numbered(label(str(index), "cited" if step.advice else "number"), *lines)

    def _state(self, text: str) -> Item:
        shown = both_ends(text[:_LONGEST_READ], _STATE_BYTES) or tr("Nothing was observed.")
        return self._expandable(shown, text, "secondary", tr("Observation"))

    def _expandable(self, shown: str, whole: str, role: str, title: str) -> QWidget:
        text = label(shown, role, wrap=True)
        if "…" not in shown:
            return text
        read = button(
            tr("Read it all"),
            partial(show_text, self, title, whole[:_LONGEST_READ]),
            "small",
            "arrows-out-simple",
        )
        line = row(text, read, gap=4)
        line.setStretchFactor(text, 1)
        line.setAlignment(read, _TOP)
        return frame("", line)


def source_rows(sources: Sequence[Experience], go: Callable[[Experience], object]) -> list[Item]:
    rows: list[Item] = []
    for each in sources:
        did = one_line(" → ".join(each.actions), 300)
        look = LOOKS[Outcome.SUCCESS if each.succeeded else Outcome.FAILURE]
        line = row(
            Glyph(*look, 14),
            ElidedLabel(did),
            STRETCH,
            label(f"{each.score:.2f}", "secondary"),
            gap=6,
            margins=(4, 3, 6, 3),
        )
        source = ClickableRow(did, line, partial(go, each))
        state = both_ends(each.state, 300)
        source.setToolTip(tooltip(tr("Episode {}, step {}\n{}", each.episode_id, each.step, state)))
        rows.append(source)
    return rows


def strategy_box(text: str) -> QWidget:
    words = label(text, wrap=True)
    line = row(Glyph("lightbulb", "model"), words, margins=(10, 8, 10, 8))
    line.setStretchFactor(words, 1)
    return frame("strategy", line)


def _keep_width(page: QLayout, _: int, end: int) -> None:
    """The scroll bar takes half of the margin, so the cards stay in line with the heading."""
    page.setContentsMargins(0, 0, 10 if end else 20, 24)


def _numbered(mark: QWidget, *lines: Item) -> QWidget:
    body = column(*lines, gap=6, margins=(0, 1, 0, 0))
    both = row(mark, body, gap=12, margins=(12, 10, 12, 10))
    both.setAlignment(mark, _TOP)
    both.setStretchFactor(body, 1)
    return frame("card", both)
