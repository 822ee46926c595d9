"""Naming, checking and making the folders of vaults."""

import re
from pathlib import Path

from amem_desktop.errors import InvalidRequestError, VaultError
from amem_desktop.system.folders import default_vault, has_lost_its_file, is_vault, sample_vault
from amem_desktop.text.strings import clean_text
from amem_desktop.ui.language import tr
from amem_desktop.ui.setup import preferences

_UNPORTABLE = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_LONGEST_NAME = 60


def display_name(vault: Path) -> str:
    special = {default_vault(): tr("My vault"), sample_vault(): tr("Model-written sample")}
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
        raise VaultError(
            tr("{} cannot be read ({}).", display_path(folder), error.strerror)
        ) from error
    if is_there:
        raise VaultError(
            tr(
                "{} is not a vault, and was left as it is. To start one, choose “New vault”; "
                "to read conversations from it, choose “Import”.",
                display_path(folder),
            )
        )
    raise VaultError(
        tr("{} is not there; it was moved, or its disk is away.", display_path(folder))
    )


def own_vault() -> Path:
    """Where to go back to from the sample."""
    return next(filter(is_vault, preferences.recent_vaults(sample_vault())), default_vault())


def create(parent: Path, name: str) -> Path:
    name = clean_text(name).strip()
    if not name:
        raise InvalidRequestError(tr("Give the vault a name."))
    if _UNPORTABLE.search(name) or name.strip(".") != name or len(name) > _LONGEST_NAME:
        raise InvalidRequestError(
            tr(
                'A name has at most {} characters, no dot at either end, and none of < > : " '
                "/ \\ | ? *",
                _LONGEST_NAME,
            )
        )
    folder = parent / name
    try:
        if folder == sample_vault() or (folder.exists() and any(folder.iterdir())):
            raise InvalidRequestError(
                tr("“{}” is taken in that folder; choose another name.", name)
            )
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise VaultError(
            tr("{} cannot be made ({}).", display_path(folder), error.strerror)
        ) from error
    return folder
