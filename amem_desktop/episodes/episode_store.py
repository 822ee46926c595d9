"""Episodes, which never change once stored, and their outcomes, which are in the history."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

import msgspec
import pyarrow as pa

from amem_desktop.episodes.records import Episode, EpisodeBrief, Mode, Outcome, Step
from amem_desktop.errors import InvalidRequestError
from amem_desktop.notes.undo.reversal import made_by, reopen
from amem_desktop.sources.tombstones import SHORTEST_UNIQUE_ID
from amem_desktop.text.keys import document_key
from amem_desktop.text.strings import one_line
from amem_desktop.vault import history
from amem_desktop.vault.storage import memory_limit
from amem_desktop.vault.storage.session import Session, id_list

_A_BATCH = 200


def digest(episode: Episode) -> int:
    """A hash of how the episode began, which stays the same while its log grows."""
    return document_key((episode.task, episode.start, episode.steps[0].action))


def next_number(session: Session) -> int:
    return int(session.value("SELECT coalesce(max(id), 0) + 1 FROM episodes"))


def add(session: Session, numbered: Sequence[Episode], seq: int) -> None:
    rest = iter(numbered)
    while rows := [_row(episode) for episode in islice(rest, _A_BATCH)]:
        table = pa.Table.from_pylist(rows)
        memory_limit.make_room(session, "episodes", table.nbytes)
        session.run_with(table, "INSERT INTO episodes BY NAME FROM incoming")
    mark(session, {episode.number: episode.outcome for episode in numbered}, seq)


def mark(session: Session, outcomes: Mapping[int, Outcome], seq: int) -> None:
    versions = pa.table({"id": list(outcomes), "outcome": [o.value for o in outcomes.values()]})
    history.supersede(session, "episode_versions", versions, seq)


def remove(session: Session, numbers: Iterable[int], seq: int) -> None:
    history.close(session, "episode_versions", numbers, seq)


def outcomes(session: Session) -> dict[int, Outcome]:
    rows = session.rows(
        "SELECT id, outcome FROM episode_versions WHERE valid_to IS NULL ORDER BY 1"
    )
    return {number: Outcome(outcome) for number, outcome in rows}


def beginning_as(session: Session, some: Iterable[Episode]) -> list[Episode]:
    """The stored ones that begin as one of these does, or have its log's unique id."""
    wanted = {(msgspec.json.encode(each.id).decode(), digest(each)) for each in some}
    unique = {name for name, _ in wanted if len(name) >= SHORTEST_UNIQUE_ID}
    rows = session.rows("SELECT id, source_id, digest FROM live_episodes")
    return list(get(session, (row[0] for row in rows if row[1:] in wanted or row[1] in unique)))


def get(session: Session, numbers: Iterable[int]) -> Iterator[Episode]:
    """The live ones among these, ascending, a few in memory at a time."""
    return _read(session, "live_episodes", numbers)


def get_including_removed(session: Session, numbers: Iterable[int]) -> Iterator[Episode]:
    """Including removed episodes. The outcomes are not loaded."""
    return _read(session, f"(SELECT *, '{Outcome.UNMARKED}' AS outcome FROM episodes)", numbers)


def _read(session: Session, table: str, numbers: Iterable[int]) -> Iterator[Episode]:
    rest = iter(sorted(numbers))
    while some := list(islice(rest, _A_BATCH)):
        for source_id, steps, task, start, reward, outcome, *other in session.rows(
            "SELECT source_id, steps, task, start, reward, outcome, source, setting, mode, model, "
            f"id FROM {table} WHERE id IN {id_list(some)} ORDER BY id"
        ):
            source, setting, mode, model, number = other
            yield Episode(
                msgspec.json.decode(source_id),
                msgspec.json.decode(steps, type=tuple[Step, ...]),
                task,
                start,
                reward,
                Outcome(outcome),
                source,
                setting,
                Mode(mode) if mode else None,
                model,
                number,
            )


def briefs(session: Session) -> list[EpisodeBrief]:
    rows = session.table(
        "SELECT id AS number, source_id AS id, left(if(task = '', start, task), 600) AS title, "
        "source, outcome, reward, length AS steps, tokens, setting, mode, model, advised, changed "
        "FROM live_episodes ORDER BY number DESC"
    ).to_pylist()
    for row in rows:
        row.update(id=msgspec.json.decode(row["id"]), title=one_line(row["title"], 140))
    return msgspec.convert(rows, list[EpisodeBrief])


def find(session: Session, names: list[str]) -> list[int]:
    """The numbers of the episodes that are given as ID, SOURCE:ID or #NUMBER."""
    stored, numbers = briefs(session), []
    for name in names:
        found = [b for b in stored if name in (str(b.id), f"{b.source}:{b.id}", f"#{b.number}")]
        if not found:
            raise InvalidRequestError(f"There is no episode {name}; see “amem episodes list”.")
        if len(found) > 1:
            options = ", ".join(f"'#{b.number}' ({b.source})" for b in found[:5])
            raise InvalidRequestError(
                f"Several episodes have the id {name}; give one of {options}."
            )
        numbers.append(found[0].number)
    return numbers


def text_sample(session: Session) -> list[str]:
    return session.column(
        "SELECT left(task || ' ' || start, 200) FROM live_episodes ORDER BY id DESC LIMIT 500"
    )


def with_changed_steps(session: Session) -> list[int]:
    return session.column("SELECT id FROM live_episodes WHERE changed > 0")


def _row(episode: Episode) -> dict[str, object]:
    steps = episode.steps
    return {
        "id": episode.number,
        "source_id": msgspec.json.encode(episode.id).decode(),
        "source": episode.source,
        "task": episode.task,
        "start": episode.start,
        "reward": episode.reward,
        "setting": episode.setting,
        "mode": episode.mode and episode.mode.value,
        "model": episode.model,
        "steps": msgspec.json.encode(steps).decode(),
        "digest": digest(episode),
        "length": len(steps),
        "tokens": episode.tokens,
        "advised": sum(bool(step.advice and step.advice.strategy) for step in steps),
        "changed": sum(step.was_changed for step in steps),
    }


def reverse_episodes(session: Session, seq: int, now: int) -> None:
    """An outcome that has been marked again since is left as it is."""
    table = "episode_versions"
    untouched = (
        f"SELECT id, outcome FROM {table} WHERE valid_from = $1 "
        f"INTERSECT SELECT id, outcome FROM {table} WHERE valid_to IS NULL"
    )
    session.run(
        f"UPDATE {table} SET valid_to = $2 WHERE valid_to IS NULL "
        f"AND (id IN {made_by(table)} OR id IN (SELECT id FROM ({untouched})))",
        seq,
        now,
    )
    was_removed = f"id NOT IN (SELECT id FROM {table} WHERE valid_from = $1)"
    was_marked = f"id IN (SELECT id FROM {table} WHERE valid_to = $2)"
    twin = "(source_id, digest) IN (SELECT source_id, digest FROM live_episodes)"
    is_back = f"id IN (SELECT id FROM episodes WHERE {twin})"
    reopen(session, table, f"({was_marked} OR ({was_removed} AND NOT {is_back}))", seq, now)
