"""Following chosen text through the history, to everything that was made from it."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from amem_desktop.erasure import vocabulary
from amem_desktop.erasure.choosing import Seeds
from amem_desktop.erasure.erased_words import ErasedWords, holds, phrase_pattern
from amem_desktop.erasure.records import ERASED
from amem_desktop.erasure.vocabulary import mentioning
from amem_desktop.notes.facts.fact_store import SOURCE_TURN
from amem_desktop.notes.note_rows import WORDS
from amem_desktop.notes.records import INSTRUCTIONS, NOTE_FACTS
from amem_desktop.notes.undo.reversal import CITED, MERGES
from amem_desktop.text.words import stems
from amem_desktop.vault.record_kinds import RecordKind
from amem_desktop.vault.storage.session import Session
from amem_desktop.workspace.records import ASK_CONVERSATION

# The prompt that describes a note shows no other note's text.
_MAY_QUOTE_NOTES = """purpose != 'construct' OR note_id IN (FROM touched_notes)
    OR note_id NOT IN (SELECT note_id FROM changes WHERE kind = 'refine' AND note_id > 0)"""
_FOUND_BY_A_SEARCH = 0.5  # the least score from the judge


@dataclass(frozen=True)
class Plan:
    seeds: Seeds
    words: ErasedWords
    notes: set[int]  # go whole
    cut: dict[int, int]  # note id: the change that added erased text; undone from there on
    influenced: dict[int, int]  # note id: the change from which its description is dropped
    mentioning: set[int]  # lose a chosen phrase, or an instruction
    records: dict[RecordKind, set[int]]  # go whole
    derived: dict[RecordKind, set[int]]  # lose the parts that came from those
    queries: set[int]
    strategies: set[int]
    calls: set[int]  # are emptied
    steps: set[int]  # of the workspace; are emptied
    since: float  # when the first of its turns and notes entered the vault

    @property
    def turns(self) -> frozenset[int]:
        return self.seeds.turns

    @property
    def rewritten(self) -> set[int]:
        return {*self.cut, *self.influenced, *self.mentioning}

    @property
    def takes_records(self) -> bool:
        found = self.turns, self.notes, self.rewritten, self.queries, self.strategies, self.calls
        return any((*found, self.steps, *self.records.values(), *self.derived.values()))

    def name_ids(self, session: Session) -> None:
        session.name_ids("gone_turns", self.turns)
        session.name_ids("gone_notes", self.notes)
        _name_records(session, self.records)
        session.name_ids("cut_notes", self.cut)


def plan_from(session: Session, seeds: Seeds, words: ErasedWords | None = None) -> Plan:
    """For a backup, pass the vault's `words`: they depend on what stays in the vault."""
    session.name_ids("gone_turns", seeds.turns)
    _name_records(session, seeds.records)
    born = dict(session.rows("SELECT id, min(valid_from) FROM note_versions GROUP BY id"))
    holding = _holding(session) | {note_id: born[note_id] for note_id in seeds.notes}
    for seq, heir, part in session.rows(f"FROM {MERGES} ORDER BY seq"):
        if holding.get(part, seq + 1) <= seq:
            holding[heir] = min(holding.get(heir, seq), seq)
    session.name_ids("holding", holding)
    session.name_ids("gone_notes", (i for i, seq in holding.items() if seq == born[i]))
    since = _first_of(
        session,
        "SELECT import_seq FROM turns WHERE id IN (FROM gone_turns) UNION "
        "SELECT valid_from FROM note_versions WHERE id IN (FROM gone_notes)",
    )
    words = words or vocabulary.erased_words(session, seeds)
    for note_id, seq in _entries_with(session, words, since).items():
        holding[note_id] = min(holding.get(note_id, seq), seq)
    session.name_ids("holding", holding)
    queries = _asked_about(session, words)
    session.name_ids("gone_queries", queries)
    examples = session.column(
        "SELECT unnest([example_id, saved_as]) FROM exchanges WHERE query_id IN (FROM gone_queries)"
    )
    holding |= {note_id: born[note_id] for note_id in examples if note_id in born}
    gone = {note_id for note_id, seq in holding.items() if seq == born[note_id]}
    session.name_ids("gone_notes", gone)
    prompted, hinted = _hinted(session, seeds.speakers)
    influenced = _influenced(session, holding, hinted)
    session.name_ids("touched_notes", {*holding, *influenced, *prompted})
    records = {
        kind: ids | _removed_with(session, kind, words) for kind, ids in seeds.records.items()
    }
    _name_records(session, records)
    has_phrase = words.named.found_in if words.phrases else None
    return Plan(
        seeds,
        words,
        gone,
        {note_id: seq for note_id, seq in holding.items() if note_id not in gone},
        {note_id: seq for note_id, seq in influenced.items() if note_id not in gone},
        _notes_with(session, words),
        records,
        {kind: kind.derived(session, ids, has_phrase) for kind, ids in records.items()},
        queries,
        mentioning(session, words, "SELECT id, text FROM strategies WHERE score IS NOT NULL"),
        _calls(session, records, words, since),
        _steps(session, words, since),
        since,
    )


