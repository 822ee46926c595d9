"""The engine in a process of its own."""

import json
import os
import shutil
import signal
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from amem_desktop.engine.catalog import operations
from amem_desktop.errors import (
    CancelledError,
    EmbedderUnavailableError,
    EngineError,
    EngineStoppedError,
    InvalidRequestError,
    VaultError,
)
from amem_desktop.jobs.task import Task
from amem_desktop.llm import pretrained
from amem_desktop.llm.embedder import SentenceEmbedder
from amem_desktop.maps.records import Places
from amem_desktop.service import endpoint, launch, server, wire
from amem_desktop.service.client import connect, stop_engine
from amem_desktop.vault.settings import ENGLISH_EMBEDDER
from tests.support.samples import GARDEN, import_files, wait_for, write_log
from tests.support.scripted_ollama import Reply


def test_arrays_cross_the_wire_exactly():
    places = Places(np.arange(6.0).reshape(3, 2)[::-1], np.array([1, 2**60, 3]), np.empty(0, int))
    sent = wire.Packet()

    received = wire.Packet(sent.pack(wire.Result(1, sent.raw(places))))

    result = received.value(received.message(wire.FromEngine).value, Places)
    assert all(map(np.array_equal, vars(result).values(), vars(places).values()))


def test_only_declared_operations_can_be_called(vault):
    with closing(connect(vault)) as engine:
        for name in ("notes._vault", "notes.__call__", "drafts.embed_notes", "_vault.read"):
            subject, method = name.split(".")
            with pytest.raises(InvalidRequestError, match="no operation"):
                getattr(getattr(engine, subject), method)()


def test_every_operations_result_type_crosses_the_socket():
    for kind in (each.result_type for each in operations().values()):
        assert wire.type_of(json.loads(json.dumps(wire.shape_of(kind)))) == kind


def test_clients_that_start_together_share_one_engine(tmp_path):
    vault = tmp_path / ("긴 이름 " * 12).strip()
    with ThreadPoolExecutor(3) as pool:
        clients = list(pool.map(connect, [vault] * 3))
    for number, client in enumerate(clients):
        client.notes.create(f"Note from client {number}")

    assert [client.vault.status().notes for client in clients] == [3, 3, 3]
    with pytest.raises(InvalidRequestError, match="no note 9"):
        clients[0].notes.detail(9)
    assert stop_engine(vault)
    with pytest.raises(EngineStoppedError):
        clients[0].vault.status()


def test_only_the_owner_of_the_key_can_attach(vault):
    with closing(connect(vault)) as client:
        with pytest.raises(AuthenticationError):
            Client(endpoint.find(vault).address, authkey=b"a guess")

        assert stat.S_IMODE((vault / "engine.json").stat().st_mode) == 0o600
        assert client.vault.status().turns == 0


def test_a_stale_socket_is_passed_over_and_another_release_is_named(vault, monkeypatch):
    lost = threading.Event()
    with closing(connect(vault, lost.set)):
        stale = endpoint.find(vault)
        os.kill(stale.pid, signal.SIGKILL)
        assert lost.wait(30)
    with closing(connect(vault)):
        assert endpoint.find(vault).address != stale.address
        monkeypatch.setattr(wire, "PROTOCOL", "1/99.0")

        with pytest.raises(EngineError, match=r"Another release.*amem stop"):
            connect(vault)
        assert stop_engine(vault)


@pytest.mark.parametrize("lost", ["socket", "its folder", "engine.json"])
def test_a_deleted_socket_or_address_locks_nobody_out(vault, lost):
    def delete():
        socket = Path(endpoint.find(vault).address)
        if lost == "its folder":
            shutil.rmtree(socket.parent)
        else:
            (socket if lost == "socket" else vault / lost).unlink()

    with closing(connect(vault)) as first:
        pid = endpoint.find(vault).pid
        delete()
        with closing(connect(vault)) as second:
            second.notes.create("Written through the new socket")
        assert (first.vault.status().notes, endpoint.find(vault).pid) == (1, pid)

        delete()

        assert stop_engine(vault)
    assert not stop_engine(vault)


def test_stopping_a_vault_that_is_not_there_makes_no_folder(vault):
    assert not stop_engine(vault)
    assert not vault.exists()


@pytest.mark.real_model
def test_a_later_client_brings_the_variables_that_the_first_lacked(vault, tmp_path, monkeypatch):
    SentenceEmbedder(ENGLISH_EMBEDDER).load()
    models = pretrained._models_folder()
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.delenv("SENTENCE_TRANSFORMERS_HOME", raising=False)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "no models"))
    with closing(connect(vault)) as first:
        import_files(first, write_log(tmp_path / "log.jsonl", GARDEN))
        with pytest.raises(EmbedderUnavailableError):
            first.drafts.finish(Task())

        monkeypatch.setenv("HF_HUB_CACHE", models)
        with closing(connect(vault)) as second:
            second.vault.status()
        monkeypatch.delenv("HF_HUB_CACHE")
        with closing(connect(vault)) as reduced:
            reduced.drafts.finish(Task())

        assert first.vault.status().notes == 4


