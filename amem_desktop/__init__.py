"""A-MEM Desktop. The `amem` command is the public interface; these modules are internal."""

__version__ = "0.1.0"
