"""Titles, file names and other short labels that stay, but lose the erased words."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from amem_desktop.erasure.erased_words import ErasedWords
from amem_desktop.erasure.planning import Plan
from amem_desktop.erasure.records import ERASED
from amem_desktop.erasure.vocabulary import STAYING, TOUCHED
from amem_desktop.notes.records import PAGES
from amem_desktop.sources.tombstones import Marker
from amem_desktop.text.record_texts import map_texts
from amem_desktop.vault import settings_store
from amem_desktop.vault.changes import AGENT_PREFIX
from amem_desktop.vault.storage.session import Session

# A file that holds one conversation is often named after it.
_NAMED_AFTER_TOUCHED = (
    f"(SELECT source FROM conversations GROUP BY 1 HAVING bool_and(id IN {TOUCHED}))"
)
# What comes before this in a change's summary is the app's own wording.
_USERS_PART = re.compile(r"(?:(?<= from )|(?<= by )|(?<=“)|(?<=Stored )|(?<=Deleted )).*", re.S)


@dataclass(frozen=True)
class _Column:
    table: str
    name: str
    clear: Callable[[str], str]
    rows: str = "true"


def count(session: Session, plan: Plan) -> int:
    """How many of the labels that the user sees as names would change."""
    wish = settings_store.load(session).what_to_remember
    changed = sum(len(_changes(session, column)) for column in _names(session, plan))
    return changed + plan.words.found_in(wish)


def has_any(session: Session, plan: Plan) -> bool:
    return bool(count(session, plan)) or any(_changes(session, each) for each in _records(plan))


def clear(session: Session, plan: Plan, marker: Marker) -> None:
    """Call it before the turns are removed."""
    words = plan.words
    for column in (
        *_names(session, plan),
        *_records(plan),
        _keys(words, marker, f"key IN (SELECT key FROM conversations WHERE id IN {TOUCHED})"),
        _keys(words.named, marker, "true"),
    ):
        for old, new in _changes(session, column):
            where = f"{column.name} = ? AND ({column.rows})"
            session.run(f"UPDATE {column.table} SET {column.name} = ? WHERE {where}", new, old)
    stored = settings_store.load(session)
    if words.found_in(wish := stored.what_to_remember):
        settings_store.save(session, replace(stored, what_to_remember=words.removed_from(wish)))


def _keys(words: ErasedWords, marker: Marker, rows: str) -> _Column:
    """A key is replaced by its digest, so that the next import still finds the conversation."""

    def blinded(key: str) -> str:
        return marker.blinded(key) if words.found_in(key.partition(":")[2]) else key

    return _Column("conversations", "key", blinded, f"NOT contains(key, ':erased-') AND {rows}")


def _names(session: Session, plan: Plan) -> Iterator[_Column]:
    """The labels that the user sees. One that is unrelated to the erased text loses only the chosen
    speakers and phrases."""
    words = plan.words

    def of_title(title: str) -> str:  # a title that quotes the first turn is erased whole
        start = title.removesuffix("…")
        is_quote = len(start.split()) > 3 and any(text.startswith(start) for text in openings)
        return ERASED if is_quote else words.removed_from(title)

    openings = session.column(
        r"SELECT trim(regexp_replace(left(arg_min(text, id), 400), '\s+', ' ', 'g')) FROM turns "
        f"WHERE conversation_id IN {STAYING} GROUP BY conversation_id "
        "HAVING min(id) IN (FROM gone_turns)"
    )
    all_words, named = words.removed_from, words.named.removed_from
    for table, name in (("conversations", "title"), ("conversation_versions", "given_title")):
        yield _Column(table, name, of_title, f"id IN {STAYING} AND id IN {TOUCHED}")
        yield _Column(table, name, named, f"id NOT IN {TOUCHED}")
    staying_sources = f"SELECT source FROM conversations WHERE id IN {STAYING}" + "".join(
        f" UNION SELECT source FROM {k.imports} WHERE {k.noun}_id NOT IN (FROM {k.erased_ids})"
        for k in plan.records
    )
    for name in ("names", "folder"):
        stays, is_its = f"id IN ({staying_sources})", f"id IN {_NAMED_AFTER_TOUCHED}"
        yield _Column("sources", name, all_words, f"{stays} AND {is_its}")
        yield _Column("sources", name, named, f"{stays} AND NOT {is_its}")
    yield _Column("topics", "given_name", all_words)
    for name in ("given_title", "keywords", "content"):
        yield _Column("note_versions", name, all_words, f"section = '{PAGES}'")


def _records(plan: Plan) -> Iterator[_Column]:
    words = plan.words

    def of_summary(summary: str) -> str:
        return _USERS_PART.sub(lambda part: words.removed_from(part[0]), summary)

    def of_actor(actor: str) -> str:
        return AGENT_PREFIX + words.named.removed_from(actor.removeprefix(AGENT_PREFIX))

    yield _Column("changes", "summary", of_summary)
    yield _Column("changes", "actor", of_actor, f"starts_with(actor, '{AGENT_PREFIX}')")
    for kind in plan.records:
        yield _Column(kind.table, kind.label, words.named.removed_from)
    yield _Column("link_versions", "reason", words.named.removed_from)
    yield _Column("jobs", "failure", words.removed_from)
    for name in ("old_name", "new_name"):
        yield _Column("topic_renames", name, words.removed_from)


def _changes(session: Session, column: _Column) -> list[tuple[Any, Any]]:
    values = session.column(
        f"SELECT DISTINCT {column.name} FROM {column.table} WHERE {column.rows}"
    )
    return [(old, new) for old in values if (new := map_texts(column.clear, old)) != old]
