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
        shutil.copy(ROOT / "packaging" / "amem-desktop.desktop", BUNDLE)
        shutil.copy(ROOT / "resources" / "icon.svg", BUNDLE / "amem-desktop.svg")
    smoke_test.main(str(BUNDLE / "amem"))


if __name__ == "__main__":
    main()
