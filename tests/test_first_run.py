"""What the real command and engine say about a folder or an address that was probably a mistake."""

import subprocess
import sys
from contextlib import closing

from amem_desktop.service.client import connect
from amem_desktop.vault.settings import ModelChoice


def test_making_a_vault_among_other_files_is_announced_once(vault, ollama):
    vault.mkdir()
    (vault / "thesis.txt").write_text("mine")
    command = [sys.executable, "-m", "amem_desktop", "status"]

    first, second = (subprocess.run(command, capture_output=True, check=True) for _ in range(2))

    assert b"holds other files but no vault" in first.stderr
    assert second.stderr == b""


def test_a_malformed_ollama_host_is_named(vault, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", "127.0.0.1:port")

    with closing(connect(vault)) as engine:
        survey = engine.models.survey(ModelChoice.from_environment())

    assert "“127.0.0.1:port” is not a server address" in survey.problem
