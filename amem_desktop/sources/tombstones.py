"""Salted digests of erased text, by which a later import recognises it and leaves it out.

A "mark" is one digest. A "grave" is the number that groups the marks of a conversation that was
erased whole.
"""

import hashlib
import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import pyarrow as pa

from amem_desktop.sources.formats.coding_agents import codex
from amem_desktop.sources.records import LoggedTurn
from amem_desktop.vault.storage.session import Session

SHORTEST_UNIQUE_ID = 20  # shorter ones, such as 1, 2 and 3, are in every log
_SALT = "SELECT value FROM meta WHERE key = 'tombstone_salt'"


@dataclass(frozen=True)
class Marker:
    """Computes the salted digests."""

    salt: str

    def of_key(self, key: str) -> int:
        return self._mark("key", key)

    def of_text(self, text: str) -> int:
        return self._mark("text", text.strip())

    def of_turn(self, key: str, turn: LoggedTurn) -> int:
        """A turn with a time matches in any file, and one without only in its own conversation."""
        return self._mark("turn", turn.time or key, turn.speaker, turn.text)

    def of_id(self, key: str, turn: LoggedTurn) -> int:
        """The id from the turn's service, which survives edits and changes to the reader."""
        has_ids = not key.startswith(f"{codex.NAME}:")  # there a turn's id is made from its text
        name = (turn.id or "").partition("~")[0] if has_ids else turn.speaker
        return self._mark("id", key, name, turn.time or "")

    def of_sequence(self, texts: Sequence[str], at: int) -> int:
        """The texts of three consecutive turns, which survive a new time zone or speaker name."""
        start = max(at - 2, 0)
        return self._mark("sequence", str(at - start), *texts[start : start + 3])

    def of_entry(self, name: str) -> int:
        """The id of a log or of an entry in it, which its turns and its episodes share."""
        return self._mark("entry", name)

    def of_record(self, digest: str) -> int:
        return self._mark("record", digest)

    def blinded(self, key: str) -> str:
        """A replacement for a conversation key that contained an erased name."""
        prefix, colon, _ = key.partition(":")
        return f"{prefix if colon else ''}:erased-{self.of_key(key):x}"

    def _mark(self, *parts: str) -> int:
        text = "\0".join(parts).encode(errors="replace")
        digest = hashlib.blake2b(text, digest_size=8, key=self.salt.encode()).digest()
        return int.from_bytes(digest) >> 1


class Tombstones:
    def __init__(self, marker: Marker, rows: Iterable[tuple[int, int | None]]) -> None:
        self.marker = marker
        self.rows = list(dict.fromkeys(rows))  # a mark, and its conversation's grave if it has one
        self.graves_of: dict[int, set[int]] = defaultdict(set)
        for mark, grave in self.rows:
            self.graves_of[mark].update([grave] if grave else ())
        self.grave_sizes = Counter(grave for _, grave in self.rows)

    def __contains__(self, mark: int) -> bool:
        return mark in self.graves_of


def load(session: Session) -> Tombstones:
    marker = Marker(session.value(_SALT) or secrets.token_hex(16))
    return Tombstones(marker, session.rows("SELECT mark, grave FROM tombstones"))


def save(session: Session, tombstones: Tombstones) -> None:
    """Replace the vault's tombstones."""
    session.run("DELETE FROM tombstones")
    session.run("INSERT OR REPLACE INTO meta VALUES ('tombstone_salt', ?)", tombstones.marker.salt)
    columns = (pa.array([row[i] for row in tombstones.rows], pa.int64()) for i in range(2))
    table = pa.table(list(columns), names=["mark", "grave"])
    session.run_with(table, "INSERT INTO tombstones FROM incoming")


def lift(session: Session, marks: Collection[int]) -> None:
    if marks:
        session.name_ids("lifted", marks)
        session.run("DELETE FROM tombstones WHERE mark IN (FROM lifted)")


def blinded_keys(session: Session) -> set[str]:
    return set(session.column("SELECT key FROM conversations WHERE contains(key, ':erased-')"))
