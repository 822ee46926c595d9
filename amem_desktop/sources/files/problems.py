"""Why one file cannot be read. Each message is a clause, such as "it is empty"."""

from dataclasses import dataclass


class BadFileError(Exception):
    """One file cannot be read. The import goes on with the others."""


class NotALogError(BadFileError):
    """The file is not damaged, but holds something other than conversations."""


@dataclass(frozen=True)
class FileFailure:
    name: str
    error: BadFileError


def system_refusal(error: OSError) -> BadFileError:
    if isinstance(error, FileNotFoundError):
        return BadFileError("it does not exist")
    return BadFileError(f"it cannot be read ({error.strerror or error})")
