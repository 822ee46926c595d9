# The PyInstaller recipe. `build_bundle.py` runs it, and then tries the result.
import re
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
# Parts of libraries that the app never reaches: Arrow's network code, Kiwi's optional dictionaries,
# and Qt's embedded platforms, GTK theme and other languages.
UNUSED_MODULES = [f"pyarrow.{name}" for name in ("_azurefs", "_flight", "_gcsfs", "_s3fs", "flight")]
UNUSED_MODULES += ["hf_xet", "zstandard._cffi", "zstandard.backend_cffi"]
UNUSED_FILES = re.compile(
    r"arrow_(azure|flight|gcs|python_flight|s3)|pyarrow/(_(azurefs|flight|gcsfs|s3fs)|include|src|tests)"
    r"|kiwipiepy_model/(default|multi|typo)\.dict"
    r"|[eE]gl[fF][sS]|libqgtk3|libqvnc|lib(atk|cairo|gdk|gtk|pango|pixman)|/translations/qt(?!base_ko)"
)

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
    excludes=EXTRAS + TOOLS + UNUSED_MODULES,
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
files = [
    file
    for file in (*analysis.binaries, *analysis.datas)
    if not UNUSED_FILES.search(Path(file[0]).as_posix())
]
folder = COLLECT(program, files, name="amem-desktop")
if sys.platform == "darwin":
    BUNDLE(folder, name="A-MEM Desktop.app", icon=str(HERE / "icon.png"))
