"""Questions, the evidence gathered for them, and their answers."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import msgspec
import pyarrow as pa

from amem_desktop.ask.records import AnswerOutcome, Claim, Evidence, Exchange, Form, Scope, Thread
from amem_desktop.llm.prompting import compact_json
from amem_desktop.notes.records import ItemId, ItemKind
from amem_desktop.search import item_store
from amem_desktop.search.reranking import score_store
from amem_desktop.search.reranking.records import Query
from amem_desktop.vault.storage.session import Session, id_list


def add(session: Session, exchange: Exchange) -> None:
    session.run(
        "INSERT INTO exchanges (query_id, thread, question, outcome, answer, warning, form, scope, "
        "claims, notes_in_scope, repeats, model, prompt, call_ids) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', '', [])",
        exchange.id,
        exchange.thread,
        exchange.question,
        exchange.outcome.value,
        exchange.answer,
        exchange.warning,
        exchange.form.value,
        compact_json(exchange.scope),
        compact_json(exchange.claims),
        exchange.notes_in_scope,
        exchange.repeats,
    )
    _put_evidence(session, exchange)
    session.run(  # what a link or the workspace brought in was no candidate
        "INSERT INTO cells (query_id, item_kind, item_id, version) SELECT *, 0 FROM ("
        "SELECT query_id, item_kind, item_id FROM evidence WHERE query_id = $1 "
        "EXCEPT SELECT query_id, item_kind, item_id FROM cells WHERE query_id = $1)",
        exchange.id,
    )


def set_answer(session: Session, exchange: Exchange, prompt: str) -> None:
    session.run(
        "UPDATE exchanges SET form = ?, claims = ?, outcome = ?, answer = ?, model = ?, prompt = ? "
        "WHERE query_id = ?",
        exchange.form.value,
        compact_json(exchange.claims),
        exchange.outcome.value,
        exchange.answer,
        exchange.model,
        prompt,
        exchange.id,
    )
    session.run("DELETE FROM evidence WHERE query_id = ?", exchange.id)
    _put_evidence(session, exchange)


def set_example(session: Session, exchange_id: int, note_id: int) -> None:
    session.run("UPDATE exchanges SET example_id = ? WHERE query_id = ?", note_id, exchange_id)


def set_saved(session: Session, exchange_id: int, note_id: int) -> None:
    session.run("UPDATE exchanges SET saved_as = ? WHERE query_id = ?", note_id, exchange_id)


def set_pinned(session: Session, exchange_id: int, digest: int | None) -> None:
    session.run("UPDATE exchanges SET pinned_digest = ? WHERE query_id = ?", digest, exchange_id)


def pinned(session: Session) -> dict[int, int]:
    """Each one's digest of its evidence."""
    query = "SELECT query_id, pinned_digest FROM exchanges WHERE pinned_digest IS NOT NULL"
    return dict(session.rows(query))


def add_calls(session: Session, exchange_id: int, call_ids: list[int]) -> None:
    """Tie logged calls to their exchange, or delete them if it was forgotten meanwhile."""
    if prompt(session, exchange_id) is None:
        session.run(
            f"DELETE FROM model_calls WHERE purpose LIKE 'answer%' AND id IN {id_list(call_ids)}"
        )
        return
    session.run(
        "UPDATE exchanges SET call_ids = call_ids || ?::BIGINT[] WHERE query_id = ?",
        call_ids,
        exchange_id,
    )


def get(session: Session, ids: Collection[int]) -> list[Exchange]:
    """Oldest first, without the evidence that has left the vault since."""
    wanted = f"query_id IN {id_list(ids)}"
    rows = session.rows(
        "SELECT item_kind, item_id, query_id, number, passage, place, score, outdated, quote, "
        f"gist, is_brief, heading FROM evidence WHERE {wanted} ORDER BY number"
    )
    items = [ItemId(ItemKind(kind), item_id) for kind, item_id, *_ in rows]
    found = item_store.get(session, set(items))
    evidence: dict[int, list[Evidence]] = defaultdict(list)
    for item, (_, _, query_id, number, passage, *rest) in zip(items, rows, strict=True):
        if item in found:
            evidence[query_id].append(Evidence(number, replace(found[item], text=passage), *rest))
    queries = score_store.get(session, ids)
    table = session.table(
        "SELECT * EXCLUDE (prompt, call_ids, pinned_digest, example_id, saved_as), "
        "pinned_digest IS NOT NULL AS is_pinned, "
        "(SELECT id FROM live_notes WHERE id = example_id) AS example_id, "
        "(SELECT id FROM live_notes WHERE id = saved_as) AS saved_as "
        f"FROM exchanges WHERE {wanted} ORDER BY query_id"
    )
    return [
        _as_exchange(queries[query_id := row.pop("query_id")], evidence[query_id], row)
        for row in table.to_pylist()
    ]


def leant_on(session: Session, exchange: Exchange) -> Exchange | None:
    """The exchange before, if this one is a follow-up to it."""
    if exchange.query.text == exchange.question or exchange.repeats:
        return None
    earlier = [i for i in in_thread_of(session, exchange.id) if i < exchange.id]
    return next(iter(get(session, earlier[-1:])), None)


def in_thread_of(session: Session, exchange_id: int) -> list[int]:
    return session.column(
        "SELECT query_id FROM exchanges "
        "WHERE thread = (SELECT thread FROM exchanges WHERE query_id = ?) ORDER BY 1",
        exchange_id,
    )


def threads(session: Session, count: int) -> list[Thread]:
    rows = session.rows(
        "SELECT thread, arg_min(question, id), arg_min(answer, id), max(made_at), count(*), "
        "coalesce(arg_min(scope, id) ->> 'name', '') FROM exchanges "
        "JOIN queries ON id = query_id GROUP BY thread ORDER BY max(id) DESC LIMIT ?",
        count,
    )
    return [Thread(*row) for row in rows]


def prompt(session: Session, exchange_id: int) -> str | None:
    return session.value("SELECT prompt FROM exchanges WHERE query_id = ?", exchange_id)


def _as_exchange(query: Query, evidence: list[Evidence], row: dict[str, Any]) -> Exchange:
    numbers = {each.number for each in evidence}
    claims = msgspec.json.decode(row["claims"], type=list[Claim])
    decoded: dict[str, Any] = {
        "outcome": AnswerOutcome(row["outcome"]),
        "form": Form(row["form"]),
        "scope": msgspec.json.decode(row["scope"], type=Scope),
        "claims": tuple(each for each in claims if numbers.issuperset(each.sources)),
    }
    return Exchange(query, evidence=tuple(evidence), **row | decoded)


def _put_evidence(session: Session, exchange: Exchange) -> None:
    rows = [
        {name: value for name, value in vars(each).items() if name != "memory"}
        | {"query_id": exchange.id, "passage": each.memory.text}
        | {"item_kind": each.memory.id.kind.value, "item_id": each.memory.id.number}
        for each in exchange.evidence
    ]
    if rows:
        session.run_with(pa.Table.from_pylist(rows), "INSERT INTO evidence BY NAME FROM incoming")
