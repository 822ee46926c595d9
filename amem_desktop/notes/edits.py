"""The user's changes to notes and links."""

from collections.abc import Iterable
from dataclasses import fields, replace

from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.notes import link_store, note_store, writing
from amem_desktop.notes.drafting.keywords import statistical_keywords
from amem_desktop.notes.drafting.segment_drafts import drafted, redrafted
from amem_desktop.notes.facts import fact_store
from amem_desktop.notes.indexes.keyword_index import KeywordIndex
from amem_desktop.notes.merging import distinct_terms, inherited_links, merged, with_locks
from amem_desktop.notes.operations import checked_content, checked_title, require_note
from amem_desktop.notes.records import (
    ASSISTANTS_OWN,
    Link,
    LinkOrigin,
    Note,
    NoteEdit,
    NoteState,
    Relation,
)
from amem_desktop.notes.saving import save_notes
from amem_desktop.operations import Effect, operation
from amem_desktop.sources import turn_store
from amem_desktop.text.strings import clean_text, counted, one_line
from amem_desktop.text.times import now_iso
from amem_desktop.vault import job_queue
from amem_desktop.vault.changes import OWNER, Actor, Caller, Cause, ChangeKind
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault

_EDITABLE = tuple(field.name for field in fields(NoteEdit))
_LONGEST_TERM = 80
_LONGEST_SENTENCE = 2000
_MOST_MERGED = 50


