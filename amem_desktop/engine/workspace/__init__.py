"""The workspace that the model keeps."""

from amem_desktop.engine.workspace.api import Workspace

__all__ = ["Workspace"]
