"""A private Ollama server with a small model, for the tests and for evaluation.

    .venv/bin/python packaging/local_ollama.py [360m|1.7b]

serves until interrupted and prints the variables that point `amem` at it. It never touches
the models or the server that the user already has.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import platformdirs

HOME = platformdirs.user_cache_path("amem-desktop") / "test-ollama"
# Later releases no longer convert safetensors, so they pull from Ollama's library instead.
LAST_CONVERTING_RELEASE = (0, 33)
MODELFILE = '''FROM {folder}
TEMPLATE """{{{{- range .Messages }}}}<|im_start|>{{{{ .Role }}}}
{{{{ .Content }}}}<|im_end|>
{{{{ end }}}}<|im_start|>assistant
"""
PARAMETER stop "<|im_end|>"
'''


class OllamaSetupError(Exception):
    """No real Ollama could be provided; the message says why."""


@dataclass(frozen=True)
class SmallModel:
    name: str
    repository: str
    quantisation: str


MODELS = {
    "360m": SmallModel("smollm2:360m", "HuggingFaceTB/SmolLM2-360M-Instruct", "q8_0"),
    "1.7b": SmallModel("smollm2:1.7b", "HuggingFaceTB/SmolLM2-1.7B-Instruct", "q4_K_M"),
}


@contextmanager
def serving(model: SmallModel) -> Iterator[str]:
    """Yield the address of a server on a free loopback port that has `model`."""
    program = _find_or_install()
    host = f"http://127.0.0.1:{_free_port()}"
    HOME.mkdir(parents=True, exist_ok=True)
    environment = os.environ | {
        "OLLAMA_HOST": host,
        "OLLAMA_MODELS": str(HOME / "models"),
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_NOPRUNE": "1",  # another server may be writing a model to the same folder
    }
    with (HOME / "server.log").open("w") as log:
        server = subprocess.Popen([program, "serve"], env=environment, stdout=log, stderr=log)
    try:
        with httpx.Client(base_url=host, trust_env=False) as api:
            release = _wait_for_release(api, server)
            installed = {entry["name"] for entry in api.get("/api/tags").json()["models"]}
        if model.name not in installed:
            print(f"Preparing {model.name} (once)...", file=sys.stderr, flush=True)
            if release <= LAST_CONVERTING_RELEASE:
                _convert(program, model, environment)
            else:
                _run([program, "pull", model.name], environment)
        yield host
    finally:
        server.terminate()
        server.wait()


def _find_or_install() -> str:
    runtime = HOME / "runtime"
    if program := shutil.which("ollama") or shutil.which("ollama", path=runtime / "bin"):
        return program
    installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if installer is None:
        raise OllamaSetupError("neither ollama nor micromamba, mamba or conda is on PATH")
    print("Installing Ollama from conda-forge (once)...", file=sys.stderr, flush=True)
    channel = ["--override-channels", "-c", "conda-forge"]
    _run([installer, "create", "-y", "-p", str(runtime), *channel, "ollama=*=cpu*"])
    return str(runtime / "bin" / "ollama")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _wait_for_release(api: httpx.Client, server: subprocess.Popen[bytes]) -> tuple[int, ...]:
    deadline = time.monotonic() + 60
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            return tuple(map(int, api.get("/api/version").json()["version"].split(".")[:2]))
        time.sleep(0.2)
    raise OllamaSetupError(f"the server did not start; see {HOME / 'server.log'}")


def _convert(program: str, model: SmallModel, environment: dict[str, str]) -> None:
    from huggingface_hub import snapshot_download

    with tempfile.TemporaryDirectory(dir=HOME) as scratch:
        folder = Path(scratch, "weights")
        files = ["*.json", "model.safetensors", "merges.txt"]
        try:
            snapshot_download(model.repository, local_dir=folder, allow_patterns=files)
        except Exception as error:  # the hub's errors share no base class
            raise OllamaSetupError(f"{model.repository} did not download: {error}") from error
        modelfile = Path(scratch, "Modelfile")
        modelfile.write_text(MODELFILE.format(folder=folder))
        options = ["-q", model.quantisation, "-f", str(modelfile)]
        _run([program, "create", model.name, *options], environment)


def _run(command: list[str], environment: dict[str, str] | None = None) -> None:
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if result.returncode:
        raise OllamaSetupError(f"`{' '.join(command)}` failed: {result.stderr.strip()[-400:]}")


def main(size: str = "360m") -> None:
    if size not in MODELS:
        sys.exit(f"Choose one of: {', '.join(MODELS)}.")
    try:
        with suppress(KeyboardInterrupt), serving(MODELS[size]) as host:
            print(f"export OLLAMA_HOST={host} AMEM_MODEL={MODELS[size].name}", flush=True)
            while True:
                time.sleep(3600)
    except OllamaSetupError as error:
        sys.exit(f"Ollama could not be provided: {error}.")


if __name__ == "__main__":
    main(*sys.argv[1:2])
