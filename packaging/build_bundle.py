"""Build dist/amem-desktop, a folder that runs without Python, and try it.

.venv/bin/pip install '.[bundle]'
.venv/bin/python packaging/build_bundle.py
"""

import shutil
import subprocess
import sys
from pathlib import Path

import smoke_test

ROOT = Path(__file__).resolve().parent.parent
BUNDLE = ROOT / "dist" / "amem-desktop"


def main() -> None:
    recipe = str(ROOT / "packaging" / "amem.spec")
    subprocess.run([sys.executable, "-m", "PyInstaller", "-y", recipe], cwd=ROOT, check=True)
    if sys.platform == "linux":
        strip_symbols()
        shutil.copy(ROOT / "packaging" / "amem-desktop.desktop", BUNDLE)
        shutil.copy(ROOT / "resources" / "icon.svg", BUNDLE / "amem-desktop.svg")
    size = sum(path.lstat().st_size for path in BUNDLE.rglob("*"))
    print(f"{BUNDLE} has {size / 1e6:,.0f} MB.", flush=True)
    smoke_test.main(str(BUNDLE / "amem"))


def strip_symbols() -> None:
    """Not of the libraries in `*.libs`: their wheels patched them, and stripping can break that."""
    libraries = (path for path in BUNDLE.rglob("*.so*") if not path.is_symlink())
    own = [path for path in libraries if path.parent.suffix != ".libs"]
    subprocess.run(["strip", "--strip-unneeded", *own], check=True)


if __name__ == "__main__":
    main()
