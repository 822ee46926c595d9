"""Save the vault's settings, for the settings dialog and the model dialog."""

from dataclasses import replace
from typing import Any

from amem_desktop.service.api import EngineApi
from amem_desktop.vault.settings import ModelChoice

CONTINUOUS_TITLE = "Refine continuously"
CONTINUOUS_HINT = "Work through every draft while the window is open."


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
    what = " and ".join(w for w, v in (("model", choice.model), ("server", choice.host)) if v)
    return (
        f"This window was started with {' and '.join(overrides)}, which overrides the saved {what}."
    )
