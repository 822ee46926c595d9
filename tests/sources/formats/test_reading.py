import io
import os
import struct
import unicodedata
import zipfile
from types import SimpleNamespace

import pytest

from amem_desktop.errors import CancelledError
from amem_desktop.jobs.task import Task
from amem_desktop.sources.files import archives, disk, source
from amem_desktop.sources.formats.reading import read_logs

CHAT = "Ann: a\nBen: b\n"


def patch_directory(data, offset, field):
    start = data.index(b"PK\x01\x02") + offset
    return data[:start] + field + data[start + len(field) :]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "it is empty"),
        (b"\xef\xbb\xbf \r\n", "it is empty"),
        (bytes(range(256)), "it is a binary file, not text or a zip archive"),
        (b"\0" * 100, "it is a binary file, not text or a zip archive"),
        (b"[]", "it holds no conversations"),
        (b'{"a": ', "its JSON is cut short"),
        (b'[{"a" 1}]', "its JSON is damaged"),
        (b"PK\x03\x04 and no more", "the zip archive is damaged or cut short"),
    ],
)
def test_refusals_name_the_file_and_the_cause(refusal, content, why):
    assert refusal(content, "x.json") == f"Cannot import x.json: {why}."


def test_missing_file_and_empty_folder(refusal, tmp_path):
    assert refusal(tmp_path / "gone.json") == "Cannot import gone.json: it does not exist."
    assert "holds no conversation logs" in refusal(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_opened(refusal, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "not a regular file" in refusal(tmp_path / "pipe")


def test_a_folder_reports_bad_files_and_passes_over_clutter(read, fill, tmp_path):
    files = {"b/2.txt": CHAT, "1.txt": CHAT, "bad.json": "{", "p.JPG": "", ".trash/3.txt": CHAT}
    result = read(fill(tmp_path / "logs", files))
    assert [each.title for each in result.conversations] == ["1", "2"]
    assert [skip.where for skip in result.skipped] == ["logs/bad.json"]


def test_a_log_with_a_side_files_name_is_still_read(read, fill, tmp_path):
    assert read(fill(tmp_path, {"user.json": CHAT})).texts == ["a", "b"]


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_a_vaults_files_are_never_opened(read, refusal, fill, tmp_path, monkeypatch):
    names = ["chat.txt", "v/vault.duckdb", "v/in/a.txt", "b.duckdb", "b.duckdb.wal", "engine.lock"]
    fill(tmp_path, dict.fromkeys(names, CHAT))
    (tmp_path / "link.txt").symlink_to(tmp_path / "v/vault.duckdb")
    opened = []

    def record(path):
        opened.append(path.name)
        return io.FileIO(path)

    monkeypatch.setattr(disk, "io", SimpleNamespace(FileIO=record))
    read(tmp_path)
    for name in ("v", "v/vault.duckdb", "b.duckdb.wal", "engine.lock", "link.txt"):
        assert "vault" in refusal(tmp_path / name).partition(": ")[2]
    assert set(opened) == {"chat.txt"}


def test_a_zip_made_on_macos(read, zipped):
    members = {"top/": "", "./top/a.txt": CHAT, "__MACOSX/top/a.txt": CHAT, "top/._a.txt": b"\0\5"}
    result = read(zipped(members))
    assert (result.texts, result.skipped) == (["a", "b"], [])


@pytest.mark.parametrize(
    "raw", ["회의".encode(), "회의".encode("cp949"), unicodedata.normalize("NFD", "회의").encode()]
)
def test_zip_names_without_the_utf8_flag(read, zipped, raw):
    stand_in = "Q" * len(raw)
    data = zipped({f"{stand_in}.txt": CHAT, "점심.txt": CHAT}).replace(stand_in.encode(), raw)
    assert [each.title for each in read(data).conversations] == ["회의", "점심"]


@pytest.mark.parametrize("in_memory", [0, 10**6])
def test_archives_nest_three_deep(read, refusal, zipped, monkeypatch, in_memory):
    monkeypatch.setattr(archives, "_MAX_INNER_ZIP_IN_MEMORY", in_memory)
    three = zipped({"2.zip": zipped({"3.zip": zipped({"a.txt": CHAT})})})
    assert read(three).texts == ["a", "b"]
    assert refusal(zipped({"ok.txt": CHAT, "1.zip": three}), "0.zip") == (
        "Cannot import 0.zip: its archives are nested more than 3 deep."
    )


def test_unpacked_size_limit(refusal, zipped):
    data = zipped({f"{n}.txt": CHAT for n in range(6)})
    head, *entries = data.split(b"PK\x01\x02")
    huge = [entry[:20] + struct.pack("<I", 4_000_000_000) + entry[24:] for entry in entries]
    assert "more than 20 GB" in refusal(b"PK\x01\x02".join([head, *huge]))


def test_members_that_cannot_be_unpacked(refusal, zipped):
    data = zipped({"a.txt": CHAT})
    assert "password" in refusal(patch_directory(data, 8, b"\x01"))
    assert "compression method" in refusal(patch_directory(data, 10, b"\x09"))
    assert "office document" in refusal(zipped({"[Content_Types].xml": "", "a.txt": CHAT}))


def test_a_damaged_member_does_not_cost_the_others(read, zipped):
    data = zipped({"bad.txt": "Ann: XXXX", "ok.txt": CHAT}, zipfile.ZIP_STORED)
    result = read(data.replace(b"XXXX", b"YYYY"), "z.zip")
    assert result.texts == ["a", "b"]
    assert [skip.where for skip in result.skipped] == ["z.zip/bad.txt"]


def test_progress_is_throttled_and_counts_the_whole_folder(fill, tmp_path, monkeypatch):
    fill(tmp_path, {f"{n:02}.txt": CHAT for n in range(20)})
    ticks = []

    def clock():
        ticks.append(len(ticks) / 100)
        return ticks[-1]

    monkeypatch.setattr(source, "time", SimpleNamespace(monotonic=clock))
    reports = []
    list(read_logs(tmp_path, Task(reports.append)))
    assert reports[0].stage == "Reading 00.txt"
    assert 1 < len(reports) <= ticks[-1] * 10 + 1
    assert {report.total for report in reports} == {20 * len(CHAT)}
    done = [report.done for report in reports]
    assert done == sorted(done)
    assert done[0] < done[-1] <= 20 * len(CHAT)


def test_cancelling_stops_the_stream(samples):
    task = Task()
    items = read_logs(samples / "chatgpt_split.zip", task)
    next(items)
    task.cancel()
    with pytest.raises(CancelledError):
        next(items)