class Edits:
    """Each call is one change. Undo takes back the user's, and reverting its visit a program's."""

    def __init__(self, vault: Vault, keywords: KeywordIndex) -> None:
        self._vault, self._keywords = vault, keywords

    @operation(Effect.DESTROYS)
    def edit(self, note_id: int, edit: NoteEdit, caller: Caller = OWNER) -> None:
        """Change these fields, and lock them against the model."""
        given = {
            field: value for field, value in vars(checked_edit(edit)).items() if value is not None
        }
        rarity = self._keywords.rarity()
        with self._vault.transaction(caller) as transaction:
            note = require_note(transaction.session, note_id)
            if not (changed := {k: v for k, v in given.items() if v != getattr(note, k)}):
                return
            edited = with_locks(replace(note, **changed), changed)
            has_own_keywords = edited.state is NoteState.REFINED or "keywords" in edited.locked
            if "content" in changed and not has_own_keywords:
                keywords = statistical_keywords(edited.content, [note.speaker], rarity)
                edited = replace(edited, keywords=keywords)
            summary = f"Edited the {' and '.join(map(_spoken, changed))} of a note"
            notes, links = writing.with_consequences(transaction.session, note, edited)
            save_notes(transaction, _cause(ChangeKind.EDIT, summary, [note]), notes, links)

    @operation(Effect.DESTROYS)
    def set_locked(self, note_id: int, field: str, locked: bool, caller: Caller = OWNER) -> None:
        if field not in _EDITABLE:
            raise InvalidRequestError(f"A note's fields are {', '.join(_EDITABLE)}; not {field}.")
        with self._vault.transaction(caller) as transaction:
            note = require_note(transaction.session, note_id)
            if (changed := with_locks(note, [field], locked=locked)) != note:
                name = _spoken(field)
                summary = (
                    f"Locked the {name} of a note" if locked else f"Unlocked the {name} of a note"
                )
                save_notes(transaction, _cause(ChangeKind.EDIT, summary, [note]), [changed])

    @operation(Effect.ADDS, python=True)
    def tag(self, note_ids: list[int], tag: str, caller: Caller = OWNER) -> None:
        if not (new := _terms([tag])):
            raise InvalidRequestError("A tag needs some text.")
        with self._vault.transaction(caller) as transaction:
            tagged = [
                with_locks(replace(note, tags=tags), ["tags"])
                for note in _require_all(transaction.session, note_ids)
                if (tags := distinct_terms(note.tags + new)) != note.tags
            ]
            if tagged:
                summary = f"Tagged {_notes(tagged)} “{new[0]}”"
                save_notes(transaction, _cause(ChangeKind.EDIT, summary, tagged), tagged)

    @operation(Effect.DESTROYS, python=True)
    def link(
        self,
        source: int,
        target: int,
        relation: Relation = Relation.SAME_TOPIC,
        reason: str = "",
        caller: Caller = OWNER,
    ) -> None:
        """Link two notes, as "<source> <relation> <target>", or change the link that they have."""
        if source == target:
            raise InvalidRequestError("A note cannot be linked to itself.")
        origin = LinkOrigin.USER if caller.is_owner else LinkOrigin.AGENT
        link = Link(source, target, relation, origin, _sentence(reason, "reason"))
        with self._vault.transaction(caller) as transaction:
            _require_live(transaction.session, [source, target])
            if (old := link_store.between(transaction.session, source, target)) != link:
                summary = "Changed a link" if old and not old.removed else "Linked two notes"
                save_notes(
                    transaction, Cause(ChangeKind.LINK, Actor.USER, summary, source), (), [link]
                )

    @operation(Effect.DESTROYS, python=True)
    def unlink(self, first: int, second: int, caller: Caller = OWNER) -> None:
        """Remove a link for good: only the user can link the pair again."""
        with self._vault.transaction(caller) as transaction:
            link = link_store.between(transaction.session, first, second)
            if link is None or link.removed:
                raise InvalidRequestError("These notes are not linked.")
            cause = Cause(ChangeKind.UNLINK, Actor.USER, "Removed a link", link.source)
            save_notes(transaction, cause, (), [replace(link, removed=True)])

    @operation(Effect.DESTROYS)
    def merge(self, note_ids: list[int], caller: Caller = OWNER) -> int:
        """Fold the notes into the earliest of them, archive the rest, and return its id."""
        if not 2 <= len(set(note_ids)) <= _MOST_MERGED:
            raise InvalidRequestError(f"A merge takes from 2 to {_MOST_MERGED} notes.")
        with self._vault.transaction(caller) as transaction:
            session = transaction.session
            parts = sorted(_require_live(session, note_ids), key=lambda note: note.order)
            sections = {note.section for note in parts}
            if sections & set(ASSISTANTS_OWN) or ("" in sections and len(sections) > 1):
                raise InvalidRequestError(
                    "A workspace entry can be merged only with other facts there."
                )
            if any(note.item_key for note in parts):
                raise InvalidRequestError(
                    "A note in which a program keeps a value cannot be merged."
                )
            heir = merged(parts)
            checked_content(heir.content)
            rest = [replace(note, archived=True) for note in parts[1:]]
            touching = link_store.touching(session, note_ids)
            inherited = inherited_links(heir.id, {note.id for note in rest}, touching)
            cause = _cause(ChangeKind.MERGE, f"Merged {_notes(parts)}", [heir])
            save_notes(transaction, cause, [heir, *rest], inherited)
        return heir.id

    @operation(Effect.DESTROYS, python=True)
    def split(self, note_id: int, turns_kept: int, caller: Caller = OWNER) -> int:
        """Leave a note its first so many turns, and return the id of a new one with the rest.
        Both are drafts. The first keeps its links and what was edited, and facts go with their
        turns."""
        rarity = self._keywords.rarity()
        with self._vault.transaction(caller) as transaction:
            session = transaction.session
            [note] = _require_live(session, [note_id])
            if not 0 < turns_kept < len(note.turn_ids):
                has = counted(len(note.turn_ids), "turn")
                raise InvalidRequestError(f"The note has {has}, and each part needs at least one.")
            found = turn_store.get(session, note.turn_ids)
            turns, speakers = [found[i] for i in note.turn_ids], {t.speaker for t in found.values()}
            first = redrafted(note, turns[:turns_kept], speakers, rarity)
            second = drafted(turns[turns_kept:], speakers, rarity)
            second = replace(second, id=note_store.next_id(session))
            save_notes(
                transaction, _cause(ChangeKind.SPLIT, "Split a note", [note]), [first, second]
            )
            job_queue.add(session, JobKind.LINK, [second.id])
        return second.id

    @operation(Effect.DESTROYS, python=True)
    def set_fact_holds(self, fact_id: int, holds: bool, caller: Caller = OWNER) -> None:
        """Retire a fact as no longer true, or make a retired or replaced one current again."""
        with self._vault.transaction(caller) as transaction:
            session = transaction.session
            if not (fact := require_note(session, fact_id)).is_fact:
                raise InvalidRequestError(f"Note {fact_id} is not a fact.")
            retired_at = None if holds else fact.retired_at or now_iso()
            changed = [replace(fact, retired_at=retired_at)] * (retired_at != fact.retired_at)
            changed += [
                replace(later, replaces=tuple(i for i in later.replaces if i != fact_id))
                for later in (fact_store.replacing(session, fact_id) if holds else ())
            ]
            if changed:
                summary = "Marked a fact as still true" if holds else "Retired a fact"
                save_notes(transaction, _cause(ChangeKind.EDIT, summary, [fact]), changed)

    @operation(Effect.DESTROYS, python=True)
    def archive(self, note_ids: list[int], caller: Caller = OWNER) -> None:
        self._set_archived(note_ids, ChangeKind.ARCHIVE, caller)

    @operation(Effect.ADDS, python=True)
    def restore(self, note_ids: list[int], caller: Caller = OWNER) -> None:
        self._set_archived(note_ids, ChangeKind.RESTORE, caller)

    def _set_archived(self, note_ids: list[int], kind: ChangeKind, caller: Caller) -> None:
        archived = kind is ChangeKind.ARCHIVE
        with self._vault.transaction(caller) as transaction:
            chosen = _require_all(transaction.session, note_ids)
            if changed := [replace(n, archived=archived) for n in chosen if n.archived != archived]:
                what = _notes(changed)
                summary = f"Archived {what}" if kind is ChangeKind.ARCHIVE else f"Restored {what}"
                save_notes(transaction, _cause(kind, summary, changed), changed)


