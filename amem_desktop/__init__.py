"""A-MEM Desktop.

The names below and the `amem` command are the public interface. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from amem_desktop.episodes.front_ends.python_api import Experience, Played, Strategy
    from amem_desktop.episodes.records import Environment, Situation
    from amem_desktop.errors import AmemError
    from amem_desktop.integrations.langgraph_store import AmemStore as AmemStore
    from amem_desktop.integrations.python_api import Memory
    from amem_desktop.integrations.records import (
        Answer,
        Citation,
        Claim,
        Conversation,
        Hit,
        Imported,
        Note,
        Turn,
        Version,
    )

__version__ = "0.1.0"
# Without AmemStore, which needs an optional extra.
__all__ = [
    "AmemError",
    "Answer",
    "Citation",
    "Claim",
    "Conversation",
    "Environment",
    "Experience",
    "Hit",
    "Imported",
    "Memory",
    "Note",
    "Played",
    "Situation",
    "Strategy",
    "Turn",
    "Version",
]
_HOMES = dict.fromkeys(__all__, "integrations.records") | {
    "AmemError": "errors",
    "AmemStore": "integrations.langgraph_store",
    "Environment": "episodes.records",
    "Experience": "episodes.front_ends.python_api",
    "Memory": "integrations.python_api",
    "Played": "episodes.front_ends.python_api",
    "Situation": "episodes.records",
    "Strategy": "episodes.front_ends.python_api",
}


def __getattr__(name: str) -> Any:
    """Each is imported on first use, since every command passes through here."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name == "AmemStore":
        extras = import_module(f"{__name__}.system.extras")
        extras.require_extra("langgraph", "The LangGraph store", "langgraph")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
