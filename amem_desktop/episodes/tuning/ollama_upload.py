"""Giving a GGUF file to an Ollama server."""

from pathlib import Path

from amem_desktop.errors import ModelUnavailableError, NoReplyError
from amem_desktop.jobs.task import Task
from amem_desktop.llm.servers.ollama_server import OllamaClient, OllamaServer
from amem_desktop.text.strings import one_line

_SILENCE_SECONDS = 600.0
# As in training.
_TEMPLATE = (
    "{{- range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n"
    "{{ end }}<|im_start|>assistant\n"
)


def hand_over(server: OllamaServer, name: str, file: Path, task: Task) -> None:
    async def create(client: OllamaClient) -> None:
        files = {file.name: await client.create_blob(file)}
        await client.create(
            name, files=files, template=_TEMPLATE, parameters={"stop": ["<|im_end|>"]}
        )

    try:
        OllamaServer(server.url, _SILENCE_SECONDS).request(create, task)
    except (NoReplyError, ModelUnavailableError) as error:
        raise ModelUnavailableError(
            f"Ollama did not take the model ({one_line(str(error), 160)}); it is kept as {file}."
        ) from error
