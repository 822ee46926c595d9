"""Carrying out a plan. The bytes stay in the file until it is copied."""

from amem_desktop.erasure import labels, rewriting, trimming
from amem_desktop.erasure.planning import Plan
from amem_desktop.erasure.records import ERASED
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.notes import link_store, note_store
from amem_desktop.notes.undo import reversal
from amem_desktop.search.reranking import score_store
from amem_desktop.sources import source_store, tombstones
from amem_desktop.sources.tombstones import Tombstones
from amem_desktop.text.strings import counted
from amem_desktop.vault import history, job_queue
from amem_desktop.vault.changes import Actor, Cause, ChangeKind
from amem_desktop.vault.storage.session import Session, id_list

_CONVERSATIONS = "(SELECT conversation_id FROM turns)"


def remove(session: Session, plan: Plan, new_tombstones: Tombstones, space: str) -> None:
    plan.name_ids(session)
    counts = {"turn": plan.turns, "note": plan.notes}
    counts |= {kind.noun: ids for kind, ids in plan.records.items()}
    what = [counted(len(ids), noun) for noun, ids in counts.items() if ids] or ["some text"]
    labels.clear(session, plan, new_tombstones.marker)
    now = history.record(
        session, Cause(ChangeKind.ERASE, Actor.USER, f"Erased {', '.join(what)}")
    ).seq
    tombstones.save(session, new_tombstones)
    _remove_logs(session, plan)
    _read_again(session, plan)
    trimmed, their_links = trimming.what_stays(session, plan)
    left_turns = session.column(
        "SELECT unnest(turn_ids) FROM live_notes "
        "WHERE id IN (FROM gone_notes UNION FROM cut_notes) EXCEPT FROM gone_turns"
    )
    rewriting.rewrite_survivors(session, plan, now)
    _remove_notes(session)
    note_store.put(session, trimmed, now)
    link_store.put(session, their_links, now)
    _remove_turns(session)
    _remove_records(session, plan)
    source_store.drop_empty(session)
    reversal.reverse_notes(session, 0, now)  # a note that went back to turns that were undone
    reversal.reverse_links(session, 0, now)
    _draft_again(session, set(left_turns))
    _empty_changes(session)
    session.run(  # those of other records and of programs' values are made again when needed
        "DELETE FROM vectors WHERE text_key NOT IN "
        "(SELECT text_key FROM turns UNION SELECT text_key FROM note_versions)"
    )
    job_queue.drop_needless(session)
    job_queue.add_reembedding(session, space)


def _remove_logs(session: Session, plan: Plan) -> None:
    session.name_ids("emptied", plan.calls)
    session.run(
        "UPDATE model_calls SET prompt = $1, reply = '', error = if(error IS NULL, NULL, $1) "
        "WHERE id IN (FROM emptied)",
        ERASED,
    )
    score_store.forget(session, plan.queries)
    session.run(
        "UPDATE exchanges SET prompt = $2 WHERE prompt != '' "
        "AND query_id IN (SELECT id FROM queries WHERE made_at >= $1)",
        plan.since,
        ERASED,
    )
    session.name_ids("emptied", plan.steps)
    session.run(
        "UPDATE workspace_steps SET text = ?, feedback = '' WHERE id IN (FROM emptied)", ERASED
    )
    session.run(f"DELETE FROM strategies WHERE id IN {id_list(plan.strategies)}")
    session.run(  # it quotes the probes, which are turns
        "UPDATE strategies SET feedback = '' WHERE made_at >= ?", plan.since
    )
    items = "(SELECT 'turn', id FROM gone_turns UNION SELECT 'note', id FROM gone_notes)"
    for table in ("cells", "corrections"):
        session.run(f"DELETE FROM {table} WHERE (item_kind, item_id) IN {items}")


def _read_again(session: Session, plan: Plan) -> None:
    """Have the workspace reread the other turns that an erased entry cited, unless the user chose
    that entry."""
    session.name_ids("entries", {*plan.notes, *plan.cut} - plan.seeds.notes)
    session.run(
        "DELETE FROM workspace_read WHERE turn_id IN (FROM gone_turns) OR turn_id IN "
        f"(SELECT unnest({reversal.CITED}) FROM note_versions WHERE id IN (FROM entries))"
    )


def _remove_notes(session: Session) -> None:
    note_store.retire_ids(session)
    gone = "IN (FROM gone_notes)"
    session.run(f"DELETE FROM note_versions WHERE id {gone}")
    session.run(f"DELETE FROM link_versions WHERE source {gone} OR target {gone}")
    session.run(f"DELETE FROM places WHERE note_id {gone}")
    for table, column in (
        ("changes", "note_id"),
        ("changes", "cause_note_id"),
        ("model_calls", "note_id"),
        ("workspace_steps", "note_id"),
    ):
        session.run(f"UPDATE {table} SET {column} = NULL WHERE {column} {gone}")


def _draft_again(session: Session, turn_ids: set[int]) -> None:
    """A note goes with any one of its turns, which may leave the others without a note."""
    noted = session.column(
        "FROM (SELECT unnest(turn_ids) AS turn_id FROM note_versions WHERE valid_to IS NULL) "
        f"WHERE turn_id IN {id_list(turn_ids)}"
    )
    job_queue.add(session, JobKind.DRAFT, sorted(turn_ids - set(noted)))


def _remove_turns(session: Session) -> None:
    session.run("DELETE FROM attachments WHERE turn_id IN (FROM gone_turns)")
    for table in ("turns", "turn_versions"):
        session.run(f"DELETE FROM {table} WHERE id IN (FROM gone_turns)")
    for table in ("conversations", "conversation_versions"):
        session.run(f"DELETE FROM {table} WHERE id NOT IN {_CONVERSATIONS}")
    session.run(
        f"DELETE FROM wikilinks WHERE source NOT IN {_CONVERSATIONS} "
        f"OR target NOT IN {_CONVERSATIONS}"
    )
    for table in ("shared", "withheld"):
        session.run(f"DELETE FROM {table} WHERE conversation_id NOT IN {_CONVERSATIONS}")
    session.run(  # the ids of erased turns are given out again
        "UPDATE shared SET last_turn_id = least(last_turn_id, (SELECT max(id) FROM turns))"
    )


def _remove_records(session: Session, plan: Plan) -> None:
    for kind, derived in plan.derived.items():
        keys = {kind.table: "id", kind.versions: "id", kind.imports: f"{kind.noun}_id"}
        for table, key in keys.items():
            session.run(f"DELETE FROM {table} WHERE {key} IN (FROM {kind.erased_ids})")
        kind.clear_derived(session, derived)


def _empty_changes(session: Session) -> None:
    """Clear the summaries of changes with no rows left, which may name a file, a tag or a key. The
    changes themselves stay, since other rows refer to them."""
    wrote = " UNION ".join(
        f"SELECT unnest([valid_from, coalesce(valid_to, 0)]) FROM {table}"
        for table in history.version_tables(session)
    )
    session.run(
        f"UPDATE changes SET summary = '' WHERE kind != 'erase' AND seq NOT IN ({wrote}) "
        "AND seq NOT IN (SELECT seq FROM topic_renames)"
    )
