"""What the workspace adds to a question: facts, examples and instructions."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from amem_desktop.arrays import Ints, Mask
from amem_desktop.jobs.task import Task
from amem_desktop.notes import note_store
from amem_desktop.notes.facts import comparing, fact_store
from amem_desktop.notes.grounding import denies
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.indexes.vector_space import VectorSpace
from amem_desktop.notes.records import EXAMPLES, INSTRUCTIONS, ItemId, Note
from amem_desktop.search.retriever import Retriever
from amem_desktop.vault.vault import Vault
from amem_desktop.workspace import workspace_store
from amem_desktop.workspace.selfmem import review
from amem_desktop.workspace.vault_access import VaultTranscript

_NEAREST_FACTS, _MOST_RECALLED = 16, 2
_LEAST_LIKENESS = 0.55


@dataclass(frozen=True)
class Facts:
    items: tuple[ItemId, ...] = ()  # each entry, after the latest turn that it cites
    replaced: frozenset[ItemId] = frozenset()  # turns that only their earlier forms cite


class Recalling:
    def __init__(self, vault: Vault, retriever: Retriever) -> None:
        self._vault = vault
        self._transcript = VaultTranscript(vault, retriever, Task())

    def facts(
        self, text: str, space: VectorSpace | None, allows: Callable[[Ints], Mask] | None = None
    ) -> Facts:
        """With `allows`, only those of which every source is in the question's scope."""
        uses_all = self._vault.settings.ask_uses_workspace
        with self._vault.read() as session:
            ids = workspace_store.likely_facts(session, only_edited=not uses_all)
            if uses_all and space:
                [near] = space.nearest_facts(space.embedder.embed([(text,)]), _NEAREST_FACTS)
                ids += [match.id for match in near]
            holding = fact_store.holding(session, ids)
            in_scope = [e for e in holding if allows is None or allows(_cited_keys(e)).all()]
            found = _most_alike(in_scope, text, space)
            # The loop reads the oldest turns first, and may not have come to the change yet.
            stale = {each.entries[0].id for each in review.stale(found, self._transcript)}
            found = [e for e in found if e.id not in stale or "content" in e.locked]
            ids = [i for entry in found for i in (entry.id, *entry.replaces)]
            versions = note_store.versions(session, ids) if found else []
            replaced = _replaced(found, [version for version, *_ in versions])
        items = []
        for entry in found:
            cited = [c.turn_id for c in entry.citations[-1:] if c.turn_id not in replaced]
            items += [*map(ItemId.of_turn, cited), ItemId.of_note(entry.id)]
        return Facts(tuple(items), frozenset(map(ItemId.of_turn, replaced)))

    def examples(
        self, question: str, space: VectorSpace | None, outdated: Collection[ItemId]
    ) -> list[Note]:
        """Not those that rest on a fact which has changed: the model would copy it."""
        outdated = {*outdated, *self.facts(question, space).replaced}
        sound = [
            e
            for e in _section(self._vault, EXAMPLES)
            if not any(ItemId.of_turn(c.turn_id) in outdated for c in e.citations)
        ]
        return _most_alike(sound, question, space)


def instructions(vault: Vault) -> Note | None:
    return next(reversed(_section(vault, INSTRUCTIONS)), None)


def _section(vault: Vault, name: str) -> list[Note]:
    with vault.read() as session:
        return workspace_store.entries(session, name)


def _cited_keys(entry: Note) -> Ints:
    return item_keys.pack(ItemId.of_turn(each.turn_id) for each in entry.citations)


def _replaced(entries: list[Note], versions: list[Note]) -> dict[int, str]:
    """The quote of each turn that gave an entry a fact which it no longer has. A replaced fact may
    keep its old quote, for its subject; then its old number gives it away."""
    by_id = {i: entry for entry in entries for i in (entry.id, *entry.replaces)}
    replaced = {}
    for version in versions:
        entry = by_id[version.id]
        has_changed = comparing.numbers(version.content) - comparing.numbers(
            entry.content
        ) or denies(version.content) != denies(entry.content)
        is_edited = "content" in entry.locked
        for each in version.citations:
            is_latest = each in entry.citations[-1:] and not is_edited
            if (has_changed or each not in entry.citations) and not is_latest:
                replaced[each.turn_id] = each.quote
    return replaced


def _most_alike(entries: list[Note], text: str, space: VectorSpace | None) -> list[Note]:
    """By meaning, or by words for one that has no vector yet."""
    if not entries:
        return []
    asked = comparing.subject(text)
    likeness = {
        e.id: 0.8 * len(asked & comparing.subject(e.content)) / max(len(asked), 1) for e in entries
    }
    if space:
        query = space.embedder.embed([(text,)])[0]
        for ids, vectors in (space.note_vectors(likeness), space.fact_vectors(likeness)):
            for note_id, cosine in zip(
                ids.tolist(), vectors @ query if len(ids) else (), strict=True
            ):
                likeness[note_id] = max(float(cosine), (likeness[note_id] + float(cosine)) / 2)
    alike = sorted(
        (e for e in entries if likeness[e.id] >= _LEAST_LIKENESS), key=lambda e: -likeness[e.id]
    )
    return alike[:_MOST_RECALLED]
