"""Set up this checkout, then run the app or its checks. Needs only Python 3.11 or later.

    python3 packaging/bootstrap.py run [ARGUMENTS FOR amem]
    python3 packaging/bootstrap.py test [ARGUMENTS FOR pytest]
    python3 packaging/bootstrap.py quick    # only the tests that load no real model
    python3 packaging/bootstrap.py pin      # after changing the dependencies

PyTorch is installed for the tests, and where there is an NVIDIA GPU. AMEM_TORCH=cpu installs its
CPU build, which spares Linux several GB of CUDA libraries.
"""

import ctypes
import hashlib
import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
IN_PARALLEL = ["pytest", "--numprocesses", "2", "--dist", "worksteal"]

# What Qt's wheel links against but does not carry, and the Debian package of each.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11.so.6": "libx11-6",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
OCR_PACKAGES = ["tesseract-ocr", "tesseract-ocr-kor"]
FONT_PACKAGES = ["fontconfig", "fonts-inter", "fonts-noto-cjk"]


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def program(name: str, venv: Path = VENV) -> str:
    return str(venv / ("Scripts" if sys.platform == "win32" else "bin") / name)


def run_step(what: str, *command: str) -> None:
    """Its output goes to stderr, so that stdout holds only what `amem` prints."""
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
        sys.exit(f"Could not {what}: `{shlex.join(command)}` failed.")


def missing_system_packages() -> list[str]:
    if sys.platform != "linux":
        return []
    missing = []
    for library, package in QT_LIBRARIES.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    if "kor" not in subprocess.getoutput("tesseract --list-langs").split():
        missing += OCR_PACKAGES
    has_korean_font = shutil.which("fc-list") and subprocess.getoutput("fc-list :lang=ko").strip()
    return missing if has_korean_font else missing + FONT_PACKAGES


def provide_system_packages(missing: list[str]) -> None:
    """Install them if that needs no password, and otherwise print how."""
    if sys.platform != "linux" or not missing:
        return
    if not shutil.which("apt-get"):
        say(f"The app needs your distribution's equivalents of: {' '.join(missing)}")
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
    become_root = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if not become_root or (shutil.which("sudo") and _succeeds([*become_root, "true"])):
        say(f"Installing system packages: {' '.join(missing)}")
        _succeeds([*become_root, "apt-get", "update"])
        if _succeeds([*become_root, "env", "DEBIAN_FRONTEND=noninteractive", *install]):
            return
    say("The app needs system packages. Install them with:")
    say(f"  sudo apt-get update && sudo {shlex.join(install)}")


def _succeeds(command: list[str]) -> bool:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    return done.returncode == 0


def provide_environment(*, with_tools: bool) -> None:
    """Install again only when what is asked for has changed."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + bytes(ROOT)
    fingerprint = hashlib.sha256(wanted).hexdigest()
    stamp = VENV / "installed.txt"
    installed = stamp.read_text().split() if stamp.exists() else []
    extra = extra_to_install(with_tools=with_tools)
    if fingerprint in installed and (not extra or extra in installed or "dev" in installed):
        return
    require_supported_mac()
    say("Installing the dependencies into .venv (a few minutes, once)...")
    install(VENV, f".[{extra}]" if extra else ".", "--constraint", str(CONSTRAINTS))
    stamp.write_text(f"{fingerprint} {extra}")


def extra_to_install(*, with_tools: bool) -> str:
    if with_tools:
        return "dev"
    # Only on Linux does PyTorch's usual build use the GPU.
    has_gpu = sys.platform == "linux" and shutil.which("nvidia-smi")
    return "torch" if has_gpu or os.environ.get("AMEM_TORCH") else ""


def require_supported_mac() -> None:
    """Or pip would only say that it finds no version of ONNX Runtime."""
    release, _, processor = platform.mac_ver()
    if release and (processor != "arm64" or int(release.partition(".")[0]) < 14):
        sys.exit("On a Mac, the app needs macOS 14 or later, and a Python built for Apple silicon.")


def install(venv: Path, project: str, *options: str) -> None:
    if not shutil.which(program("pip", venv)):
        what = "make a virtual environment (Debian and Ubuntu need the package python3-venv)"
        run_step(what, sys.executable, "-m", "venv", str(venv))
    pip = [program("python", venv), "-m", "pip", "install", "--quiet", *options]
    if os.environ.get("AMEM_TORCH") == "cpu":
        run_step("install PyTorch", *pip, "--no-deps", "--index-url", TORCH_CPU_INDEX, "torch")
    run_step("install the dependencies", *pip, "--editable", project)


def run_app(arguments: list[str]) -> int:
    command = [program("python"), "-P", "-m", "amem_desktop", *arguments]
    if sys.platform != "win32":
        os.execv(command[0], command)
    return subprocess.call(command)


def all_checks(pytest_arguments: list[str]) -> list[list[str]]:
    linters = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
    if pytest_arguments:
        return [*linters, ["pytest", *pytest_arguments]]
    # Ollama all but stops when it has to share a core.
    return [*linters, [*IN_PARALLEL, "-m", "not real_ollama"], ["pytest", "-m", "real_ollama"]]


def run_checks(checks: list[list[str]]) -> int:
    # Or every test process would compile the app again, and each worker the tests too.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    failed = []
    for name, *arguments in checks:
        say(f"\n== {shlex.join([name, *arguments])}")
        if subprocess.call([program(name), *arguments], cwd=ROOT):
            failed.append(name)
    if failed:
        say(f"\nFailed: {', '.join(dict.fromkeys(failed))}")
    return 1 if failed else 0


def pin() -> int:
    """Resolve the newest versions in an empty environment. PyTorch's pin is changed by hand."""
    torch = [line for line in CONSTRAINTS.read_text().splitlines() if line.startswith("torch==")]
    with tempfile.TemporaryDirectory() as scratch:
        install(Path(scratch), ".[dev]", *torch)
        freeze = [program("python", Path(scratch)), "-m", "pip", "freeze", "--exclude-editable"]
        versions = subprocess.check_output(freeze, text=True).splitlines()
    header = "# Written by `python3 packaging/bootstrap.py pin`."
    CONSTRAINTS.write_text("\n".join([header, *(line.split("+")[0] for line in versions), ""]))
    return 0


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what tells an older Python so
        sys.exit("A-MEM Desktop needs Python 3.11 or later.")
    command, rest = arguments[:1], arguments[1:]
    if command == ["pin"]:
        return pin()
    if command not in (["run"], ["test"], ["quick"]):
        sys.exit(__doc__)
    needs_java = command != ["run"] and sys.platform == "linux" and not shutil.which("java")
    provide_system_packages(missing_system_packages() + ["default-jre-headless"] * needs_java)
    provide_environment(with_tools=command != ["run"])
    if command == ["quick"]:
        return run_checks([[*IN_PARALLEL, "-m", "not real_model", *rest]])
    return run_checks(all_checks(rest)) if command == ["test"] else run_app(rest)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
