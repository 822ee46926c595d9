"""How a feature that keeps the user's text in records of its own describes them.

With this the vault can count, check, share and erase them, and scan them for secrets, without
knowing the feature.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from amem_desktop.vault.integrity import Rule
from amem_desktop.vault.storage.session import Session

Ids = Collection[int]


@dataclass(frozen=True, eq=False)
class RecordKind:
    noun: str
    table: str  # every record ever stored, by `id`; reports name their counts after it
    versions: str  # the table of their history
    live: str  # the view of the present ones
    imports: str  # the table of the imported ones: NOUN_id, source and shared

    text: str  # SQL for all that a record says
    opening: str  # SQL for the words to show it by
    identity: str  # the columns that identify it in a backup, where its id may differ
    label: str  # a column that may hold an erased name
    purposes: tuple[str, ...]  # of the model calls that quote these records and no notes
    rules: tuple[Rule, ...]

    # The ones that the user means by these names.
    find: Callable[[Session, list[str]], list[int]]
    # The live ones that agents may not read.
    hidden: Callable[[Session], set[int]]
    # These, and the earlier copies of them.
    with_copies: Callable[[Session, Ids], set[int]]
    # The ones that hold the text of these turns.
    made_from: Callable[[Session, Ids], set[int]]
    # Other records with a part that came from these, or that the test finds words in.
    derived: Callable[[Session, Ids, Callable[[str], bool] | None], set[int]]
    # Take those parts out of the derived records.
    clear_derived: Callable[[Session, Ids], None]
    # The marks, made with this salt, by which an import knows these records again.
    tombstones: Callable[[Session, Ids, str], Iterable[int]]

    @property
    def erased_ids(self) -> str:
        """The temporary table of those that an erasure takes."""
        return f"gone_{self.table}"
