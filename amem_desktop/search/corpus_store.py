"""Reading the searchable columns of the whole vault."""

import numpy as np

from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.records import NOTE_FACTS
from amem_desktop.search.corpus import Corpus
from amem_desktop.search.names import Names
from amem_desktop.sources import source_store
from amem_desktop.text.language import is_in_other_script_sql
from amem_desktop.vault.storage.session import Session

_SILENCE_SECONDS = 3 * 3600
_AS_SAID = r"rtrim(regexp_replace(lower(content), '\s+', ' ', 'g'), '.! ')"
_READ = 400
_OF_SELF = r"\b(I|[Mm]y|[Ww]e)\b|(^| )(나|내|저|제|우리)[는가도의]? "
_OF_TIME = (
    r"(?i)\b(yesterday|today|tomorrow|tonight|ago|recently|last|next|since|week|weekend|months?|"
    r"years?|[a-z]+days?)\b|어제|오늘|내일|지난|다음|작년|요일"
)
HAS_OFFSET = "coalesce(regexp_matches(time, '[T ].*[Z+-]'), false) AS has_offset"
_ITEMS = f"""
    SELECT {item_keys.sql_of_turn("id")} AS key, conversation_id, NULL AS note_id,
        text_key, speaker, lower(coalesce(role, speaker)) AS role,
        epoch, length(text) AS length, contains(right(text, 120), '?') AS asks,
        regexp_matches(left(text, {_READ}), '{_OF_SELF}') AS tells_of_self,
        regexp_matches(left(text, {_READ}), '{_OF_TIME}') AS tells_when,
        regexp_matches(left(text, {_READ}), '[0-9]') AS has_number,
        {is_in_other_script_sql("left(text, 80)")} AS is_foreign, false AS in_workspace,
        false AS repeated, {HAS_OFFSET}
    FROM live_turns
    UNION ALL
    SELECT {item_keys.sql_of_note("id")}, 0, id,
        text_key, speaker, 'user', epoch, length(content), false, true, false, false,
        {is_in_other_script_sql("left(content, 80)")}, section != '',
        id < max(id) OVER (PARTITION BY section, item_key, hash({_AS_SAID})), {HAS_OFFSET}
    FROM live_notes WHERE len(turn_ids) = 0
"""


def load(session: Session) -> Corpus:
    table = session.table(
        "SELECT *, role = 'assistant' AS by_assistant "
        f"FROM ({_ITEMS}) ORDER BY conversation_id, note_id DESC, key"
    )
    keys, conversation, epoch = (
        table[name].to_numpy() for name in ("key", "conversation_id", "epoch")
    )
    begins = np.ones(len(keys), bool)
    begins[1:] = (np.diff(conversation) != 0) | (np.abs(np.diff(epoch)) > _SILENCE_SECONDS)
    begins |= item_keys.are_notes(keys)  # each stands alone
    speakers = table["speaker"].combine_chunks().dictionary_encode()
    labels = source_store.labels(session)
    named = [(0, "", 0), *session.rows("SELECT id, title, source FROM titled_conversations")]
    return Corpus(
        keys=keys,
        text_keys=table["text_key"].to_numpy(),
        conversation=conversation,
        titles=Names({number: title for number, title, _ in named}),
        sources=Names({number: labels.get(source, "") for number, _, source in named}),
        stretch=np.cumsum(begins) - 1,
        speaker=speakers.indices.to_numpy().astype(np.int64),
        speakers=Names(dict(enumerate(speakers.dictionary.to_pylist()))),
        by_assistant=table["by_assistant"].to_numpy(),
        epoch=epoch,
        has_offset=table["has_offset"].to_numpy(),
        length=table["length"].to_numpy(),
        asks=table["asks"].to_numpy(),
        tells_of_self=table["tells_of_self"].to_numpy(),
        tells_when=table["tells_when"].to_numpy(),
        has_number=table["has_number"].to_numpy(),
        foreign=table["is_foreign"].to_numpy(),
        in_workspace=table["in_workspace"].to_numpy(),
        repeated=table["repeated"].to_numpy(),
    )


def has_changed(session: Session, since: int) -> bool:
    """Whether a change after `since` added or removed a turn, renamed a conversation, or touched a
    note that has no turn."""
    changed = "(valid_from > $1 OR valid_to > $1)"
    return bool(
        session.value(
            f"SELECT EXISTS (FROM turn_versions WHERE {changed}) "
            f"OR EXISTS (FROM conversation_versions WHERE {changed}) "
            f"OR EXISTS (FROM note_versions WHERE {changed} AND len(turn_ids) = 0 "
            "AND section != $2)",
            since,
            NOTE_FACTS,
        )
    )
