"""Which conversations the list shows, and in what order."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from amem_desktop.library.records import Conversation
from amem_desktop.text.times import epoch_seconds
from amem_desktop.ui.language import tr

ORDERS: dict[str, Callable[[Conversation], Any]] = {
    tr("Latest first"): lambda each: (
        each.last_time is None,
        -(epoch_seconds(each.last_time) or 0),
    ),
    tr("Oldest first"): lambda each: (each.first_time is None, epoch_seconds(each.first_time) or 0),
    tr("Longest first"): lambda each: -each.turns,
    tr("By title"): lambda each: each.title.casefold(),
    tr("Last imported first"): lambda each: -each.id,
}
KINDS: dict[str, Callable[[Conversation], object]] = {
    tr("All"): lambda _: True,
    tr("Pinned"): lambda each: each.pinned,
    tr("Shared with agents"): lambda each: each.shared_turns,
    tr("Hidden from agents"): lambda each: each.shared_turns < each.turns,
}


@dataclass(frozen=True)
class Shelf:
    order: str = next(iter(ORDERS))
    kind: str = next(iter(KINDS))
    source: str = ""
    words: str = ""  # each must be in its title, people, source or topics

    def arranged(self, conversations: Iterable[Conversation]) -> list[Conversation]:
        """The pinned ones come first."""
        words, is_of_kind, key = self.words.casefold().split(), KINDS[self.kind], ORDERS[self.order]

        def fits(each: Conversation) -> bool:
            about = " ".join((each.title, each.source, *each.people, *each.topics)) if words else ""
            has_words = all(word in about.casefold() for word in words)
            return has_words and self.source in ("", each.source) and bool(is_of_kind(each))

        return sorted(filter(fits, conversations), key=lambda each: (not each.pinned, key(each)))
