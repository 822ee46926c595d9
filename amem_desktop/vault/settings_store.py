"""The vault's settings."""

import msgspec

from amem_desktop.vault.settings import Settings
from amem_desktop.vault.storage.session import Session


def load(session: Session) -> Settings:
    stored = session.value("SELECT value FROM meta WHERE key = 'settings'")
    return msgspec.json.decode(stored or "{}", type=Settings)


def save(session: Session, settings: Settings) -> None:
    encoded = msgspec.json.encode(settings).decode()
    session.run("INSERT OR REPLACE INTO meta VALUES ('settings', ?)", encoded)