def _cause(kind: ChangeKind, summary: str, about: list[Note]) -> Cause:
    return Cause(kind, Actor.USER, summary, about[0].id if len(about) == 1 else None)


def _notes(some: list[Note]) -> str:
    return "a note" if len(some) == 1 else counted(len(some), "note")


def _spoken(field: str) -> str:
    return field.removeprefix("given_").replace("_", " ")


def _require_all(session: Session, note_ids: list[int]) -> list[Note]:
    found = note_store.get(session, note_ids)
    return [found.get(i) or require_note(session, i) for i in dict.fromkeys(note_ids)]


def _require_live(session: Session, note_ids: list[int]) -> list[Note]:
    found = _require_all(session, note_ids)
    if archived := next((note for note in found if note.archived), None):
        raise InvalidRequestError(f"“{archived.title}” is archived; restore it first.")
    return found


def checked_edit(edit: NoteEdit) -> NoteEdit:
    return replace(
        edit,
        content=None if edit.content is None else checked_content(edit.content),
        keywords=None if edit.keywords is None else _terms(edit.keywords),
        tags=None if edit.tags is None else _terms(edit.tags),
        context=None if edit.context is None else _sentence(edit.context, "context"),
        given_title=None if edit.given_title is None else checked_title(edit.given_title),
    )


def _terms(terms: Iterable[str]) -> tuple[str, ...]:
    tidy = [" ".join(clean_text(term).split()) for term in terms]
    if too_long := next((term for term in tidy if len(term) > _LONGEST_TERM), None):
        raise InvalidRequestError(
            f"“{one_line(too_long, 30)}” is too long; a keyword or tag has at most "
            f"{_LONGEST_TERM} characters."
        )
    return distinct_terms(filter(None, tidy))


def _sentence(text: str, noun: str) -> str:
    tidy = " ".join(clean_text(text).split())
    if len(tidy) > _LONGEST_SENTENCE:
        raise InvalidRequestError(f"A {noun} has at most {_LONGEST_SENTENCE:,} characters.")
    return tidy
