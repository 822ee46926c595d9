"""What the app remembers between launches, whichever vault is open."""

import logging
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

import msgspec

from amem_desktop.errors import AmemError
from amem_desktop.system.files import replacing
from amem_desktop.system.folders import config_folder

_log = logging.getLogger(__name__)
_FILE = "preferences.json"
_RECENT_VAULTS = 6


class ThemeChoice(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


class Language(StrEnum):
    SYSTEM = "system"
    ENGLISH = "en"
    KOREAN = "ko"


@dataclass(frozen=True)
class Preferences:
    theme: ThemeChoice = ThemeChoice.SYSTEM
    language: Language = Language.SYSTEM
    window_size: tuple[int, int] = (1440, 900)
    maximized: bool = False
    recent_vaults: tuple[str, ...] = ()  # the latest first


def load() -> Preferences:
    """A missing or damaged file must not keep the window from opening."""
    try:
        return msgspec.json.decode((config_folder() / _FILE).read_bytes(), type=Preferences)
    except (OSError, UnicodeError, msgspec.DecodeError):
        return Preferences()


def update(**changes: Any) -> None:
    """Reads the file afresh, since a window in another process may have written it."""
    try:
        encoded = msgspec.json.encode(replace(load(), **changes))
        config_folder().mkdir(parents=True, exist_ok=True)
        with replacing(config_folder() / _FILE) as file:
            file.write(msgspec.json.format(encoded))
    except (OSError, UnicodeError, AmemError) as error:
        _log.warning("The preferences were not saved: %s", error)


def recent_vaults(besides: Path) -> list[Path]:
    return [path for path in map(Path, load().recent_vaults) if path != besides]


def remember_vault(vault: Path, *, first: bool = True) -> None:
    """The first is where “Back to my vault” leads."""
    others = recent_vaults(vault)[: _RECENT_VAULTS - 1]
    update(recent_vaults=tuple(map(str, [vault, *others] if first else [*others, vault])))


def forget_vault(vault: Path) -> None:
    update(recent_vaults=tuple(map(str, recent_vaults(vault))))
