"""Finding, fetching and trying a language model."""

from amem_desktop.engine.model_records import OfferedModel, Survey
from amem_desktop.errors import InvalidRequestError, ModelUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.llm.language_models import LanguageModels
from amem_desktop.llm.servers import key_servers, servers
from amem_desktop.llm.servers.model_selection import choose_model
from amem_desktop.notes.refining.records import Trial
from amem_desktop.notes.refining.trial import run_trial
from amem_desktop.operations import Effect, operation
from amem_desktop.system.server_address import server_url, speaks_openai
from amem_desktop.vault.events import ModelsChanged
from amem_desktop.vault.settings import ModelChoice, checked_model_name
from amem_desktop.vault.vault import Vault


class Models:
    def __init__(self, vault: Vault, models: LanguageModels) -> None:
        self._vault, self._models = vault, models
        self._last_survey: Survey | None = None

    @operation(Effect.READS)
    def survey(self, choice: ModelChoice) -> Survey:
        try:
            found = self._survey(choice)
        except ModelUnavailableError as error:
            found = Survey(choice.host or self._vault.settings.host, problem=str(error))
        if found != self._last_survey:
            self._last_survey = found
            self._vault.events.publish(ModelsChanged())
        return found

    @operation(Effect.ADDS)
    def pull(self, name: str, choice: ModelChoice, task: Task) -> str:
        """Have the server download a model, and return the name that it lists it under.
        Progress is counted in bytes."""
        from amem_desktop.llm.servers.ollama_pull import pull

        server = servers.ollama_server(choice.over(self._vault.settings))
        installed = pull(server, checked_model_name(name), task)
        self._vault.events.publish(ModelsChanged())
        return installed

    @operation(Effect.READS)
    def try_out(self, choice: ModelChoice, task: Task) -> Trial:
        """Have the model describe a turn of the vault, or of the sample if the vault has none."""
        return run_trial(self._vault, self._models, self._models.chosen(choice), task)

    @operation(Effect.READS)
    def key_servers(self, choice: ModelChoice) -> list[str]:
        """The addresses that the choice's key may be sent to."""
        return key_servers.servers_for(choice.over(self._vault.settings))

    @operation(Effect.DESTROYS)
    def allow_key(self, choice: ModelChoice, host: str, is_allowed: bool) -> None:
        """Let the choice's key go to this server from now on, or no longer."""
        if not choice.api_key:
            raise InvalidRequestError("There is no key to send; put it in AMEM_API_KEY.")
        if not speaks_openai(host):
            raise InvalidRequestError("A key goes only to a server whose address ends in /v1.")
        key_servers.set_allowed(choice.api_key, server_url(host), is_allowed)
        self._vault.events.publish(ModelsChanged())

    def _survey(self, choice: ModelChoice) -> Survey:
        server = servers.server(choice.over(self._vault.settings))
        writers = [model for model in server.installed_models(Task()) if model.writes_text]
        current = choose_model(writers, choice.model or self._vault.settings.model)
        offered = tuple(
            OfferedModel(model.name, model.size, model.remote or not server.is_local)
            for model in sorted(writers, key=lambda model: model.remote)
        )
        return Survey(server.url, not server.is_local, offered, current.name if current else None)
