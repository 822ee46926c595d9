"""Storing the episodes that are new, each under the source that it came from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from amem_desktop.episodes import episode_store, same_log
from amem_desktop.episodes.adamem import identity
from amem_desktop.episodes.records import Episode, EpisodeImport, EpisodeReceipt, Outcome
from amem_desktop.sources import source_store, tombstones
from amem_desktop.sources.erased_filter import ErasedFilter
from amem_desktop.sources.source_matching import Delivery, source_for
from amem_desktop.text.strings import counted
from amem_desktop.vault.changes import Actor, Cause, ChangeKind
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Transaction


def add_read(
    transaction: Transaction,
    read: Sequence[tuple[Path, Episode]],
    origin: str,
    options: EpisodeImport,
    watched_account: str = "",
) -> EpisodeReceipt:
    """Each comes with the path that it was read under. What was erased stays out."""
    session = transaction.session
    marks = tombstones.load(session)
    erased = ErasedFilter(marks, lets_back=options.include_erased)
    if marks.rows:  # finding an episode's marks hashes every step
        read = [
            (path, each)
            for path, each in read
            if erased.admits(same_log.marks_sought_for(each, marks.marker), each.source, "episode")
        ]
    episodes = [episode for _, episode in read]
    stored = episode_store.beginning_as(session, episodes)
    judges_again = replace(options, include_erased=False) != EpisodeImport()
    actor = Actor.APP if watched_account else Actor.USER
    receipt, new = add_new(transaction, stored, episodes, origin, actor, judges_again=judges_again)
    _file_under_sources(session, read, stored, new, watched_account)
    tombstones.lift(session, erased.lifted)
    return replace(receipt, skipped=tuple(erased.report()))


def add_new(
    transaction: Transaction,
    stored: Sequence[Episode],
    read: Sequence[Episode],
    origin: str,
    actor: Actor = Actor.USER,
    *,
    judges_again: bool = False,
) -> tuple[EpisodeReceipt, list[Episode]]:
    """`stored` are those that begin as one of `read` does. Also returns those that it added."""
    session = transaction.session
    found, outgrown = identity.merged(stored, read)
    new = [replace(e, number=n) for n, e in enumerate(found, episode_store.next_number(session))]
    marks = _newly_judged(stored, read, outgrown) if judges_again else {}
    if new or marks:
        summary = f"Imported {counted(len(new) + len(marks), 'episode')} {origin}"
        seq = transaction.record(Cause(ChangeKind.EPISODES, actor, summary)).seq
        episode_store.remove(session, outgrown, seq)
        episode_store.add(session, new, seq)
        episode_store.mark(session, marks, seq)
    outcomes = [episode.outcome for episode in new]
    receipt = EpisodeReceipt(
        len(read),
        len(new),
        len(read) - len(new),
        outcomes.count(Outcome.SUCCESS),
        outcomes.count(Outcome.UNMARKED),
        sum(len(episode.steps) for episode in new),
        len(marks),
    )
    return receipt, new


def _file_under_sources(
    session: Session,
    read: Sequence[tuple[Path, Episode]],
    stored: Sequence[Episode],
    new: Sequence[Episode],
    account: str,
) -> None:
    path_of = {_beginning(episode): path for path, episode in reversed(read)}
    repeated, added = defaultdict(set), defaultdict(set)
    for episode in stored:
        repeated[path_of.get(_beginning(episode))].add(episode.number)
    for episode in new:
        added[path_of[_beginning(episode)]].add(episode.number)
    for path, numbers in added.items():
        delivery = Delivery(path, account, of_episodes=True, repeated=repeated[path], new=numbers)
        source_store.add_episodes(session, source_for(session, delivery), numbers)


def _beginning(episode: Episode) -> tuple[int | str, int]:
    return episode.id, episode_store.digest(episode)


def _newly_judged(
    stored: Sequence[Episode], read: Sequence[Episode], outgrown: list[int]
) -> dict[int, Outcome]:
    """A threshold applies to all that have a reward, and an outcome to those still unmarked."""
    by_id = {each.id: each for each in read if each.outcome is not Outcome.UNMARKED}
    return {
        old.number: again.outcome
        for old in stored
        if (again := by_id.get(old.id))
        and old.number not in outgrown
        and identity.is_part_of(again, old)
        and old.outcome is not again.outcome
        and (again.reward is not None or old.outcome is Outcome.UNMARKED)
    }
