"""BM25 over turns and notes: a cache that follows the history and can always be rebuilt."""

import json
import math
import shutil
import threading
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import tantivy

from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.indexes.keyword_lookup import STEMMED, WRITTEN, KeywordLookup
from amem_desktop.notes.note_rows import WORDS
from amem_desktop.notes.note_store import HAS_OWN_TEXT
from amem_desktop.text.finding.search_terms import (
    analyzer,
    in_pieces,
    in_whole_words,
    stemmed_terms,
)
from amem_desktop.vault import history
from amem_desktop.vault.storage.database import Database
from amem_desktop.vault.storage.failures import explained
from amem_desktop.vault.storage.session import Session

_RECIPE = 6  # raise it when the schema or the analysis changes
_WRITER_BYTES = 64_000_000
_MANY_TURNS = 5000  # worth a second thread, which writes a segment of its own
# An untouched draft needs no document.
_DOCUMENT_COUNT = (
    "SELECT (SELECT count(*) FROM live_turns) + "
    f"(SELECT count(*) FROM notes_and_facts WHERE {HAS_OWN_TEXT})"
)


class KeywordIndex:
    """A document's id is the key of its turn or note."""

    def __init__(self, folder: Path, database: Database) -> None:
        self._folder = folder
        self._database = database
        self._lock = threading.Lock()
        builder = tantivy.SchemaBuilder()
        builder.add_integer_field("id", indexed=True, fast=True)
        builder.add_text_field(STEMMED, tokenizer_name=STEMMED, index_option="freq")
        builder.add_text_field(WRITTEN, tokenizer_name=WRITTEN, index_option="basic")
        self._schema = builder.build()
        self._index: tantivy.Index | None = None
        self._lookup: KeywordLookup | None = None
        self._seq = 0

    def catch_up(self) -> tantivy.Searcher:
        """Index what has changed. Doing so twice is harmless, so a crash here loses nothing."""
        with self._lock, self._database.read() as session:
            try:
                return self._caught_up(session)
            except (ValueError, OSError) as error:  # tantivy raises the former for any failure
                raise explained(error, "indexed") from error

    def is_sound(self) -> bool:
        """Whether it can be read, and has as many documents as the vault calls for."""
        try:
            with self._lock, self._database.read() as session:
                searcher = self._caught_up(session)
                searcher.search(tantivy.Query.all_query(), 1)
                return bool(searcher.num_docs == session.value(_DOCUMENT_COUNT))
        except (ValueError, OSError):
            return False

    def rebuild(self) -> None:
        with self._lock:
            self._index = None
            self._mark_file.unlink(missing_ok=True)
        self.catch_up()

    def lookup(self, as_of: int | None = None) -> KeywordLookup:
        """`as_of` is the latest change, if the caller has just read it."""
        if as_of is None or as_of > self._seq or self._index is None:
            self.catch_up()
        with self._lock:
            assert self._lookup is not None
            return self._lookup

    def rarity(self) -> Callable[[str], float]:
        """A word's inverse document frequency. A word seen once may be a slip, so the very
        rarest count for no more than those seen a few times."""
        searcher = self._index.searcher() if self._index else self.catch_up()

        @cache
        def of_word(word: str) -> float:
            counts = [searcher.doc_freq(STEMMED, term) for term in stemmed_terms(word)]
            seen = min(counts, default=0)
            return math.log(2 + searcher.num_docs / (2 + seen)) * (1.0 if seen > 1 else 0.75)

        return of_word

    def _caught_up(self, session: Session) -> tantivy.Searcher:
        if self._index is None:
            self._index = self._open(session)
            self._lookup = KeywordLookup(self._index.searcher(), self._schema)
        if (head := history.head(session)) > self._seq:
            added = session.value(
                "SELECT count(*) FROM turn_versions WHERE valid_from > ?", self._seq
            )
            threads = 2 if added >= _MANY_TURNS else 1
            self._write(self._index, _changed_documents(session, self._seq), threads)
            self._mark_file.write_text(json.dumps(_mark(session, head)))
            self._seq, self._lookup = head, KeywordLookup(self._index.searcher(), self._schema)
        return self._index.searcher()

    @property
    def _mark_file(self) -> Path:
        return self._folder / "indexed-to.json"

    def _open(self, session: Session) -> tantivy.Index:
        try:
            mark = json.loads(self._mark_file.read_text())
            if mark != _mark(session, mark["seq"]):
                raise ValueError("the index is of another history")
            index, self._seq = tantivy.Index.open(str(self._folder)), mark["seq"]
            index.searcher()
        except (OSError, ValueError, KeyError, TypeError):
            shutil.rmtree(self._folder, ignore_errors=True)
            self._folder.mkdir(parents=True, exist_ok=True)
            index, self._seq = tantivy.Index(self._schema, str(self._folder)), 0
        index.register_tokenizer(STEMMED, analyzer(stems=True))
        index.register_tokenizer(WRITTEN, analyzer(stems=False))
        index.config_reader("manual")
        return index

    @staticmethod
    def _write(
        index: tantivy.Index, documents: Iterator[tuple[int, str | None, bool]], threads: int
    ) -> None:
        writer = None
        for key, text, may_exist in documents:
            writer = writer or index.writer(_WRITER_BYTES, num_threads=threads)
            if may_exist:
                writer.delete_documents_by_term("id", key)
            if text is not None:
                document = tantivy.Document()
                document.add_integer("id", key)
                document.add_text(STEMMED, in_pieces(text))
                document.add_text(WRITTEN, in_whole_words(text))
                writer.add_document(document)
        if writer:
            writer.commit()
            writer.wait_merging_threads()
            index.reload()


def _mark(session: Session, seq: int) -> dict[str, object]:
    """A change's time tells this history from another of the same length."""
    made_at = session.value("SELECT made_at FROM changes WHERE seq = ?", seq)
    return {"recipe": _RECIPE, "seq": seq, "made_at": made_at}


def _changed_documents(session: Session, since: int) -> Iterator[tuple[int, str | None, bool]]:
    """Each document's id, its text or None if it is gone, and whether it may be indexed."""
    changed = "(valid_from > $1 OR valid_to > $1)"
    yield from session.batches(
        f"SELECT {item_keys.sql_of_turn('id')}, "
        "if(live, text, NULL), $1 > 0 FROM turns JOIN ("
        f"SELECT id, bool_or(valid_to IS NULL) AS live FROM turn_versions WHERE {changed} "
        "GROUP BY id) USING (id)",
        since,
    )
    yield from session.batches(
        f"SELECT {item_keys.sql_of_note('id')}, "
        f"any_value({WORDS}) FILTER (valid_to IS NULL AND NOT archived), "
        f"$1 > 0 FROM note_versions WHERE {changed} AND {HAS_OWN_TEXT} GROUP BY id",
        since,
    )
