"""Finding, fetching and trying a language model."""

from amem_desktop.domain.errors import InvalidRequestError, ModelUnavailableError
from amem_desktop.domain.events import ModelsChanged
from amem_desktop.domain.model_setup import OfferedModel, Survey, Trial
from amem_desktop.domain.server_address import server_url, speaks_openai
from amem_desktop.domain.settings import ModelChoice, checked_model_name
from amem_desktop.domain.task import Task
from amem_desktop.engine.core import Core
from amem_desktop.engine.trial import run_trial
from amem_desktop.models import key_servers, servers
from amem_desktop.models.model_selection import choose_model


class Models:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._last_survey: Survey | None = None

    def survey(self, choice: ModelChoice) -> Survey:
        try:
            found = self._survey(choice)
        except ModelUnavailableError as error:
            found = Survey(choice.host or self._core.settings.host, problem=str(error))
        if found != self._last_survey:
            self._last_survey = found
            self._core.hub.publish(ModelsChanged())
        return found

    def pull(self, name: str, choice: ModelChoice, task: Task) -> str:
        from amem_desktop.models.ollama_pull import pull

        server = servers.ollama_server(choice.over(self._core.settings))
        installed = pull(server, checked_model_name(name), task)
        self._core.hub.publish(ModelsChanged())
        return installed

    def try_out(self, choice: ModelChoice, task: Task) -> Trial:
        return run_trial(self._core, self._core.language_model(choice), task)

    def key_servers(self, choice: ModelChoice) -> list[str]:
        return key_servers.servers_for(choice.over(self._core.settings))

    def allow_key(self, choice: ModelChoice, host: str, is_allowed: bool) -> None:
        if not choice.api_key:
            raise InvalidRequestError("There is no key to send; put it in AMEM_API_KEY.")
        if not speaks_openai(host):
            raise InvalidRequestError("A key goes only to a server whose address ends in /v1.")
        key_servers.set_allowed(choice.api_key, server_url(host), is_allowed)
        self._core.hub.publish(ModelsChanged())

    def _survey(self, choice: ModelChoice) -> Survey:
        server = servers.server(choice.over(self._core.settings))
        writers = [model for model in server.installed_models(Task()) if model.writes_text]
        current = choose_model(writers, choice.model or self._core.settings.model)
        offered = tuple(
            OfferedModel(model.name, model.size, model.remote or not server.is_local)
            for model in sorted(writers, key=lambda model: model.remote)
        )
        return Survey(server.url, not server.is_local, offered, current.name if current else None)