def _name_records(session: Session, records: Mapping[RecordKind, set[int]]) -> None:
    for kind, ids in records.items():
        session.name_ids(kind.erased_ids, ids)


def _removed_with(session: Session, kind: RecordKind, words: ErasedWords) -> set[int]:
    """The records that have the words and are kept only for Undo."""
    removed = f"FROM {kind.table} WHERE id NOT IN (SELECT id FROM {kind.live})"
    return mentioning(session, words, f"SELECT id, {kind.text} {removed}")


def _first_of(session: Session, seqs: str) -> float:
    first = session.value(f"SELECT min(made_at) FROM changes WHERE seq IN ({seqs})")
    return math.inf if first is None else float(first)


def _entries_with(session: Session, words: ErasedWords, since: float) -> dict[int, int]:
    """The workspace entries that use an erased word without citing its turn, each with the change
    that added the word."""
    rows = session.rows(
        "SELECT id, seq, content FROM note_versions JOIN changes ON seq = valid_from "
        "WHERE kind = 'workspace' AND made_at >= ? ORDER BY seq DESC",
        since,
    )
    terms = ErasedWords(words.terms)
    return {note_id: seq for note_id, seq, content in rows if terms.found_in(content)}


def _notes_with(session: Session, words: ErasedWords) -> set[int]:
    kept = "FROM note_versions WHERE id NOT IN (FROM gone_notes)"
    found = mentioning(session, words, f"SELECT id, content {kept} AND section = ?", INSTRUCTIONS)
    for phrase in words.phrases:
        fields = f"{WORDS}, section, citations"
        found.update(
            session.column(f"SELECT id {kept} AND {holds(fields)}", phrase_pattern(phrase))
        )
    return found


def _calls(
    session: Session, kinds: Collection[RecordKind], words: ErasedWords, since: float
) -> set[int]:
    """No record says what a prompt showed, so all go that could have shown the erased text."""
    later = "SELECT id FROM model_calls WHERE prompt != ? AND made_at >= ?"
    has_purpose = "list_contains(?::VARCHAR[], purpose)"
    purposes = [purpose for kind in kinds for purpose in kind.purposes]
    certain = session.column(
        f"{later} AND NOT {has_purpose} AND ({_MAY_QUOTE_NOTES})", ERASED, since, purposes
    )
    for kind in kinds:
        seqs = f"SELECT valid_from FROM {kind.versions} WHERE id IN (FROM {kind.erased_ids})"
        values = ERASED, _first_of(session, seqs), list(kind.purposes)
        certain += session.column(f"{later} AND {has_purpose}", *values)
    session.name_ids("emptied", certain)
    others = "FROM model_calls WHERE id NOT IN (FROM emptied) AND prompt != ?"
    query = f"SELECT id, concat_ws(' ', prompt, reply, error) {others}"
    return {*certain, *mentioning(session, words, query, ERASED)}


def _steps(session: Session, words: ErasedWords, since: float) -> set[int]:
    rows = session.rows(
        "SELECT id, made_at, text || ' ' || feedback FROM workspace_steps WHERE text != ?", ERASED
    )
    return {step for step, made_at, text in rows if made_at >= since or words.found_in(text)}


def _holding(session: Session) -> dict[int, int]:
    """The notes that have held or quoted the turns, each with the first change that made it so."""
    return dict(
        session.rows(
            f"SELECT id, min(valid_from) FROM (SELECT id, valid_from, unnest(turn_ids || {CITED}) "
            "AS turn_id FROM note_versions) WHERE turn_id IN (FROM gone_turns) GROUP BY id"
        )
    )


