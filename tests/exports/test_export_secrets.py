import json
import zipfile
from pathlib import Path

import pytest

from amem_desktop.errors import HoldsSecretsError
from amem_desktop.jobs.task import Task
from amem_desktop.vault.export_records import ExportFormat, Secrets
from tests.support.episodes import ROOM, add_episodes, trajectory
from tests.support.samples import add_turns, import_files, note, process

PASSWORD, TOKEN = "Tr0ub4dor-invented", "ghp_" + "Zq7x" * 9
SAID = f'Log in with password="{PASSWORD}" and then push with {TOKEN}.'


def contents(path):
    if path.is_dir():
        files = filter(Path.is_file, path.rglob("*"))
        return b"".join(each.name.encode() + each.read_bytes() for each in files).lower()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist())).lower()
    return path.read_bytes().lower()


@pytest.fixture
def filled(engine, choice, tmp_path):
    add_turns(engine, tmp_path, [("Ada", SAID), ("Ada", f"{PASSWORD} worked for the deploy.")])
    process(engine, choice)
    add_episodes(engine, tmp_path, trajectory("deploy", 1, ("reset", ROOM), (SAID, "Done.")))
    return engine


@pytest.mark.parametrize("kind", [*ExportFormat, "episodes"])
def test_an_export_counts_its_secrets_and_keeps_or_masks_them(filled, tmp_path, kind):
    (folder := tmp_path / "exports").mkdir()

    def write(wish):
        path = str(folder / wish)
        if kind == "episodes":
            return filled.episodes.export(path, wish, Task())
        return filled.exports.write(kind, path, None, wish, Task())

    with pytest.raises(HoldsSecretsError, match="2 secrets"):
        write(Secrets.ASK)
    assert not any(folder.iterdir())
    assert write(Secrets.KEEP).secrets == write(Secrets.MASK).secrets == 2

    for word in (b"tr0ub4dor", b"zq7x"):
        assert (word in contents(folder / "keep"), word in contents(folder / "mask")) == (
            True,
            False,
        )
    assert note(filled, 1).content == SAID


def test_a_masked_archive_restores(filled, other, tmp_path):
    filled.exports.write(
        ExportFormat.ARCHIVE, str(tmp_path / "all.zip"), None, Secrets.MASK, Task()
    )

    import_files(other, tmp_path / "all.zip")

    masked = SAID.replace(PASSWORD, "[secret]").replace(TOKEN, "[secret]")
    assert note(other, 1).content == other.episodes.get(1).steps[1].action == masked
    assert other.vault.check() == []


def test_the_commands_say_how_many_there_are(amem, filled, tmp_path):
    filled.close()
    path = tmp_path / "out.jsonl"

    [kept] = amem("export", "--format", "turns", "-o", path, "--json")
    [masked] = amem("episodes", "export", "-o", path, "--mask-secrets", "--json")

    assert (kept["turns"], kept["secrets"], masked["episodes"], masked["secrets"]) == (2, 2, 1, 2)
    assert "[secret]" in json.loads(path.read_text())["steps"][1]["action"]
