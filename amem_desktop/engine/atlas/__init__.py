"""The graph and the maps. numpy aside, their libraries are imported only when work is due."""

from amem_desktop.engine.atlas.api import Atlas

__all__ = ["Atlas"]
