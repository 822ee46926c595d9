"""How much evidence a model is given. A small one loses its way in more."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Room:
    whole: int  # passages for a short question...
    brief: int  # ...and single lines after them
    listed: int  # lines for a list or a timeline
    outlined: int  # lines for a summary
    a_call: int  # lines that the model reads at a time
    turns_a_note: int = 8  # that are read for a summary


GLANCE = Room(3, 3, 9, 8, 8, 4)  # what is shown at once
SMALL = Room(3, 2, 14, 28, 8)
_MEDIUM, _LARGE = Room(5, 8, 36, 48, 12), Room(6, 14, 48, 80, 16)


def for_size(billions: float) -> Room:
    """`billions` of parameters, or 0 if that is not known."""
    return _LARGE if billions >= 7 else _MEDIUM if billions >= 3 else SMALL