def _asked_about(session: Session, words: ErasedWords) -> set[int]:
    """The searches that found the erased text or have its words, and the questions that it helped
    to answer. Threads go whole, since a follow-up's prompt has the previous answer."""
    worded = mentioning(
        session,
        words,
        "SELECT id, concat_ws(' ', text, question, answer, scope ->> 'name') FROM queries "
        "LEFT JOIN exchanges ON id = query_id",
    )
    if words.phrases:
        shown = (
            "SELECT query_id, unnest([passage, gist]) FROM evidence "
            "UNION SELECT query_id, prompt FROM exchanges"
        )
        worded |= mentioning(session, ErasedWords(phrases=words.phrases), shown)
    session.name_ids("worded", worded)
    return set(
        session.column(
            f"""
            WITH items (item_kind, item_id) AS (
                SELECT 'turn', id FROM gone_turns UNION
                SELECT if(len(turn_ids) = 0, 'note', 'turn'), coalesce(turn_ids[1], id)
                FROM note_versions WHERE id IN (FROM holding) UNION
                SELECT 'turn', {SOURCE_TURN} FROM note_versions  -- a gist may be that fact
                WHERE id IN (FROM holding) AND section = '{NOTE_FACTS}'
            ), stated AS (
                SELECT text FROM turns WHERE id IN (FROM gone_turns)
                    AND conversation_id IN (SELECT id FROM conversations WHERE title = ?)
            ), found AS (
                FROM worded
                UNION SELECT query_id FROM evidence NATURAL JOIN items
                UNION SELECT query_id FROM corrections NATURAL JOIN items WHERE relevant
                UNION SELECT query_id FROM cells NATURAL JOIN items
                    WHERE place = 1 OR score >= {_FOUND_BY_A_SEARCH}
                UNION SELECT query_id FROM exchanges
                    WHERE EXISTS (FROM stated WHERE contains(question, text))
            )
            FROM found UNION SELECT query_id FROM exchanges
            WHERE thread IN (SELECT thread FROM exchanges WHERE query_id IN (FROM found))""",
            ASK_CONVERSATION,
        )
    )


def _hinted(session: Session, speakers: tuple[str, ...]) -> tuple[set[int], dict[int, int]]:
    """The prompt that describes a turn has the listener's name and the previous turn's keywords.
    Returns the notes whose prompt may have had erased ones, and for those whose description uses
    one, the change that wrote it."""
    hints = """(WITH said AS (
            SELECT id, conversation_id, lag(id) OVER (PARTITION BY conversation_id ORDER BY id)
                AS previous FROM turns
        )
        SELECT id AS turn_id, words
        FROM said LEFT JOIN (
            SELECT previous, flatten(list(keywords)) AS words
            FROM (SELECT unnest(turn_ids) AS previous, keywords FROM note_versions)
            WHERE previous IN (FROM gone_turns) GROUP BY previous) USING (previous)
        WHERE conversation_id IN (
            SELECT conversation_id FROM turns WHERE id IN (FROM gone_turns)))"""
    prompted, hinted = set(), dict[int, int]()
    for note_id, seq, content, description, words in session.rows(
        "SELECT id, seq, content, concat_ws(' ', context, array_to_string(keywords || tags, ' ')), "
        "words FROM note_versions JOIN changes ON seq = valid_from AND kind = 'refine' "
        f"JOIN {hints} ON turn_id = turn_ids[1] WHERE id NOT IN (FROM gone_notes) ORDER BY seq"
    ):
        if hint := stems(" ".join([*(words or ()), *speakers])):
            prompted.add(note_id)
        if (hint - stems(content)) & stems(description):
            hinted.setdefault(note_id, seq)
    return prompted, hinted


def _influenced(
    session: Session, holding: dict[int, int], hinted: dict[int, int]
) -> dict[int, int]:
    """The notes whose description may draw on erased text, each with the first such change.
    Evolutions and merges pass descriptions on, so the chain may be long."""
    influenced = dict(hinted)
    for seq, target, source in session.rows(
        "SELECT seq, note_id, cause_note_id FROM changes WHERE kind = 'evolve' "
        f"UNION ALL FROM {MERGES} ORDER BY 1"
    ):
        if min(holding.get(source, seq + 1), influenced.get(source, seq + 1)) <= seq:
            influenced[target] = min(influenced.get(target, seq), seq)
    return {i: seq for i, seq in influenced.items() if seq < holding.get(i, seq + 1)}
