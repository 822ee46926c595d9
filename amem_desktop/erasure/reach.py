"""A plan in numbers, for the user to agree to."""

from amem_desktop.erasure import labels
from amem_desktop.erasure.planning import Plan
from amem_desktop.erasure.records import Reach
from amem_desktop.text.strings import one_line
from amem_desktop.vault.storage.session import Session

_EXAMPLES = 3


def of(session: Session, plan: Plan, backups: int) -> Reach:
    plan.name_ids(session)
    entries = session.value(
        "SELECT count(DISTINCT id) FROM note_versions WHERE id IN (FROM gone_notes) "
        "AND section != ''"
    )
    examples = session.column(
        "FROM (SELECT concat_ws(': ', speaker, left(text, 600)) FROM turns "
        "WHERE id IN (FROM gone_turns) ORDER BY id LIMIT $1) "
        "UNION ALL FROM (SELECT arg_max(content, valid_from) "
        "FROM note_versions WHERE id IN (FROM gone_notes) AND len(turn_ids) = 0 "
        "GROUP BY id ORDER BY id LIMIT $1)",
        _EXAMPLES,
    )
    for kind in plan.records:
        examples += session.column(
            f"SELECT {kind.opening} FROM {kind.table} WHERE id IN (FROM {kind.erased_ids}) "
            f"ORDER BY id LIMIT {_EXAMPLES}"
        )
    mentions = sum(
        session.value(
            "SELECT count(*) FROM live_turns WHERE contains(text, ?) "
            "AND id NOT IN (FROM gone_turns)",
            name,
        )
        for name in plan.seeds.speakers
    )
    questions = len(plan.queries.intersection(session.column("SELECT query_id FROM exchanges")))
    return Reach(
        turns=len(plan.turns),
        notes=len(plan.notes) - entries,
        entries=entries,
        rewritten=len(plan.rewritten),
        questions=questions,
        searches=len(plan.queries) - questions,
        strategies=len(plan.strategies),
        names=labels.count(session, plan),
        prompts=len(plan.calls),
        backups=backups,
        mentions=mentions,
        examples=tuple(one_line(text, 120) for text in examples[:_EXAMPLES]),
        out_of_reach=(),
        **{kind.table: len(ids) for kind, ids in plan.records.items()},
    )
