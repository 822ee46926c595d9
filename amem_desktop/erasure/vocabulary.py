"""Finding the words that only the erased text has.

A search, a title or an instruction does not record what it came from. If it has such a word, it
would give the erased text away. A word that other text has too gives away nothing.
"""

from amem_desktop.erasure.choosing import Seeds
from amem_desktop.erasure.erased_words import ErasedWords, terms_among, terms_of
from amem_desktop.notes.note_rows import WORDS
from amem_desktop.notes.note_store import IS_SUMMARY
from amem_desktop.notes.undo.reversal import MERGES
from amem_desktop.vault.secrets.written_texts import joined
from amem_desktop.vault.storage.session import Session

_BY_HAND = "valid_from IN (SELECT seq FROM changes WHERE kind IN ('create', 'edit'))"
# The conversations that lose a turn, and those that keep one.
TOUCHED = "(SELECT conversation_id FROM turns WHERE id IN (FROM gone_turns))"
STAYING = "(SELECT conversation_id FROM turns WHERE id NOT IN (FROM gone_turns))"
# Of the notes that go, the segments that keep a turn. What the user wrote in those stays.
TRIMMED = f"""(
    SELECT id FROM (SELECT id, unnest(turn_ids) AS turn_id FROM note_versions
        WHERE valid_to IS NULL AND id IN (FROM gone_notes)
            AND NOT (archived AND id IN (SELECT part FROM {MERGES})))
    WHERE turn_id NOT IN (FROM gone_turns)
    INTERSECT SELECT id FROM note_versions GROUP BY id HAVING arg_min({IS_SUMMARY}, valid_from))"""
_ERASED = (
    "SELECT concat_ws(' ', speaker, text) FROM turns WHERE id IN (FROM gone_turns)",
    f"SELECT title FROM conversations WHERE id NOT IN {STAYING}",
    f"SELECT given_title FROM conversation_versions WHERE id NOT IN {STAYING}",
    f"SELECT concat_ws(' ', {WORDS}, item_key, item) "
    f"FROM note_versions WHERE id IN (FROM gone_notes EXCEPT {TRIMMED}) AND {_BY_HAND}",
)
_KEPT = (
    f"SELECT title FROM conversations WHERE id NOT IN {TOUCHED}",
    f"SELECT given_title FROM conversation_versions WHERE id NOT IN {TOUCHED}",
    "SELECT concat_ws(' ', speaker, given_title, content) FROM note_versions "
    f"WHERE {_BY_HAND} AND section = '' "
    "AND id NOT IN (FROM gone_notes) AND (id NOT IN (FROM holding) "
    "OR valid_from IN (SELECT seq FROM changes WHERE kind = 'create'))",
    "SELECT concat_ws(' ', speaker, text) FROM turns WHERE id NOT IN (FROM gone_turns)",
)


def erased_words(session: Session, seeds: Seeds) -> ErasedWords:
    """It reads the id tables gone_turns, gone_notes and holding, and each kind's `erased_ids`."""
    erased, kept, terms = list(_ERASED), list(_KEPT), set[str]()
    for kind in seeds.records:
        erased.append(f"SELECT {kind.text} FROM {kind.table} WHERE id IN (FROM {kind.erased_ids})")
        kept.append(f"SELECT {kind.text} FROM {kind.live} WHERE id NOT IN (FROM {kind.erased_ids})")
    for query in erased:
        for text in joined(session, query):
            terms |= terms_of(text.casefold().split())
    seen = set[str]()
    for text in (text for query in kept for text in joined(session, query)):
        if not terms:
            break
        new = set(text.casefold().split()) - seen
        terms -= terms_among(terms, new)
        seen = seen | new if len(seen) < 10**5 else seen  # the common ones are in it by then
    return ErasedWords(frozenset(terms), seeds.speakers, seeds.phrases)


def mentioning(session: Session, words: ErasedWords, query: str, *parameters: object) -> set[int]:
    """The query selects an id and a text. Returns the ids whose text has one of the words."""
    rows = session.batches(query, *parameters, size=256)
    return {number for number, text in rows if words.found_in(text)}
