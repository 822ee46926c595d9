"""The notes that stay, with a history from which the erased text has been taken."""

from collections import defaultdict
from dataclasses import replace

from amem_desktop.domain.history import ChangeKind
from amem_desktop.domain.notes import Note, NoteState
from amem_desktop.store import history, notes
from amem_desktop.store.erasure.choosing import MERGES
from amem_desktop.store.erasure.planning import Plan
from amem_desktop.store.notes import Version
from amem_desktop.store.session import Session


def rewrite_survivors(session: Session, plan: Plan, now: int) -> None:
    released = _released_parts(session, plan)
    histories: dict[int, list[Version]] = defaultdict(list)
    for version in reversed(notes.versions(session, {*plan.cut, *plan.coloured})):
        histories[version[0].id].append(version)
    changes = history.get(session, (seq for each in histories.values() for _, seq, _ in each))
    edits = {seq for seq, change in changes.items() if change.cause.kind is ChangeKind.EDIT}
    rewritten = []
    for note_id, versions in histories.items():
        kept = _cut(versions, plan.cut[note_id]) if note_id in plan.cut else versions
        if note_id in plan.coloured:
            kept = _uncoloured(kept, plan.coloured[note_id], edits)
        rewritten += _without_repeats(kept)
    notes.replace_histories(session, rewritten)
    parts = notes.get(session, released).values()
    notes.put(session, [replace(part, archived=False) for part in parts if part.archived], now)
    session.name_ids("rewritten", histories)
    session.run(  # the model's reason comes from both descriptions, and an heir takes over links
        "UPDATE link_versions SET reason = '' WHERE "
        "(origin = 'model' AND (source IN (FROM rewritten) OR target IN (FROM rewritten))) "
        "OR source IN (FROM cut_notes) OR target IN (FROM cut_notes)"
    )


def _released_parts(session: Session, plan: Plan) -> set[int]:
    """Notes that were folded into one which now goes, or goes back to before that."""
    return {
        part
        for seq, heir, part in session.rows(f"FROM {MERGES}")
        if part not in plan.notes and (heir in plan.notes or plan.cut.get(heir, seq + 1) <= seq)
    }


def _cut(versions: list[Version], seq: int) -> list[Version]:
    *earlier, (note, opened, _) = (each for each in versions if each[1] < seq)
    latest, _, closed = versions[-1]
    return [*earlier, (replace(note, archived=latest.archived), opened, closed)]


def _uncoloured(versions: list[Version], seq: int, edits: set[int]) -> list[Version]:
    """An edited context goes too, since it began as the model's. Terms added by hand stay."""
    result = [each for each in versions if each[1] < seq]
    clean = previous = result[-1][0]
    own = {*clean.tags, *clean.keywords}
    for note, opened, closed in versions[len(result) :]:
        if opened in edits:
            own |= {*note.tags, *note.keywords} - {*previous.tags, *previous.keywords}
        previous = note
        result.append((_described_as(note, clean, own), opened, closed))
    return result


def _described_as(note: Note, clean: Note, own: set[str]) -> Note:
    def terms(field: str) -> tuple[str, ...]:
        before = () if field in note.locked else getattr(clean, field)
        return tuple(dict.fromkeys([*before, *(t for t in getattr(note, field) if t in own)]))

    if note.state is NoteState.DRAFT and not note.context:
        return note
    is_users = "context" in clean.locked and "context" in note.locked
    return replace(
        note,
        context=note.context if is_users else clean.context,
        keywords=terms("keywords"),
        tags=terms("tags"),
        state=clean.state,
    )


def _without_repeats(versions: list[Version]) -> list[Version]:
    result = versions[:1]
    for note, opened, closed in versions[1:]:
        if (note, opened) == (result[-1][0], result[-1][2]):
            result[-1] = note, result[-1][1], closed
        else:
            result.append((note, opened, closed))
    return result
