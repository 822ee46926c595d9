"""The tools through which agents use episodes. A tool's docstring is what an agent reads."""

from dataclasses import dataclass, replace
from typing import Any

from amem_desktop.episodes import same_log
from amem_desktop.episodes.adamem import strategy
from amem_desktop.episodes.operations import Episodes
from amem_desktop.episodes.records import Episode, EpisodeQuery, Experience, Outcome, Step
from amem_desktop.errors import BadReplyError, ModelUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.operations import Effect, RequestId, operation
from amem_desktop.text.strings import both_ends, clean_text
from amem_desktop.vault.changes import Caller
from amem_desktop.vault.secrets.masking import VaultSecrets
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.vault import Vault

_STATE_BYTES, _ACTIONS_SHOWN = 300, 5


@dataclass(frozen=True)
class EpisodeStep:
    """An action, and the observation that followed it."""

    action: str
    observation: str = ""


class EpisodeTools:
    def __init__(self, vault: Vault, secrets: VaultSecrets, episodes: Episodes) -> None:
        self._vault, self._secrets, self._episodes = vault, secrets, episodes

    @operation(Effect.ADDS, agents=True)
    def record_episode(
        self,
        steps: list[EpisodeStep],
        caller: Caller,
        request: RequestId,
        task: str = "",
        success: bool | None = None,
        reward: float | None = None,
    ) -> dict[str, Any]:
        """Store a finished attempt at a task. Give success, or a reward where 1 is success."""
        taken = tuple(Step(step.action, step.observation) for step in steps)
        episode = Episode("", taken, task, reward=reward)
        if success is not None:
            episode = replace(episode, outcome=Outcome.SUCCESS if success else Outcome.FAILURE)
        stored = self._episodes.record(episode, caller, request)
        return {"episode_id": stored.id, "outcome": stored.outcome}

    @operation(Effect.READS, agents=True)
    def suggest_strategy(
        self,
        state: str,
        choice: ModelChoice,
        work: Task,
        task: str = "",
        with_failures: bool = False,
    ) -> dict[str, Any]:
        """Advice for the situation that you are in, from similar steps of past episodes."""
        wanted = EpisodeQuery(state, task, with_failures=with_failures)
        if not (sources := self._episodes.recall_shared(wanted, work)):
            return {"strategy": None, "sources": [], "note": self._why_none()}
        shown = [_shown(each) for each in sources]
        try:
            asker = self._episodes.strategist(choice, work)
            advice = strategy.advise(asker, sources, clean_text(task), clean_text(state))
        except (ModelUnavailableError, BadReplyError) as error:
            return {"strategy": None, "sources": shown, "note": f"Go by the sources. {error}"}
        return {"strategy": self._secrets.masker()(advice.strategy), "sources": shown}

    def _why_none(self) -> str:
        with self._vault.read() as session:
            has_hidden = bool(same_log.hidden(session))
        hidden = " Imported episodes are hidden until the user shares them." * has_hidden
        return f"No success yet; use record_episode.{hidden}"


def _shown(source: Experience) -> dict[str, Any]:
    return {
        "episode_id": source.episode_id,
        "step": source.step,
        "score": source.score,
        "succeeded": source.succeeded,
        "state": both_ends(source.state, _STATE_BYTES),
        "actions": source.actions[:_ACTIONS_SHOWN],
    }
