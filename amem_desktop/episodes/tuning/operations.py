"""STEP-MFT: teaching a model the strategies that changed an action in a successful episode."""

import random

import msgspec

from amem_desktop.episodes import episode_store
from amem_desktop.episodes.adamem.strategy import training_chats
from amem_desktop.episodes.games import Tuned, Tuning
from amem_desktop.episodes.tuning.trainer import Chat, train
from amem_desktop.errors import InvalidRequestError, VaultError
from amem_desktop.jobs.scheduler import Scheduler, Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.llm.servers.model_selection import choose_model
from amem_desktop.llm.servers.servers import ollama_server
from amem_desktop.operations import Effect, operation
from amem_desktop.system.extras import require_extra
from amem_desktop.system.files import replacing
from amem_desktop.text.record_texts import map_texts
from amem_desktop.vault.events import ModelsChanged
from amem_desktop.vault.export_records import Exported, Secrets
from amem_desktop.vault.secrets.export_screen import ExportScreen, checked_target
from amem_desktop.vault.secrets.masking import VaultSecrets
from amem_desktop.vault.settings import ModelChoice, checked_model_name
from amem_desktop.vault.vault import Vault

_HELD_OUT_SHARE = 0.2


class Tuner:
    def __init__(self, vault: Vault, secrets: VaultSecrets) -> None:
        self._vault, self._secrets = vault, secrets
        self._one_at_a_time = Scheduler()

    @operation(Effect.DESTROYS)
    def export(self, path: str, secrets: Secrets) -> Exported:
        """Write the steps that pass STEP-MFT's filter as chats."""
        target = checked_target(path, self._vault.folder)
        screen = ExportScreen(self._secrets, secrets)
        chats = screen.passed([chat for some in self._chats_by_episode() for chat in some])
        with replacing(target) as file:
            file.writelines(msgspec.json.encode({"messages": chat}) + b"\n" for chat in chats)
            return screen.result(len(chats))

    @operation(Effect.ADDS)
    def tune(self, tuning: Tuning, choice: ModelChoice, task: Task) -> Tuned:
        """Train LoRA on those steps, and give the merged model to Ollama."""
        from amem_desktop.episodes.tuning.ollama_upload import hand_over

        require_extra("tuning", "Fine-tuning", "peft", "gguf")
        name = checked_model_name(tuning.name)
        if min(tuning.epochs, tuning.rank) < 1 or not 0 < tuning.learning_rate < 1:
            raise InvalidRequestError("Epochs and rank start at 1; a learning rate is below 1.")
        # A model repeats what it was trained on, and this one advises agents.
        chats, held_out = _split(map_texts(self._secrets.masker(), self._chats_by_episode()))
        server = ollama_server(choice.over(self._vault.settings))
        with self._one_at_a_time.turn(Urgency.BACKGROUND, task):
            if choose_model(server.installed_models(task), name):
                raise InvalidRequestError(
                    f"Ollama has a model {name} already; choose another name."
                )
            file = self._vault.cache / "tuned.gguf"
            try:
                self._vault.cache.mkdir(exist_ok=True)
            except OSError as error:
                raise VaultError(f"{file} cannot be written ({error.strerror}).") from error
            tuned = train(tuning, chats, held_out, file, task)
            task.report("Handing it to Ollama")
            hand_over(server, name, file, task)
            file.unlink()
        self._vault.events.publish(ModelsChanged())
        return tuned

    def _chats_by_episode(self) -> list[list[Chat]]:
        with self._vault.read() as session:
            found = episode_store.get(session, episode_store.with_changed_steps(session))
            return list(filter(None, map(training_chats, found)))


def _split(groups: list[list[Chat]]) -> tuple[list[Chat], list[Chat]]:
    """Whole episodes are held out, and no prompt is on both sides: two runs may meet one state."""
    shuffled = random.Random(0).sample(groups, len(groups))
    border = max(round(len(groups) * _HELD_OUT_SHARE), 1)
    held_out = [chat for group in shuffled[:border] for chat in group]
    asked = {chat[-2]["content"] for chat in held_out}
    chats = [
        chat for group in shuffled[border:] for chat in group if chat[-2]["content"] not in asked
    ]
    if not chats:
        raise InvalidRequestError(
            "Fine-tuning needs at least two successful episodes in which a strategy changed an "
            "action; run more games with AdaMEM."
        )
    return chats, held_out
