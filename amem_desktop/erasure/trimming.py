"""A note of several turns that loses some of them, and that the user has made their own.

All its versions may quote the erased turns, so they go. It comes back as a draft of the other
turns, with what the user wrote in it, their links, and still archived if it was.
"""

from collections import defaultdict
from dataclasses import replace

from amem_desktop.erasure.planning import Plan
from amem_desktop.erasure.rewriting import TracedField
from amem_desktop.erasure.vocabulary import TRIMMED
from amem_desktop.notes import link_store, note_store
from amem_desktop.notes.drafting.segment_drafts import drafted
from amem_desktop.notes.merging import with_locks
from amem_desktop.notes.note_store import Version
from amem_desktop.notes.records import Link, LinkOrigin, Note
from amem_desktop.sources import turn_store
from amem_desktop.vault import history
from amem_desktop.vault.changes import ChangeKind
from amem_desktop.vault.storage.session import Session


def what_stays(session: Session, plan: Plan) -> tuple[list[Note], list[Link]]:
    """To be read before the plan is carried out, and stored after."""
    ids = session.column(f"FROM {TRIMMED}")
    histories: dict[int, list[Version]] = defaultdict(list)
    for version in reversed(note_store.versions(session, ids)):
        histories[version[0].id].append(version)
    links = [
        replace(link, reason=plan.words.removed_from(link.reason))
        for link in link_store.touching(session, ids)
        if link.origin is LinkOrigin.USER
    ]
    linked = {end for link in links for end in (link.source, link.target)}
    kept = [
        _trimmed(session, plan, versions)
        for note_id, versions in histories.items()
        if versions[-1][0].locked or versions[-1][0].archived or note_id in linked
    ]
    gone = plan.notes - {note.id for note in kept}
    return kept, [link for link in links if gone.isdisjoint((link.source, link.target))]


def _trimmed(session: Session, plan: Plan, versions: list[Version]) -> Note:
    last = versions[-1][0]
    left = list(turn_store.get(session, set(last.turn_ids) - plan.turns).values())
    fresh = drafted(left, {turn.speaker for turn in left}, lambda _: 1.0)
    changes = history.get(session, (seq for _, seq, _ in versions))
    fields = {name: TracedField("") for name in ("given_title", "content", "context")}
    own, added_terms, terms_before = dict[str, str](), set[str](), set[str]()
    for note, seq, _ in versions:
        is_edit = changes[seq].cause.kind is ChangeKind.EDIT
        own = {n: f.after(getattr(note, n), is_edit, plan.words) for n, f in fields.items()}
        terms = {*note.tags, *note.keywords}
        added_terms |= (terms - terms_before) if is_edit else set()
        terms_before = terms
    written = {name: text for name, text in own.items() if text and name in last.locked}
    if "content" in written:
        written["content"] = f"{fresh.content}\n\n{written['content']}"
    tags, keywords = (
        tuple(term for term in each if term in added_terms and not plan.words.found_in(term))
        for each in (last.tags, last.keywords)
    )
    note = replace(
        fresh,
        id=last.id,
        given_title=written.get("given_title", fresh.given_title),
        content=written.get("content", fresh.content),
        context=written.get("context", ""),
        tags=tags,
        keywords=keywords or fresh.keywords,
        memory_type=last.memory_type,
        archived=last.archived,
    )
    return with_locks(note, [*written, *["tags"] * bool(tags), *["keywords"] * bool(keywords)])
