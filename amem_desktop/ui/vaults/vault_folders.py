"""Naming, checking and making the folders of vaults."""

import re
from pathlib import Path

from amem_desktop.errors import InvalidRequestError, VaultError
from amem_desktop.system.folders import default_vault, has_lost_its_file, is_vault, sample_vault
from amem_desktop.text.strings import clean_text
from amem_desktop.ui.setup import preferences

_UNPORTABLE = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_LONGEST_NAME = 60


def display_name(vault: Path) -> str:
    special = {default_vault(): "My vault", sample_vault(): "Model-written sample"}
    return special.get(vault) or clean_text(vault.name or str(vault))


def display_path(folder: Path) -> str:
    is_in_home = folder.is_relative_to(Path.home())
    return clean_text(str("~" / folder.relative_to(Path.home()) if is_in_home else folder))


def existing(folder: Path) -> Path:
    """The folder, if it is a vault. Only the default one is ever made by opening it."""
    try:
        if folder == default_vault() or is_vault(folder) or has_lost_its_file(folder):
            return folder
        is_there = folder.exists()
    except OSError as error:
        raise VaultError(f"{display_path(folder)} cannot be read ({error.strerror}).") from error
    if is_there:
        raise VaultError(
            f"{display_path(folder)} is not a vault, and was left as it is. To start one, choose "
            "“New vault”; to read conversations from it, choose “Import”."
        )
    raise VaultError(f"{display_path(folder)} is not there; it was moved, or its disk is away.")


def own_vault() -> Path:
    """Where to go back to from the sample."""
    return next(filter(is_vault, preferences.recent_vaults(sample_vault())), default_vault())


def create(parent: Path, name: str) -> Path:
    name = clean_text(name).strip()
    if not name:
        raise InvalidRequestError("Give the vault a name.")
    if _UNPORTABLE.search(name) or name.strip(".") != name or len(name) > _LONGEST_NAME:
        raise InvalidRequestError(
            f"A name has at most {_LONGEST_NAME} characters, no dot at either end, "
            'and none of < > : " / \\ | ? *'
        )
    folder = parent / name
    try:
        if folder == sample_vault() or (folder.exists() and any(folder.iterdir())):
            raise InvalidRequestError(f"“{name}” is taken in that folder; choose another name.")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise VaultError(f"{display_path(folder)} cannot be made ({error.strerror}).") from error
    return folder