def test_the_engine_leaves_its_starters_job_object_where_that_is_allowed(vault, monkeypatch):
    """Windows is imitated: a job that forbids leaving refuses the new process."""
    tried, popen = [], subprocess.Popen

    def refuse_to_leave(*arguments, creationflags, **options):
        tried.append(creationflags & 0x1000000)
        if tried[-1]:
            raise PermissionError
        return popen(*arguments, creationflags=creationflags, **options)

    monkeypatch.setattr(launch, "_LEAVE_JOB", 0x1000000)
    monkeypatch.setattr(
        launch, "subprocess", SimpleNamespace(**vars(subprocess) | {"Popen": refuse_to_leave})
    )

    with closing(connect(vault)) as client:
        assert (client.vault.status().turns, tried) == (0, [0x1000000, 0])


def test_the_address_is_published_although_a_client_is_reading_the_old_one(tmp_path, monkeypatch):
    """Windows is imitated: it refuses to replace a file that is open."""
    refusals, replace = [PermissionError()] * 2, Path.replace

    def replace_once_closed(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", replace_once_closed)
    ours = endpoint.Endpoint("address", "key", 1, wire.PROTOCOL, endpoint.folder_identity(tmp_path))

    ours.publish(tmp_path)

    assert endpoint.find(tmp_path) == ours


def test_a_numpy_number_is_sent_as_a_number_and_a_stranger_type_is_named():
    assert bytes(wire.Packet().raw([np.float32(0.5), np.int64(2)])) == b"[0.5,2]"
    with pytest.raises(InvalidRequestError, match="A complex is not"):
        wire.Packet().raw(1j)


def test_a_copy_of_an_open_vault_gets_its_own_engine(vault, tmp_path):
    with closing(connect(vault)) as original:
        shutil.copytree(vault, tmp_path / "copy")
        with closing(connect(tmp_path / "copy")) as copy:
            copy.notes.create("Only in the copy")
        stop_engine(tmp_path / "copy")

        assert original.vault.status().notes == 0


def test_a_vault_that_cannot_be_opened_says_why(vault):
    vault.mkdir()
    (vault / "vault.duckdb").write_text("scrambled" * 2000)

    with pytest.raises(VaultError, match="damaged; restore a backup"):
        connect(vault)


def test_the_engine_is_done_once_it_has_been_without_clients(engine, monkeypatch):
    monkeypatch.setattr(server, "_IDLE_SECONDS", 0.05)
    waiting = threading.Thread(target=server.Server(engine, "key").wait_until_done, daemon=True)

    waiting.start()

    wait_for(lambda: not waiting.is_alive())


@pytest.mark.real_model
def test_a_call_reports_progress_and_can_be_cancelled(vault, tmp_path, ollama, choice):
    ollama.script("construct", silent := Reply(held=True))
    stages = []
    task = Task(lambda progress: stages.append(progress.stage))
    with closing(connect(vault)) as client, ThreadPoolExecutor(1) as pool:
        import_files(client, write_log(tmp_path / "log.jsonl", GARDEN))
        running = pool.submit(client.refinement.process, None, choice, False, task)
        silent.reached.wait(120)
        assert client.vault.status().notes == 4, "other calls go on meanwhile"

        task.cancel()

        assert isinstance(running.exception(30), CancelledError)
    assert stages == ["Embedding", "Refining"]


@pytest.mark.real_model
def test_a_kill_loses_only_the_note_in_progress(vault, tmp_path, ollama, choice):
    ollama.script("evolve", silent := Reply(held=True))
    lost = threading.Event()
    with closing(connect(vault, lost.set)) as client:
        import_files(client, write_log(tmp_path / "log.jsonl", GARDEN))
        client.drafts.finish(Task())
        client.subscribe(choice, lambda event: None)
        client.refinement.enqueue(None)
        assert silent.reached.wait(60)  # the third note is described and linked, but not stored

        os.kill(endpoint.find(vault).pid, signal.SIGKILL)

        assert lost.wait(30)
    with closing(connect(vault)) as client:
        status = client.vault.status()
        assert (status.refined, status.queued) == (2, 2)
        assert client.vault.check() == []
        client.subscribe(choice, lambda event: None)
        wait_for(lambda: client.vault.status().refined == 4)
    assert len(ollama.asked("construct")) == 5


def test_an_engine_keeps_its_lock_for_as_long_as_it_may_have_the_database_open(vault):
    program = """if True:
        import os, sys
        from pathlib import Path
        from amem_desktop.service import launch, server
        leave, vault = os._exit, Path(sys.argv[1])
        server._run = lambda _: None
        os._exit = lambda _: leave(0 if launch._is_locked(vault) else 3)
        server.main(vault)"""
    vault.mkdir(exist_ok=True)

    assert subprocess.run([sys.executable, "-c", program, vault], check=False).returncode == 0
