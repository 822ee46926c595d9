# The PyInstaller recipe. `build_bundle.py` runs it, and then tries the result.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
ROOT = HERE.parent
OWN_MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "amem_desktop").rglob("*.py")
]
EXTRAS = ["gguf", "langgraph", "peft", "textworld_express"]
EXTRAS += ["sentence_transformers", "torch", "transformers"]
TOOLS = ["hypothesis", "mypy", "pytest", "tkinter"]

analysis = Analysis(
    [str(HERE / "bundle_entry.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "resources"), "amem_desktop/resources"),
        *collect_data_files("kiwipiepy_model"),
        *collect_data_files("py3langid"),
        *copy_metadata("amem-desktop", recursive=True),  # libraries look up their own versions
    ],
    # These are imported by name.
    hiddenimports=[
        *OWN_MODULES,
        "kiwipiepy_model",
        *collect_submodules("ijson.backends"),
        *collect_submodules("openai.resources.chat"),
    ],
    excludes=EXTRAS + TOOLS,
    # numba caches only functions whose source it can find.
    module_collection_mode={"umap": "py", "pynndescent": "py"},
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="amem",
    icon=str(HERE / "icon.png") if sys.platform != "linux" else None,
    hide_console="hide-early" if sys.platform == "win32" else None,
)
folder = COLLECT(program, analysis.binaries, analysis.datas, name="amem-desktop")
if sys.platform == "darwin":
    BUNDLE(folder, name="A-MEM Desktop.app", icon=str(HERE / "icon.png"))
