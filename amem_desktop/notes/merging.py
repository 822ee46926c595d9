"""What a merge and a revert make of notes. Nothing is stored here."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from amem_desktop.notes.records import Link, LinkOrigin, Note, NoteState

_RISING_TRUST = LinkOrigin.SIMILARITY, LinkOrigin.MODEL, LinkOrigin.AGENT, LinkOrigin.USER


def with_locks(note: Note, fields: Iterable[str], *, locked: bool = True) -> Note:
    names = set(note.locked) | set(fields) if locked else set(note.locked) - set(fields)
    return replace(note, locked=tuple(sorted(names)))


def distinct_terms(terms: Iterable[str]) -> tuple[str, ...]:
    """Without repeats in any case, in their first order."""
    distinct: dict[str, str] = {}
    for term in terms:
        distinct.setdefault(term.casefold(), term)
    return tuple(distinct.values())


def merged(notes: Sequence[Note]) -> Note:
    """The first note, holding all that the others say."""
    several_spoke = len({note.speaker for note in notes}) > 1
    contents = (
        f"{note.speaker or 'You'}: {note.content}"
        if several_spoke and len(note.turn_ids) < 2
        else note.content
        for note in notes
    )
    all_refined = all(note.state is NoteState.REFINED for note in notes)
    contexts = (note.context for note in notes if all_refined or "context" in note.locked)
    whole = replace(
        notes[0],
        content="\n\n".join(dict.fromkeys(contents)),
        given_title=next(
            (note.given_title for note in notes if "given_title" in note.locked),
            notes[0].given_title,
        ),
        keywords=distinct_terms(word for note in notes for word in note.keywords),
        tags=distinct_terms(tag for note in notes for tag in note.tags),
        context=" ".join(dict.fromkeys(filter(None, contexts))),
        state=NoteState.REFINED if all_refined else NoteState.DRAFT,
        turn_ids=tuple(dict.fromkeys(turn for note in notes for turn in note.turn_ids)),
        citations=tuple(dict.fromkeys(each for note in notes for each in note.citations)),
        replaces=replaced_by_all(notes),
    )
    return with_locks(whole, ["content", *(field for note in notes for field in note.locked)])


def replaced_by_all(facts: Sequence[Note]) -> tuple[int, ...]:
    """What a merge of these facts replaces."""
    return tuple(sorted({i for fact in facts for i in fact.replaces} - {fact.id for fact in facts}))


def inherited_links(heir: int, others: set[int], links: Iterable[Link]) -> list[Link]:
    """The links that `heir` takes over from the notes merged into it. For each neighbour the
    user's word counts most, then the model's; a removed link of the heir stays removed."""
    best: dict[int, Link] = {}
    own: dict[int, Link] = {}
    for link in links:
        ends = [heir if end in others else end for end in (link.source, link.target)]
        if ends[0] == ends[1]:
            continue
        moved = replace(link, source=ends[0], target=ends[1])
        neighbour = moved.other(heir)
        if moved == link:
            own[neighbour] = link
        elif neighbour not in best or _standing(moved) > _standing(best[neighbour]):
            best[neighbour] = moved
    return [
        link
        for neighbour, link in best.items()
        if neighbour not in own
        or (
            not (own[neighbour].removed or link.removed)
            and _standing(link)[:2] > _standing(own[neighbour])[:2]
        )
    ]


def _standing(link: Link) -> tuple[bool, int, float]:
    return not link.removed, _RISING_TRUST.index(link.origin), link.strength


def taken_back(current: Note, before: Note, after: Note) -> Note:
    """`current`, less the change from `before` to `after`. Only the fields that the change wrote
    go back, and not one that the user has claimed since."""
    claimed = set(current.locked) - set(after.locked)
    restored = {
        field: old
        for field, old in vars(before).items()
        if old != getattr(after, field) and field != "locked" and field not in claimed
    }
    note = with_locks(replace(current, **restored), set(before.locked) - set(after.locked))
    return with_locks(note, set(after.locked) - set(before.locked), locked=False)


def without_own_part(current: Note, before: Note, after: Note) -> Note:
    """As `taken_back`, but what others have written over it stays. The model's description goes
    with the content that it described."""
    if before.content != after.content == current.content:
        described = {"keywords", "tags", "context", "state", "given_title"} - set(current.locked)
        after = replace(after, **{field: getattr(current, field) for field in described})
    overwritten = {f: value for f, value in vars(after).items() if value != getattr(current, f)}
    overwritten.pop("locked", None)
    before = with_locks(replace(before, **overwritten), overwritten.keys() & set(after.locked))
    return taken_back(current, before, after)
