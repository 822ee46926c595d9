"""One decision of the agent, in each of the four modes. It keeps nothing but the episode."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from amem_desktop.episodes.adamem import acting, strategy
from amem_desktop.episodes.records import (
    Advice,
    Agent,
    Episode,
    EpisodeQuery,
    Experience,
    Mode,
    Situation,
    Step,
    Trigger,
)
from amem_desktop.errors import BadReplyError
from amem_desktop.llm.prompting import Asker

_SOURCES = 3
_PATIENCE = 4  # steps without a gain in score
_FAIR_TRIAL = 2  # steps that a new strategy is given


@dataclass(frozen=True)
class Faculties:
    actor: Asker
    strategist: Asker
    comparer: Asker  # its tokens do not count towards the agent's cost
    recall: Callable[[EpisodeQuery], list[Experience]]


class Decision:
    def __init__(self, agent: Agent, so_far: Episode, now: Situation, faculties: Faculties) -> None:
        self._agent, self._so_far, self._now, self._faculties = agent, so_far, now, faculties
        self._state = so_far.state(len(so_far.steps))

    def make(self) -> Step:
        match self._agent.mode:
            case Mode.NONE:
                return Step(self._choose().action)
            case Mode.STATIC:
                return self._static()
            case Mode.LOW:
                return self._low()
            case Mode.HIGH:
                return self._high()

    def _static(self) -> Step:
        steps = self._so_far.steps
        advice = (steps[0].advice if steps else None) or Advice("", tuple(self._recall()))
        action = self._choose(*strategy.experience_lines(advice.sources, self._so_far.task)).action
        return Step(action) if steps else Step(action, advice=advice, trigger=Trigger.START)

    def _low(self) -> Step:
        steps, tentative = self._so_far.steps, None
        kept = steps[-1].strategy if steps else ""
        trigger = Trigger.STUCK if is_stuck(self._so_far) else None if steps else Trigger.START
        if trigger is None:
            tentative = self._follow(kept, may_ask=True)
            trigger = Trigger.ASKED if tentative.advice else None
        if trigger is None or (advice := self._advise()) is None:
            return Step((tentative or self._follow(kept)).action, strategy=kept)
        plain = None
        with suppress(BadReplyError):
            if self._agent.compares:
                asker = self._faculties.comparer
                plain = acting.choose(asker, self._so_far, self._now, may_ask=False)
        return self._advised(advice, trigger, plain)

    def _high(self) -> Step:
        tentative = self._choose(may_ask=True)
        if tentative.advice and (advice := self._advise()):
            return self._advised(advice, Trigger.ASKED, tentative)
        return Step(tentative.action)

    def _advised(self, advice: Advice, trigger: Trigger, plain: acting.Choice | None) -> Step:
        return Step(
            self._follow(advice.strategy).action,
            strategy=advice.strategy,
            advice=advice,
            trigger=trigger,
            plain_action=plain.action if plain else None,
        )

    def _advise(self) -> Advice | None:
        """Without experience or a sound reply, the agent goes on as it was."""
        with suppress(BadReplyError):
            if sources := self._recall():
                asker, task = self._faculties.strategist, self._so_far.task
                return strategy.advise(asker, sources, task, self._state, self._now.actions)
        return None

    def _recall(self) -> list[Experience]:
        task, with_failures = self._so_far.task, self._agent.with_failures
        same_game = self._so_far.start if self._agent.is_tested else ""
        wanted = EpisodeQuery(self._state or task, task, _SOURCES, with_failures, same_game)
        return self._faculties.recall(wanted) if wanted.state else []

    def _follow(self, text: str, *, may_ask: bool = False) -> acting.Choice:
        return self._choose(*([f"Strategy: {text}"] if text else ()), may_ask=may_ask)

    def _choose(self, *guidance: str, may_ask: bool = False) -> acting.Choice:
        actor = self._faculties.actor
        return acting.choose(actor, self._so_far, self._now, guidance, may_ask=may_ask)


def is_stuck(so_far: Episode) -> bool:
    """The agent repeated an action with the same result, or its score has stopped rising."""
    steps = so_far.steps
    age = next((i for i, step in enumerate(reversed(steps), 1) if step.advice), len(steps))
    if age < _FAIR_TRIAL:
        return False
    done = [(step.action, step.observation) for step in steps]
    scores = [0.0, *(step.score or 0.0 for step in steps)]
    is_idle = age >= _PATIENCE and max(scores[-_PATIENCE:]) <= max(scores[:-_PATIENCE])
    return done[-1] in done[:-1] or is_idle
