"""The sample's own vault: unpacking it, and resetting it without losing what the user added."""

import lzma
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from amem_desktop.errors import VaultError
from amem_desktop.service.api import EngineApi
from amem_desktop.service.client import connect, stop_engine
from amem_desktop.system.files import unused_path
from amem_desktop.system.folders import (
    DATABASE_FILE,
    data_folder,
    holds_other_files,
    is_vault,
    sample_vault,
)
from amem_desktop.system.resources import resource_path
from amem_desktop.ui.language import tr
from amem_desktop.vault.changes import ChangeKind

ARCHIVE = resource_path("sample") / "vault.duckdb.xz"
BRINGS_TEXT = (ChangeKind.IMPORT, ChangeKind.CREATE, ChangeKind.EPISODES)
_SHIPPED_FILE = "sample.seq"  # the last change that came with the sample
_KEPT_NAME = tr("Sample with my notes")
_CHANGES_A_PAGE = 200


def unpack() -> Path:
    """The sample's vault, which is unpacked unless it is there already."""
    if not is_vault(sample_vault()):
        reset()
    return sample_vault()


def reset() -> Path | None:
    """Put a fresh sample in place. One that holds the user's own text becomes a vault of its
    own instead of being deleted, and is returned."""
    vault, kept = sample_vault(), None
    with _fresh_copy() as fresh:
        if is_vault(vault):
            kept = unused_path(data_folder() / _KEPT_NAME) if _may_hold_own_text(vault) else None
            stop_engine(vault)
        elif holds_other_files(vault) and not (vault / _SHIPPED_FILE).exists():
            raise VaultError(tr("The sample belongs in {}, which holds other files.", vault))
        if vault.exists():
            vault.rename(kept or fresh.with_name("old"))
        fresh.rename(vault)
        with closing(connect(vault)) as engine:
            shipped = max((each.change.seq for each in engine.history.activity(1, None)), default=0)
        (vault / _SHIPPED_FILE).write_text(str(shipped), encoding="ascii")
    return kept


def own_additions(engine: EngineApi) -> list[str]:
    """The summary of each import and typed note that the user put into the sample."""
    try:
        shipped = int((sample_vault() / _SHIPPED_FILE).read_text(encoding="ascii"))
    except (OSError, ValueError):
        shipped = 0  # in doubt, all of it is the user's
    summaries: list[str] = []
    before = None
    while page := engine.history.activity(_CHANGES_A_PAGE, before):
        later = [entry.change.cause for entry in page if entry.change.seq > shipped]
        summaries += [cause.summary for cause in later if cause.kind in BRINGS_TEXT]
        if len(later) < len(page):
            break
        before = page[-1].change.seq
    return summaries


def _may_hold_own_text(vault: Path) -> bool:
    try:
        with closing(connect(vault)) as engine:
            return bool(own_additions(engine))
    except VaultError:
        return True


@contextmanager
def _fresh_copy() -> Iterator[Path]:
    """Beside the sample's vault, so that one rename puts it there whole."""
    if not ARCHIVE.is_file():
        raise VaultError(tr("The sample is missing from this installation."))
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".sample-", dir=data_folder()) as scratch:
            fresh = Path(scratch, "fresh")
            fresh.mkdir(mode=0o700)
            with lzma.open(ARCHIVE) as packed, (fresh / DATABASE_FILE).open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
            yield fresh
    except (lzma.LZMAError, EOFError) as error:
        raise VaultError(tr("The sample in this installation is damaged.")) from error
    except OSError as error:
        raise VaultError(tr("The sample could not be unpacked ({}).", error.strerror)) from error
