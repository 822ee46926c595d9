"""A plan in numbers, for the user to agree to."""

from amem_desktop.domain.erasure import ERASED, Reach
from amem_desktop.domain.text import one_line
from amem_desktop.store.erasure.planning import MAY_QUOTE, Plan
from amem_desktop.store.session import Session

_EXAMPLES = 3


def of(session: Session, plan: Plan, backups: int) -> Reach:
    plan.name_ids(session)
    entries = session.value(
        "SELECT count(DISTINCT id) FROM note_versions WHERE id IN (FROM gone_notes) "
        "AND section != ''"
    )
    examples = session.column(
        "FROM (SELECT concat_ws(': ', speaker, text) FROM turns WHERE id IN (FROM gone_turns) "
        "ORDER BY id LIMIT $1) UNION ALL FROM (SELECT arg_max(content, valid_from) "
        "FROM note_versions WHERE id IN (FROM gone_notes) AND len(turn_ids) = 0 "
        "GROUP BY id ORDER BY id LIMIT $1)",
        _EXAMPLES,
    )
    mentions = sum(
        session.value(
            "SELECT count(*) FROM live_turns WHERE contains(text, ?) "
            "AND id NOT IN (FROM gone_turns)",
            name,
        )
        for name in plan.seeds.speakers
    )
    return Reach(
        turns=len(plan.turns),
        notes=len(plan.notes) - entries,
        entries=entries,
        rewritten=len({*plan.cut, *plan.coloured}),
        questions=len(plan.queries),
        prompts=session.value(
            f"SELECT count(*) FROM model_calls WHERE {MAY_QUOTE}", plan.since, ERASED
        ),
        backups=backups,
        mentions=mentions,
        examples=tuple(one_line(text, 120) for text in examples[:_EXAMPLES]),
    )
