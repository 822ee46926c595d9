"""Reading turns as runs, which is how they are cut into segments."""

from collections.abc import Sequence
from dataclasses import replace

from amem_desktop.jobs.kinds import JobKind
from amem_desktop.notes import note_store
from amem_desktop.notes.drafting.segment_drafts import TurnRun
from amem_desktop.notes.records import Note
from amem_desktop.notes.segments.cutting import MOST_TURNS
from amem_desktop.sources import turn_store, wikilink_store
from amem_desktop.sources.records import Turn
from amem_desktop.vault import job_queue
from amem_desktop.vault.storage.session import Session, id_list


def runs(session: Session, turns: Sequence[Turn], *, extending: bool) -> list[TurnRun]:
    """With `extending`, a run begins with the turns of an untouched draft just before it."""
    conversations = {turn.conversation_id for turn in turns}
    speakers = turn_store.speakers(session, conversations)
    documents = wikilink_store.written_as_notes(session, conversations)
    rows = session.rows(
        "SELECT id, lag(id) OVER said, lead(id) OVER said FROM live_turns "
        f"WHERE conversation_id IN {id_list(conversations)} AND read_from IS NULL "
        "WINDOW said AS (PARTITION BY conversation_id ORDER BY id) "
        f"QUALIFY id IN {id_list(turn.id for turn in turns)}"
    )
    before, after = ({row[0]: row[side] or 0 for row in rows} for side in (1, 2))
    grouped: list[list[Turn]] = []
    for turn in sorted(turns, key=lambda turn: (turn.conversation_id, turn.id)):
        if grouped and grouped[-1][-1].id == before.get(turn.id):
            grouped[-1].append(turn)
        elif turn.id in before:
            grouped.append([turn])
    waiting = job_queue.lookup(session, JobKind.DRAFT, (after[each[-1].id] for each in grouped))
    open_ends = _untouched_drafts(session, [before[each[0].id] for each in grouped if extending])
    found = []
    for each in grouped:
        conversation = each[0].conversation_id
        run = TurnRun(
            tuple(each),
            tuple(sorted(speakers[conversation])),
            is_document=conversation in documents,
            goes_on=after[each[-1].id] in waiting,
        )
        if not run.is_document and (note := open_ends.get(before[each[0].id])):
            earlier = turn_store.get(session, note.turn_ids).values()
            run = replace(run, turns=(*earlier, *each), extends=note)
        found.append(run)
    return found


def _untouched_drafts(session: Session, last_turn_ids: Sequence[int]) -> dict[int, Note]:
    """By their last turn."""
    if not any(last_turn_ids):
        return {}
    ids = session.column(
        f"SELECT id FROM live_notes WHERE turn_ids[-1] IN {id_list(last_turn_ids)} "
        f"AND len(turn_ids) < {MOST_TURNS} "
        "AND valid_from IN (SELECT seq FROM changes WHERE kind IN ('draft', 'regroup'))"
    )
    return {note.turn_ids[-1]: note for note in note_store.get(session, ids).values()}
