"""Choose one of a server's installed models."""

import re
from dataclasses import dataclass

from amem_desktop.vault.settings import SUGGESTED_MODEL

_LAPTOP_MODEL_BYTES = 6_000_000_000
_PARAMETERS = re.compile(r"(?<![a-z\d.])(\d{1,4}(?:\.\d)?)b\b", re.IGNORECASE)
_BYTES_A_BILLION, _IN_A_CLOUD = 620_000_000, 100.0
_THINKING_NAME = re.compile(
    r"think|reason|\br1\b|qwq|gpt-oss|magistral|deepscaler|exaone-deep|qwen3(?!.*(?:instruct|coder))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class InstalledModel:
    name: str
    size: int = 0
    digest: str = ""
    capabilities: tuple[str, ...] = ()  # empty where the server does not list them
    family: str = ""
    is_forwarded: bool = False

    @property
    def remote(self) -> bool:
        """Whether the server hands its prompts to a cloud."""
        return self.is_forwarded or self.name.endswith((":cloud", "-cloud"))

    @property
    def billions(self) -> float:
        """Of parameters: by its name, or else by its size at the usual four or five bits each."""
        if named := _PARAMETERS.search(self.name):
            return float(named[1])
        return _IN_A_CLOUD if self.remote else self.size / _BYTES_A_BILLION

    @property
    def writes_text(self) -> bool:
        if self.capabilities:
            return "completion" in self.capabilities
        return "bert" not in self.family and "embed" not in self.name.casefold()

    @property
    def thinks(self) -> bool:
        if self.capabilities:
            return "thinking" in self.capabilities
        return bool(_THINKING_NAME.search(self.name))


def choose_model(installed: list[InstalledModel], name: str | None) -> InstalledModel | None:
    if name:
        spellings = (name.casefold(), f"{name}:latest".casefold())
        return next((model for model in installed if model.name.casefold() in spellings), None)
    local = [model for model in installed if model.writes_text and not model.remote]
    return max(local, key=_suitability, default=None)


def _suitability(model: InstalledModel) -> tuple[bool, bool, bool, int]:
    """The suggested model, or else the largest that a laptop runs at a useful speed. One that
    thinks comes later, since some cannot be told not to."""
    fits = model.size <= _LAPTOP_MODEL_BYTES
    is_suggested = fits and model.name.startswith(SUGGESTED_MODEL)
    return is_suggested, fits, not model.thinks, model.size if fits else -model.size
