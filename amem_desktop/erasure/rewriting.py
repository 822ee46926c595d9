"""Rewriting the history of the notes that stay, without the erased text."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from amem_desktop.erasure.erased_words import ErasedWords
from amem_desktop.erasure.own_words import TracedText
from amem_desktop.erasure.planning import Plan
from amem_desktop.erasure.records import ERASED
from amem_desktop.notes import note_store
from amem_desktop.notes.note_store import Version
from amem_desktop.notes.records import INSTRUCTIONS, Note, NoteState
from amem_desktop.notes.undo.reversal import MERGES
from amem_desktop.text.record_texts import map_texts
from amem_desktop.vault import history
from amem_desktop.vault.changes import ChangeKind
from amem_desktop.vault.storage.session import Session


def rewrite_survivors(session: Session, plan: Plan, now: int) -> None:
    released = _released_parts(session, plan)
    histories: dict[int, list[Version]] = defaultdict(list)
    for version in reversed(note_store.versions(session, plan.rewritten)):
        histories[version[0].id].append(version)
    changes = history.get(session, (seq for each in histories.values() for _, seq, _ in each))
    edits = {seq for seq, change in changes.items() if change.cause.kind is ChangeKind.EDIT}
    rewritten = []
    for note_id, versions in histories.items():
        if note_id in plan.cut or note_id in plan.influenced:
            versions = list(_without_erased(versions, plan, edits))
        if note_id in plan.mentioning:
            versions = [(_redacted(note, plan.words), a, b) for note, a, b in versions]
        rewritten += _without_repeats(versions)
    note_store.replace_histories(session, rewritten)
    parts = note_store.get(session, released).values()
    note_store.put(session, [replace(part, archived=False) for part in parts if part.archived], now)
    _clear_reasons(session, plan)


def _released_parts(session: Session, plan: Plan) -> set[int]:
    """The notes to unarchive, because the merge that absorbed them is erased."""
    return {
        part
        for seq, heir, part in session.rows(f"FROM {MERGES}")
        if part not in plan.notes and (heir in plan.notes or plan.cut.get(heir, seq + 1) <= seq)
    }


def _without_erased(versions: list[Version], plan: Plan, edits: set[int]) -> Iterator[Version]:
    """Each version, keeping only people's edits from the time that the erased text got in."""
    note_id = versions[0][0].id
    cut = plan.cut.get(note_id, math.inf)
    start = min(cut, plan.influenced.get(note_id, math.inf))
    earlier = [each for each in versions if each[1] < start]
    yield from earlier
    clean = previous = earlier[-1][0]
    base = clean  # the last version whose content and sources were still its own
    content, context = TracedField(clean.content), TracedField(clean.context)
    title = TracedField(clean.given_title)
    own_terms = {*clean.tags, *clean.keywords}
    for note, opened, closed in versions[len(earlier) :]:
        if is_edit := opened in edits:
            added = {*note.tags, *note.keywords} - {*previous.tags, *previous.keywords}
            own_terms |= {term for term in added if not plan.words.found_in(term)}
            claimed = set(note.locked) - set(previous.locked)
            claimed |= {
                name for name in note.locked if getattr(note, name) != getattr(previous, name)
            }
            base = replace(base, locked=tuple(sorted({*base.locked, *claimed} & {*note.locked})))
            if note.memory_type != previous.memory_type:
                base = replace(base, memory_type=note.memory_type)
        previous = note
        if opened < cut:
            base, content, title = note, TracedField(note.content), TracedField(note.given_title)
        own_content = content.after(note.content, is_edit, plan.words) or base.content
        own_context = context.after(note.context, is_edit, plan.words)
        own_title = title.after(note.given_title, is_edit, plan.words)
        kept = replace(base, content=own_content, given_title=own_title, archived=note.archived)
        if kept.state is NoteState.DRAFT and not note.context and opened < cut:
            yield kept, opened, closed
            continue
        terms = {
            name: tuple(
                dict.fromkeys(
                    [
                        *(() if name in kept.locked else getattr(clean, name)),
                        *(term for term in getattr(note, name) if term in own_terms),
                    ]
                )
            )
            for name in ("keywords", "tags")
        }
        described = replace(kept, keywords=terms["keywords"], tags=terms["tags"])
        yield replace(described, context=own_context, state=clean.state), opened, closed


class TracedField:
    """A note's content, context or title through its versions."""

    def __init__(self, clean: str) -> None:
        self._traced = TracedText.clean(clean)
        self._seen = {clean: (self._traced, clean)}  # Undo brings an earlier value back
        self._clean = clean

    def after(self, value: str, is_edit: bool, words: ErasedWords) -> str:
        """What is kept of its next value."""
        if value not in self._seen:
            traced = self._traced.edited(value) if is_edit else self._traced.overwritten(value)
            kept = traced.kept
            self._seen[value] = traced, kept if kept == self._clean else words.removed_from(kept)
        self._traced, kept = self._seen[value]
        return kept


def _redacted(note: Note, words: ErasedWords) -> Note:
    """An instruction with an erased word goes whole. Other notes lose only the chosen phrases."""
    if note.section != INSTRUCTIONS:
        cleared = map_texts(ErasedWords(phrases=words.phrases).removed_from, note)
        return replace(cleared, time=note.time, locked=note.locked)
    rules = [rule for rule in note.content.splitlines() if not words.found_in(rule)]
    return replace(note, content="\n".join(rules) or ERASED, archived=note.archived or not rules)


def _clear_reasons(session: Session, plan: Plan) -> None:
    """The model writes a link's reason from both descriptions, and a merged note inherits the links
    of its parts."""
    session.name_ids("rewritten", {*plan.cut, *plan.influenced})
    session.run(
        "UPDATE link_versions SET reason = '' "
        "WHERE (source IN (FROM rewritten) OR target IN (FROM rewritten)) AND (origin = 'model' "
        "OR reason IN (SELECT reason FROM link_versions "
        "WHERE source IN (FROM gone_notes) OR target IN (FROM gone_notes)))"
    )
    on_cut = "(source IN (FROM cut_notes) OR target IN (FROM cut_notes))"
    for old in session.column(f"SELECT DISTINCT reason FROM link_versions WHERE {on_cut}"):
        if (new := plan.words.removed_from(old)) != old:
            session.run(
                f"UPDATE link_versions SET reason = ? WHERE reason = ? AND {on_cut}", new, old
            )


def _without_repeats(versions: list[Version]) -> list[Version]:
    result = versions[:1]
    for note, opened, closed in versions[1:]:
        if (note, opened) == (result[-1][0], result[-1][2]):
            result[-1] = note, result[-1][1], closed
        else:
            result.append((note, opened, closed))
    return result
