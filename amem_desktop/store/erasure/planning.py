"""Following chosen text through the history, to everything that was made from it."""

from dataclasses import dataclass

from amem_desktop.domain.words import stems
from amem_desktop.domain.workspace import ASK_CONVERSATION
from amem_desktop.store.erasure.choosing import MERGES, Seeds
from amem_desktop.store.reversal import CITED
from amem_desktop.store.session import Session

# A note's own description, and an agent's moves, are asked for without any other note's text.
MAY_QUOTE = """made_at >= $1 AND prompt != $2 AND purpose NOT IN ('act', 'advise') AND (
    purpose != 'construct' OR note_id IN (FROM touched_notes)
    OR note_id NOT IN (SELECT note_id FROM changes WHERE kind = 'refine' AND note_id > 0))"""


@dataclass(frozen=True)
class Plan:
    seeds: Seeds
    notes: set[int]  # go whole
    cut: dict[int, int]  # lose every version from this change on: it brought the text in
    coloured: dict[int, int]  # lose the description that they have had from this change on
    prompted: set[int]  # were described with a hint of it
    queries: list[int]
    since: float  # when the first of it entered the vault

    @property
    def turns(self) -> frozenset[int]:
        return self.seeds.turns

    def name_ids(self, session: Session) -> None:
        session.name_ids("gone_turns", self.turns)
        session.name_ids("gone_notes", self.notes)
        session.name_ids("cut_notes", self.cut)
        session.name_ids("touched_notes", {*self.notes, *self.cut, *self.coloured, *self.prompted})


def plan_from(session: Session, seeds: Seeds) -> Plan:
    session.name_ids("gone_turns", seeds.turns)
    born = dict(session.rows("SELECT id, min(valid_from) FROM note_versions GROUP BY id"))
    holding = _holding(session) | {note_id: born[note_id] for note_id in seeds.notes}
    for seq, heir, part in session.rows(f"FROM {MERGES} ORDER BY seq"):
        if holding.get(part, seq + 1) <= seq:
            holding[heir] = min(holding.get(heir, seq), seq)
    session.name_ids("holding", holding)
    queries = _answered_from(session)
    session.name_ids("gone_queries", queries)
    examples = session.column(
        "SELECT example_id FROM exchanges WHERE query_id IN (FROM gone_queries)"
    )
    holding |= {note_id: born[note_id] for note_id in examples if note_id in born}
    gone = {note_id for note_id, seq in holding.items() if seq == born[note_id]}
    session.name_ids("gone_notes", gone)
    prompted, hinted = _hinted(session, seeds.speakers)
    coloured = _coloured(session, holding, hinted)
    since = session.value(
        "SELECT min(made_at) FROM changes WHERE seq IN ("
        "SELECT import_seq FROM turns WHERE id IN (FROM gone_turns) UNION "
        "SELECT valid_from FROM note_versions WHERE id IN (FROM gone_notes))"
    )
    return Plan(
        seeds,
        gone,
        {note_id: seq for note_id, seq in holding.items() if note_id not in gone},
        {note_id: seq for note_id, seq in coloured.items() if note_id not in gone},
        prompted,
        queries,
        since or 0.0,
    )


def _holding(session: Session) -> dict[int, int]:
    """The notes that have held or quoted the turns, each with the first change that made it so."""
    return dict(
        session.rows(
            f"SELECT id, min(valid_from) FROM (SELECT id, valid_from, unnest(turn_ids || {CITED}) "
            "AS turn_id FROM note_versions) WHERE turn_id IN (FROM gone_turns) GROUP BY id"
        )
    )


def _answered_from(session: Session) -> list[int]:
    """Whole threads, since a follow-up is asked together with the answer before it."""
    return session.column(
        """
        WITH keys AS (
            FROM gone_turns UNION SELECT coalesce(turn_ids[1], -id) FROM note_versions
            WHERE id IN (FROM holding)
        ), stated AS (
            SELECT text FROM turns WHERE id IN (FROM gone_turns)
                AND conversation_id IN (SELECT id FROM conversations WHERE title = ?)
        )
        SELECT query_id FROM exchanges WHERE thread IN (
            SELECT thread FROM exchanges
            WHERE query_id IN (SELECT query_id FROM evidence WHERE key IN (FROM keys))
                OR EXISTS (FROM stated WHERE contains(question, text)))""",
        ASK_CONVERSATION,
    )


def _hinted(session: Session, speakers: tuple[str, ...]) -> tuple[set[int], dict[int, int]]:
    """A turn is described with its listener's name and the keywords of the turn before it.
    Returns the notes whose prompt may have had those, and when a description took one up."""
    hints = """(WITH said AS (
            SELECT id, conversation_id, lag(id) OVER (PARTITION BY conversation_id ORDER BY id)
                AS previous FROM turns
        )
        SELECT id AS turn_id, (
            SELECT flatten(list(keywords)) FROM note_versions
            WHERE turn_ids[1] = previous AND previous IN (FROM gone_turns)) AS words
        FROM said WHERE conversation_id IN (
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


def _coloured(session: Session, holding: dict[int, int], hinted: dict[int, int]) -> dict[int, int]:
    """An evolution or a merge passes a description on, so one may be many steps from the text."""
    coloured = dict(hinted)
    for seq, target, source in session.rows(
        "SELECT seq, note_id, cause_note_id FROM changes WHERE kind = 'evolve' "
        f"UNION ALL FROM {MERGES} ORDER BY 1"
    ):
        if min(holding.get(source, seq + 1), coloured.get(source, seq + 1)) <= seq:
            coloured[target] = min(coloured.get(target, seq), seq)
    return {i: seq for i, seq in coloured.items() if seq < holding.get(i, seq + 1)}
