"""Choosing the evidence that fits a question's form."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from amem_desktop.ask.evidence import currency, declining, outline
from amem_desktop.ask.evidence.lines import Line, matched, read_lines, telling
from amem_desktop.ask.evidence.passages import Choice, numbered, passage_of
from amem_desktop.ask.evidence.room import Room
from amem_desktop.ask.questions.forms import Reading, asks_of_the_past
from amem_desktop.ask.questions.scopes import Reach
from amem_desktop.ask.records import NOT_IN_HISTORY, Evidence, Form
from amem_desktop.ask.workspace_context import Facts, Recalling
from amem_desktop.llm.records import Embedder
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.indexes.vector_space import VectorSpace
from amem_desktop.notes.records import ItemId
from amem_desktop.search import item_store
from amem_desktop.search.first_stage import FirstStage
from amem_desktop.search.retriever import Retriever
from amem_desktop.text.strings import one_line
from amem_desktop.vault.vault import Vault

_CORRECTED = 0.5  # a leaning that counts as the user's word on this very question
_LOOKED_AT = 10
_MOST_UPDATES, _MOST_REPLIES = 2, 3
_FAR_BEHIND = 1.6  # in final score; a passage that trails by more only distracts
_LINE_AGAINST_TURN = 1.5
_LEAST_MATCH = 0.45  # of the best line's


@dataclass(frozen=True)
class Ranked:
    """A search, with or without its second stage."""

    first_stage: FirstStage
    final: dict[ItemId, float]  # best first
    judged: dict[ItemId, float] = field(default_factory=dict)
    leaning: dict[ItemId, float] = field(default_factory=dict)
    space: VectorSpace | None = None
    embedder: Embedder | None = None  # with it, lines are compared by meaning too


@dataclass(frozen=True)
class Gathered:
    evidence: tuple[Evidence, ...]
    notes_in_scope: int
    why_declined: str = ""
    lines: tuple[Line, ...] = ()  # of the evidence, the best of each piece first


class Gatherer:
    def __init__(self, vault: Vault, retriever: Retriever, recalling: Recalling) -> None:
        self._vault, self._retriever, self._recalling = vault, retriever, recalling

    def gather(
        self, question: str, reading: Reading, reach: Reach, ranked: Ranked, room: Room
    ) -> Gathered:
        if reading.form in (Form.SUMMARY, Form.TIMELINE):
            return self._outline(reading, reach, ranked, room)
        found, text = ranked.first_stage, ranked.first_stage.request.text
        named, subject = self._retriever.speakers_and_subject(text)
        is_list = reading.form in (Form.LIST, Form.COUNT)
        count = room.listed * 3 // 2 if is_list else max(_LOOKED_AT, room.whole + room.brief)
        top = [*ranked.final][:count]
        is_of_now = currency.asks_now(question) and not is_list and bool(ranked.judged)
        if is_of_now:
            top += [item for item in currency.nearly_best(ranked.judged) if item not in top]
        wanted = [item for item in top if ranked.leaning.get(item, 0) > _CORRECTED]
        of_one = ranked.embedder and not wanted and declining.asks_of_one_person(text, named)
        facts = Facts() if reach.shared else self._recalling.facts(text, ranked.space, found.allows)
        added = [
            *facts.items,
            *_replies(found, top[:_MOST_REPLIES] * (reading.form is Form.HOW_TO)),
        ]
        updates = self._updates([*top, *added], reach)
        in_scope = (new for new in updates.values() if found.allows(item_keys.pack([new]))[0])
        rivals = declining.rivals(found, named) if of_one else []
        lines = self._lines([*top, *added, *in_scope, *rivals], subject, reach, ranked)

        best = {item: telling(own) for item, own in lines.items()}
        leading = [best[item] for item in top if item in best]
        if is_of_now:
            whole, brief = _about_now(leading, wanted, ranked), list[Line]()
        else:
            whole, brief = _whole_and_brief(leading, ranked.final, room, is_list=is_list)
        if not (is_list or asks_of_the_past(question)):
            updates |= {old: new.memory.id for old, new in currency.overtaken(leading).items()}
        brought = [updates[e.memory.id] for e in (*whole, *brief) if e.memory.id in updates]
        joined = (best[item] for item in (*added, *brought[:_MOST_UPDATES]) if item in best)
        another = declining.about_another(found, named, lines) if of_one else None
        whole = [*filter(None, [another]), *whole[:1], *joined, *whole[1:]]

        choices: dict[ItemId, Choice] = {}
        for line in (*whole, *brief):
            item = line.memory.id
            outdated = " ".join(each.quote for each in lines[item] if each.is_outdated)
            outdated = outdated or line.quote * (item in updates or item in facts.replaced)
            passage = passage_of(line, text) if line in whole else ""
            choices.setdefault(item, Choice(line, passage, outdated))
        evidence = numbered([*choices.values()], ranked.judged)
        if another:
            whom = one_line(another.memory.speaker, 40) or "you"
            why = f"{NOT_IN_HISTORY} The closest match is about {whom}."
        else:
            why = NOT_IN_HISTORY * (
                not wanted and declining.is_beside_the_point(text, subject, evidence)
            )
        looked_at = tuple(line for item in choices for line in lines[item])
        return Gathered(evidence, self._notes_in(found), why, looked_at)

    def _outline(self, reading: Reading, reach: Reach, ranked: Ranked, room: Room) -> Gathered:
        found, is_timeline = ranked.first_stage, reading.form is Form.TIMELINE
        segments = self._retriever.note_index.segments(found.corpus)
        survey = outline.survey(found, segments, room, has_subject=reading.has_subject)
        subject = found.request.text if reading.has_subject else ""
        lines = self._lines(
            [item for note in survey.notes for item in note], subject, reach, ranked
        )
        notes = [[line for item in note for line in lines.get(item, ())] for note in survey.notes]
        is_history = is_timeline or bool(reading.days or reach.scope.period)
        choices = outline.timeline(notes, reach.names, room) if is_timeline else []
        choices = choices or outline.outline(notes, reach.names, room, keeps_outdated=is_history)
        changed = currency.overtaken(own[0] for own in lines.values())
        choices = [
            replace(e, outdated=e.line.quote * (e.line.memory.id in changed)) for e in choices
        ]
        nothing = f"Your history has nothing {reading.days.in_a_sentence}." if reading.days else ""
        why = "" if choices else (nothing if not reading.has_subject else "") or NOT_IN_HISTORY
        read = len({each.line.memory.note_id for each in choices} - {None})
        return Gathered(numbered(choices, {}), max(survey.total, read), why)

    def _lines(
        self, items: Sequence[ItemId], subject: str, reach: Reach, ranked: Ranked
    ) -> dict[ItemId, list[Line]]:
        with self._vault.read() as session:
            distinct = list(dict.fromkeys(items))
            lines = read_lines(session, distinct, ranked.first_stage, subject, reach.shared)
        return matched(lines, subject, ranked.embedder)

    def _updates(self, items: list[ItemId], reach: Reach) -> dict[ItemId, ItemId]:
        """An update outside the scope is no evidence, but it still marks what it made outdated.
        An agent does not learn of one that is hidden."""
        with self._vault.read() as session:
            updates = item_store.updates_of(session, items)
        if shared := reach.shared:
            return {
                k: v for k, v in updates.items() if item_keys.pack([v])[0] in shared.permitted.keys
            }
        return updates

    def _notes_in(self, found: FirstStage) -> int:
        segments = self._retriever.note_index.segments(found.corpus)[found.allowed]
        return int((segments[1:] != segments[:-1]).sum()) + bool(len(segments))


def _replies(found: FirstStage, items: Sequence[ItemId]) -> list[ItemId]:
    """What an assistant answered to each. A request matches a question better than that does."""
    corpus = found.corpus
    after = corpus.positions(item_keys.pack(items)) + 1
    after = after[(after > 0) & (after < len(corpus))]
    kept = corpus.by_assistant[after] & found.allowed[after] & ~corpus.opens[after]
    return item_keys.unpack(corpus.keys[after[kept]])


def _about_now(leading: Sequence[Line], wanted: Sequence[ItemId], ranked: Ranked) -> list[Line]:
    judged = {k: s for k, s in ranked.judged.items() if ranked.leaning.get(k, 0) >= -_CORRECTED}
    return [*(e for e in leading if e.memory.id in wanted), *currency.latest(leading, judged)]


def _whole_and_brief(
    leading: Sequence[Line], final: dict[ItemId, float], room: Room, *, is_list: bool
) -> tuple[list[Line], list[Line]]:
    top = max(final.values(), default=0.0)
    near = [each for each in leading if top - final[each.memory.id] <= _FAR_BEHIND]
    whole = near[: room.whole]
    least = _LEAST_MATCH * max((each.match for each in leading), default=0)
    rest = [
        each
        for each in (leading if is_list else near)[len(whole) :]
        if each.match >= least and not each.is_question
    ]
    rest.sort(key=lambda each: -_LINE_AGAINST_TURN * each.match - final[each.memory.id])
    return whole, rest[: room.listed - len(whole) if is_list else room.brief]
