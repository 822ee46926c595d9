"""What the real command says about a folder or an address that was probably a mistake."""

import subprocess
import sys

from tests.support.samples import GARDEN, write_log


def test_making_a_vault_among_other_files_is_announced_once(vault, ollama):
    vault.mkdir()
    (vault / "thesis.txt").write_text("mine")
    command = [sys.executable, "-m", "amem_desktop", "status"]

    first, second = (subprocess.run(command, capture_output=True, check=True) for _ in range(2))

    assert b"holds other files but no vault" in first.stderr
    assert second.stderr == b""


def test_a_malformed_ollama_host_is_named(amem, monkeypatch, tmp_path):
    monkeypatch.setenv("OLLAMA_HOST", "127.0.0.1:port")
    amem("import", write_log(tmp_path / "log.jsonl", GARDEN[:1]))

    assert "“127.0.0.1:port” is not a server address" in amem("process", fails=True)
