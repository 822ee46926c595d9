"""Having an Ollama server download a model."""

from amem_desktop.errors import ModelUnavailableError, NoReplyError
from amem_desktop.jobs.task import Task
from amem_desktop.llm.servers.model_selection import choose_model
from amem_desktop.llm.servers.ollama_server import OllamaClient, OllamaServer
from amem_desktop.llm.servers.refusals import ReportedError

_SILENCE_SECONDS = 600.0  # the server says nothing while it verifies a large file
_OFFLINE_SIGNS = ("dial tcp", "no such host", "i/o timeout", "max retries exceeded")


def pull(server: OllamaServer, name: str, task: Task) -> str:
    """Return the name under which the server lists the model."""
    interrupted = ModelUnavailableError(
        f"The download of {name} was interrupted; start it again to go on from where it stopped."
    )
    patient = OllamaServer(server.url, _SILENCE_SECONDS)
    try:
        succeeded = patient.request(lambda client: _follow(client, name, task), task)
    except ReportedError as error:
        raise ModelUnavailableError(_explain(name, error)) from error
    except NoReplyError as error:
        raise interrupted from error
    model = choose_model(server.installed_models(task), name) if succeeded else None
    if model is None:
        raise interrupted
    if not model.writes_text:
        raise ModelUnavailableError(f"{name} was downloaded, but it only embeds and cannot write.")
    return model.name


async def _follow(client: OllamaClient, name: str, task: Task) -> bool:
    layers: dict[str, tuple[int, int]] = {}
    status = None
    async for update in await client.pull(name, stream=True):
        status = update.status
        if update.digest and update.total:
            layers[update.digest] = update.completed or 0, update.total
            done, total = map(sum, zip(*layers.values(), strict=True))
            task.report("Downloading", done, total)
        else:
            task.report("Checking the download" if layers else "Looking for the model")
    return status == "success"


def _explain(name: str, error: ReportedError) -> str:
    reported = error.in_full
    if "file does not exist" in reported:
        return f"Ollama's library has no model named {name}; see ollama.com/library."
    if "no space left" in reported:
        return f"The disk has no room for {name}."
    if any(sign in reported for sign in _OFFLINE_SIGNS):
        return f"Ollama could not reach its library to download {name}; check the connection."
    return f"{name} could not be downloaded. {error}"
