"""Where the app keeps its files. AMEM_HOME puts all but the cache in one folder instead."""

import os
from pathlib import Path

import platformdirs

_APP = "amem-desktop"
DATABASE_FILE = "vault.duckdb"
MIRROR_FILE = ".amem-pages.json"  # in a Markdown export, it lists what the app wrote there


def config_folder() -> Path:
    return _home() or platformdirs.user_config_path(_APP, appauthor=False)


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path(_APP, appauthor=False)


def cache_folder() -> Path:
    """The cache for derived files other than models. All vaults share it."""
    return platformdirs.user_cache_path(_APP, appauthor=False)


def default_vault() -> Path:
    return data_folder() / "vault"


def chosen_vault(given: str | os.PathLike[str] | None) -> Path:
    return Path(given or os.environ.get("AMEM_VAULT") or default_vault()).expanduser().absolute()


def sample_vault() -> Path:
    return data_folder() / "sample"


def scratch_folder(vault: Path) -> Path:
    """For files that are still being written. It is emptied when the vault is next opened."""
    return vault / "scratch"


def vault_cache(vault: Path) -> Path:
    return vault / "cache"


def attachment_folder(vault: Path) -> Path:
    return vault / "attachments"


def is_vault(folder: Path) -> bool:
    return (folder / DATABASE_FILE).is_file()


def has_lost_its_file(folder: Path) -> bool:
    """True for a vault whose database a sync tool, a virus scanner or a mistake has taken."""
    traces = ("backups/*Z-*.duckdb", f"{DATABASE_FILE}.wal", "cache/keywords/meta.json")
    return not is_vault(folder) and any(any(folder.glob(pattern)) for pattern in traces)


def holds_other_files(folder: Path) -> bool:
    """True for a folder that is in use, but not as a vault."""
    try:
        # An engine that is starting makes its own files before the database.
        names = [path.name for path in folder.iterdir() if not path.name.startswith("engine.")]
    except OSError:
        return False
    return bool(names) and DATABASE_FILE not in names and not has_lost_its_file(folder)


def _home() -> Path | None:
    home = os.environ.get("AMEM_HOME")
    return Path(home).expanduser().absolute() if home else None
