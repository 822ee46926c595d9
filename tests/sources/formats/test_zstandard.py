"""Logs that Codex has compressed."""

import pytest
import zstandard

from amem_desktop.episodes.formats.reading import read_episodes
from amem_desktop.jobs.task import Task
from amem_desktop.sources.files import archives, document

NAME = "rollout-1-a.jsonl.zst"


@pytest.fixture
def log(samples):
    return (samples / "codex_rollout.jsonl").read_bytes()


def test_a_compressed_log_reads_as_the_plain_one(read, fill, zipped, tmp_path, log, monkeypatch):
    monkeypatch.setattr(document, "CHUNK_BYTES", 500)
    packed, turns = zstandard.compress(log), read(log).turns
    in_frames = zstandard.compress(log[:999]) + zstandard.compress(log[999:])
    assert read(packed, NAME).turns == turns
    assert read(in_frames, "renamed").turns == turns
    assert read(zipped({f"sessions/{NAME}": packed})).turns == turns
    assert read(fill(tmp_path / "sessions", {f"2026/{NAME}": packed})).turns == turns


def test_a_compressed_log_gives_the_same_episodes(fill, tmp_path, log):
    plain = fill(tmp_path / "plain", {NAME.removesuffix(".zst"): log})
    packed = fill(tmp_path / "packed", {NAME: zstandard.compress(log)})
    assert list(read_episodes(packed, Task())) == list(read_episodes(plain, Task()))


def test_damage_is_named(refusal, log):
    packed = zstandard.compress(log)
    for damaged in (packed[:-9], packed[:4] + b"\xff" * 50, packed + b"junk"):
        assert "Zstandard data is damaged" in refusal(damaged, NAME)


def test_the_limit_on_unpacked_text_holds(refusal, zipped, log, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 3 * len(log))
    assert "unpacks to more than" in refusal(zstandard.compress(log * 4), NAME)
    several = zipped({f"{n}.jsonl.zst": zstandard.compress(log) for n in range(4)})
    assert "unpacks to more than" in refusal(several, "logs.zip")
