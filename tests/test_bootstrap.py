import re
import tomllib

import bootstrap
import pytest


def test_every_dependency_is_pinned():
    project = tomllib.loads((bootstrap.ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    own, *tools = extras["dev"]
    included = own.partition("[")[2].removesuffix("]").split(",")
    wanted = project["dependencies"] + tools + [each for name in included for each in extras[name]]

    def names(lines):
        return {re.split("[=<>]", line)[0].lower().replace("_", "-") for line in lines}

    assert names(wanted) <= names(bootstrap.CONSTRAINTS.read_text().splitlines())


def test_without_permission_the_exact_command_is_printed(monkeypatch, capsys):
    monkeypatch.setattr(bootstrap.sys, "platform", "linux")
    monkeypatch.setattr(bootstrap.os, "geteuid", lambda: 1000, raising=False)
    monkeypatch.setattr(bootstrap.shutil, "which", lambda name: name == "apt-get")

    bootstrap.provide_system_packages(["libegl1", "libxcb-cursor0"])

    command = "sudo apt-get install -y --no-install-recommends libegl1 libxcb-cursor0"
    assert command in capsys.readouterr().err


@pytest.mark.parametrize(("release", "processor"), [("13.6", "arm64"), ("15.1", "x86_64")])
def test_a_mac_that_is_not_supported_is_told_so(monkeypatch, release, processor):
    monkeypatch.setattr(bootstrap.platform, "mac_ver", lambda: (release, (), processor))

    with pytest.raises(SystemExit, match="macOS 14 or later"):
        bootstrap.require_supported_mac()


@pytest.mark.parametrize(
    ("programs", "variable", "extra"),
    [((), "", ""), (["nvidia-smi"], "", "torch"), ((), "cpu", "torch")],
)
def test_pytorch_is_installed_only_for_a_gpu_or_on_request(monkeypatch, programs, variable, extra):
    monkeypatch.setattr(bootstrap.sys, "platform", "linux")
    monkeypatch.setattr(bootstrap.shutil, "which", lambda name: name in programs)
    monkeypatch.setenv("AMEM_TORCH", variable)

    assert bootstrap.extra_to_install(with_tools=False) == extra
