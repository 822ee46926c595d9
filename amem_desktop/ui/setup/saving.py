"""Save the vault's settings, for the settings dialog and the model dialog."""

from dataclasses import replace
from typing import Any

from amem_desktop.service.api import EngineApi
from amem_desktop.ui.language import tr
from amem_desktop.vault.settings import ModelChoice

CONTINUOUS_TITLE = tr("Refine continuously")
CONTINUOUS_HINT = tr("Work through every draft while the window is open.")


def save_settings(engine: EngineApi, **changes: Any) -> None:
    """Turning continuous refinement on also resumes the queue, and turning it off empties it."""
    before = engine.vault.settings()
    after = replace(before, **changes)
    engine.vault.set_settings(after)
    if after.refine_continuously and not before.refine_continuously:
        engine.refinement.set_paused(False)
    elif before.refine_continuously and not after.refine_continuously:
        engine.refinement.clear()


def override_notice(choice: ModelChoice) -> str:
    set_by = {"AMEM_MODEL": choice.model, "OLLAMA_HOST": choice.host}
    overrides = [f"{name}={value}" for name, value in set_by.items() if value]
    if not overrides:
        return ""
    what = tr(" and ").join(
        w for w, v in ((tr("model"), choice.model), (tr("server"), choice.host)) if v
    )
    return tr(
        "This window was started with {}, which overrides the saved {}.",
        tr(" and ").join(overrides),
        what,
    )
